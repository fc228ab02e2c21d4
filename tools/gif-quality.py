#!/usr/bin/env python3
"""Compares --max-size with GIFs of the same number of bytes from FFmpeg's palettegen.

usage: gif-quality.py SHADERVID SHADER...

Each of FFmpeg's GIFs sets a limit for shadervid. Both are enlarged to the film's size, and scored
against its lossless frames.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

WIDTH, HEIGHT, FPS = 320, 180, 20
# Width, colours and dither. The first is FFmpeg's default.
RIVALS = [(WIDTH, 256, "sierra2_4a"), (WIDTH, 128, "bayer"), (WIDTH, 64, "none"),
          (WIDTH * 2 // 3, 256, "none"), (WIDTH // 2, 128, "none")]


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True).stderr


def score(gif: Path, film: Path) -> str:
    alike = f"format=gbrp,settb=1/{FPS},setpts=N,split"
    log = run("ffmpeg", "-i", gif, "-i", film, "-lavfi",
              f"[0]fps={FPS},scale={WIDTH}:{HEIGHT},{alike}[a][c];[1]{alike}[b][d];"
              "[a][b]psnr;[c][d]ssim", "-f", "null", "-")
    psnr, ssim = (float(re.findall(name + r":(\S+)", log)[0]) for name in ("average", "All"))
    return f"{gif.stat().st_size / 1000:.0f} kB, {psnr:.1f} dB, {ssim:.3f}"


def compare(shadervid: str, shader: Path, folder: Path) -> None:
    film, theirs, ours = folder / "film.mkv", folder / "theirs.gif", folder / "ours.gif"
    render = [shadervid, shader, "-s", f"{WIDTH}x{HEIGHT}", "-r", FPS, "-d", 1, "--no-audio"]
    run(*render, "--codec", "ffv1", "-o", film)
    for width, colours, dither in RIVALS:
        run("ffmpeg", "-y", "-i", film, "-vf",
            f"scale={width}:-1:flags=lanczos,split[a][b];[a]palettegen={colours}[p];"
            f"[b][p]paletteuse={dither}", theirs)
        run(*render, "--max-size", theirs.stat().st_size, "-o", ours)
        print(f"| {shader.stem} | {width} wide, {colours}, {dither} | {score(theirs, film)} "
              f"| {score(ours, film)} |", flush=True)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print("| Film | palettegen's settings | Its size, PSNR and SSIM | shadervid's |")
    print("|---|---|---|---|")
    for shader in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            compare(sys.argv[1], Path(shader), Path(folder))


if __name__ == "__main__":
    main()
