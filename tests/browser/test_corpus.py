"""The comparison with Chromium's pictures, on exports whose verdicts are known."""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from page import BUILD

TOOL = Path(__file__).parents[2] / "tools/corpus/corpus.py"
PLACE = "(p + iMouse.xy) / iResolution.xy"


def tab(kind: str, body: str, *inputs: tuple[str, int]) -> dict[str, Any]:
    sampler = {"filter": "mipmap", "wrap": "repeat", "vflip": "true"}
    return {"type": kind, "outputs": [{"id": 257}],
            "code": f"void mainImage(out vec4 c, vec2 p) {{ p = {PLACE}; c = {body}; }}",
            "inputs": [{"channel": channel, "ctype": ctype, "id": asset, "src": "/a/b.png",
                        "sampler": sampler} for channel, (ctype, asset) in enumerate(inputs)]}


EXPORTS = {
    "sine": [tab("image", "vec4((length(vec2(sin(p.x * 3.), cos(p.x * 3.))) - 1.) * 4e3 + .5)")],
    "textured": [tab("image", "texture(iChannel0, p) * texture(iChannel1, vec3(p - .5, .2)) + "
                              ".3 * texture(iChannel2, vec3(p / 4., iTime))",
                     ("texture", 1), ("cubemap", 2), ("volume", 3))],
    "fed-back": [tab("image", "texture(iChannel0, p)", ("buffer", 257)),
                 tab("buffer", "texture(iChannel0, p + .1) + vec4(p, iFrame, 0) / 11.",
                     ("buffer", 257))],
}


class Pictures(unittest.TestCase):
    def differences(self, *options: str) -> dict[str, str]:
        with tempfile.TemporaryDirectory() as name:
            files = [Path(name, f"{stem}.json") for stem in EXPORTS]
            for file in files:
                file.write_text(json.dumps({"renderpass": EXPORTS[file.stem]}))
            report = subprocess.check_output(
                [sys.executable, "-B", TOOL, "--check=pictures", f"--scratch={name}",
                 f"--shadervid={BUILD / 'shadervid'}", *options, *files], text=True)
        self.assertRegex(report, r"(?s)(drawn by the browser +1 of 1 .*){3}")
        return {Path(line.split(":")[0]).stem: line.split("; ")[1]
                for line in report.splitlines() if " dB; " in line}

    def test_only_the_browsers_sine_makes_a_difference(self) -> None:
        self.assertEqual(self.differences(), {"sine": "once its functions are accurate"})

    def test_a_wrong_picture_is_not_explained_away(self) -> None:
        found = self.differences("--options=--mouse=0.5,0.5")
        self.assertEqual([found["textured"], found["fed-back"]], ["unexplained"] * 2)
