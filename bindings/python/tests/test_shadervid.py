"""Run by tests/cli/python.bats, in an empty folder."""

import os
import pickle
import signal
import subprocess
import threading
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy
from numpy.testing import assert_allclose, assert_array_equal

import shadervid
from shadervid import Diagnostic, Error, Job, OptionValue, Status

SHOW = "c = texelFetch(iChannel0, ivec2(p), 0);"
TINT = "c = vec4(tint, 1);"
ENDLESS = "c = vec4(0); for (; c.x < 2.; c.x = fract(c.x + p.x * .3));"


def job_of(body: str, **options: Any) -> Job:
    text = f"uniform vec3 tint;\nvoid mainImage(out vec4 c, vec2 p) {{\n{body}\n}}"
    options = {"size": (3, 2), "threads": 1, **options}
    return Job("a.frag", source=text, **options)


def decoded(path: str) -> list[int]:
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    return list(subprocess.check_output(command))


class Case(unittest.TestCase):
    def setUp(self) -> None:
        warnings.simplefilter("error", shadervid.ShaderWarning)

    def refused(self, words: str) -> Any:
        return self.assertRaisesRegex(Error, words)


class Arrays(Case):
    def test_a_frame_has_its_top_row_first(self) -> None:
        job = job_of("c = vec4(floor(p), iFrame, 255) / 255.;")
        wanted = [[[x, y, 12, 255] for x in range(3)] for y in (1, 0)]
        assert_array_equal(job.frame(12), wanted)
        self.assertEqual(job.frame().dtype, numpy.uint8)

    def test_a_frame_of_many_bands_is_whole(self) -> None:
        job = job_of("c = vec4(floor(p), 0, 1);", size=(2, 1001), tile=64)
        assert_array_equal(job.frame(dtype="f4")[:, 1, 1], numpy.arange(1000, -1, -1))

    def test_floats_are_not_clamped(self) -> None:
        job = job_of(TINT)
        tints: list[Any] = [[-2, 0.1, 300], numpy.array([1, 2, 3])]
        for tint in tints:
            job.set_uniform("tint", tint)
            assert_allclose(job.frame(dtype=numpy.float32)[1, 2], [*tint, 1], rtol=1e-7)

    def test_a_texture_comes_back_however_it_lies_in_memory(self) -> None:
        job = job_of(SHOW, alpha=True)
        rgba = numpy.arange(24, dtype=numpy.uint8).reshape(2, 3, 4) * 10
        for pixels in (rgba, rgba[::-1, ::-1], numpy.asfortranarray(rgba)):
            job.set_texture("iChannel0", pixels)
            assert_array_equal(job.frame(), pixels)
        for pixels in (rgba[..., :3], rgba[..., :1], rgba[..., 0]):
            job.set_texture("iChannel0", pixels)
            colours = numpy.broadcast_to(numpy.atleast_3d(pixels), (2, 3, 3))
            assert_array_equal(job.frame(), numpy.dstack([colours, numpy.full((2, 3), 255)]))
        floats = rgba[..., :3].astype(numpy.float32) - 7.5
        job.set_texture("iChannel0", floats)
        assert_array_equal(job.frame(dtype="float32")[..., :3], floats)

    def test_what_is_wrong_raises_and_leaves_the_job_usable(self) -> None:
        job = job_of(SHOW + "c.rgb += tint;")
        job.set_uniform("tint", 1, 0.2, 0)
        job.set_texture("iChannel0", numpy.zeros((2, 3), numpy.uint8))
        shapes = [(), (4,), (2, 2, 2), (2, 2, 5), (2, 2, 4, 1), (0, 2, 4), (1, 20000)]
        wrong: list[Any] = [numpy.zeros(shape, numpy.uint8) for shape in shapes]
        wrong += [numpy.zeros((2, 2), kind) for kind in ("float64", "bool", "object", ">f4")]
        for pixels in [*wrong, None, [[1]], "a.png"]:
            with self.refused("iChannel0: "):
                job.set_texture("iChannel0", pixels)
        numbers: list[Any] = [(), (1, 2), ("1", 2, 3), (1j, 2, 3), (None,), (numpy.inf, 0, 0)]
        for values in numbers:
            with self.refused("tint: "):
                job.set_uniform("tint", *values)
        with self.refused("did you mean 'tint'"):
            job.set_uniform("tnit", 1, 1, 1)
        with self.refused("zero byte"):
            job.set_uniform("tint\0", 1, 1, 1)
        with self.refused("uint8 or float32"):
            job.frame(dtype=float)
        for number in (-1, 2**64):
            with self.refused("frame number"):
                job.frame(number)
        assert_array_equal(job.frame()[0, 0], [255, 51, 0, 255])


class Options(Case):
    def test_keywords_take_pythons_own_values(self) -> None:
        job = job_of(
            "c = vec4(tint.xy, float(A + B) * iTime, 1);",
            fps=Fraction(30000, 1001),
            duration=1e-5,
            start=numpy.float32(0.5),
            uniform={"tint": (0.25, 1e-7, 0)},
            define=["A", "B=3"],
            motion_blur=1,
            audio=False,
            strict=True,
            date=None,
        )
        self.assertEqual((job.size, job.fps, job.frames), ((3, 2), Fraction(30000, 1001), 1))
        assert_allclose(job.frame(dtype="f4")[0, 0], [0.25, 1e-7, 2, 1], rtol=1e-6)
        self.assertEqual(job.info()["dialect"], "shadertoy")

    def test_a_reserved_word_takes_an_underscore_and_a_range_a_pair(self) -> None:
        job = job_of("c = vec4(-.6);", pass_="a", range=(-1, 1))
        self.assertEqual(job.frame(0)[0, 0, 0], 51)

    def test_every_option_of_the_table_is_a_keyword(self) -> None:
        table = shadervid.options()
        self.assertIn("adaptive", table["sampling"].choices)
        for keyword, option in table.items():
            value: OptionValue = "?" if option.value else True
            try:
                Job("a.frag").set(**{keyword: value})
            except Error as error:
                self.assertNotIn("unknown option", str(error))
        with self.refused("did you mean '--motion-blur'"):
            Job("a.frag", motion_blurr=2)
        with self.refused("it is for `shadervid batch`"):
            Job("a.frag", jobs=2)

    def test_the_size_follows_an_edited_shader(self) -> None:
        for before, after in ((2, 3), (3, 2)):
            text = "#pragma shadervid -s {}\nvoid main() {{ gl_FragColor = vec4(1); }}"
            Path("edited.frag").write_text(text.format(before))
            job = Job(Path("edited.frag"))
            self.assertEqual(job.size, (before, before))
            Path("edited.frag").write_text(text.format(after))
            assert_array_equal(job.frame(), numpy.full((after, after, 4), 255))


class Files(Case):
    def test_a_render_has_the_jobs_values_and_its_own_outputs(self) -> None:
        job = job_of(SHOW + "c.rgb += tint;", size=1)
        job.set_uniform("tint", 0.2, 0, 0)
        job.set_texture("iChannel0", numpy.array([[[0, 7, 9]]], numpy.uint8))
        job.render("a.mkv", codec="ffv1", frames=range(2))
        job.set_uniform("tint", 1, 0, 0)
        job.render(Path("b.png"))
        self.assertEqual(decoded("a.mkv"), [51, 7, 9, 255] * 2)
        self.assertEqual(decoded("b.png"), [255, 7, 9, 255])

    def test_work_with_other_values_is_not_resumed(self) -> None:
        job = job_of(TINT, size=1, resume=True)
        job.set_uniform("tint", 1, 0, 0)
        job.render("resumed.png")
        job.render("resumed.png")
        job.set_uniform("tint", 0, 1, 0)
        with self.refused("job"):
            job.render("resumed.png")

    def test_a_notebook_gets_a_png(self) -> None:
        job = job_of("c = vec4(p / 4., 0, 1);", output="unused.mp4")
        Path("shown.png").write_bytes(job._repr_png_())
        self.assertEqual(decoded("shown.png"), job.frame().ravel().tolist())
        self.assertFalse(Path("unused.mp4").exists())


class Failures(Case):
    def test_an_error_has_its_status_and_its_place(self) -> None:
        with self.refused("a.frag:3:13: error") as caught:
            job_of("c = vec4(1) }").frame()
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual(error.status, 3)
        wanted = Diagnostic("error", "a.frag", 3, 13, "expected ';', not '}'")
        self.assertEqual(error.diagnostics, [wanted])

    def test_a_warning_points_at_the_callers_line(self) -> None:
        with self.assertWarnsRegex(shadervid.ShaderWarning, "nothing sets") as caught:
            job_of(TINT).frame()
        self.assertEqual(caught.filename, __file__)

    def test_a_closed_job_raises(self) -> None:
        with job_of("c = vec4(1);") as job:
            job.frame()
        job.close()
        job.cancel()
        uses: list[Any] = [job.frame, job.render, job.check, job.info, lambda: job.size]
        for use in [*uses, lambda: job.set(size=1), lambda: job.set_uniform("tint", 1, 1, 1)]:
            with self.refused("closed"):
                use()

    def test_a_forked_process_is_refused(self) -> None:
        job = job_of("c = vec4(1);", threads=2)
        job.frame()
        if (child := os.fork()) == 0:
            try:
                job.frame()
            except Error:
                job.close()
                os._exit(7)
            os._exit(0)
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 7)


class Threads(Case):
    """The shader never ends, so the timer's thread runs only if the GIL is released."""

    def test_ctrl_c_stops_a_frame_and_a_render_and_the_job_lives_on(self) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        job = job_of(f"if (iFrame == 0) {{ {ENDLESS} }} c.g = 1.;", device="reference", timeout=60)
        works: list[Any] = [job.frame, lambda: job.render("endless.mp4", size=16)]
        for work in works:
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
                work()
            self.assertEqual(job.frame(1)[0, 0, 1], 255)
        self.assertEqual(list(Path().glob("*endless*")), [])

    def test_another_thread_cancels(self) -> None:
        job = job_of(ENDLESS, device="reference", timeout=60)
        threading.Timer(0.1, job.cancel).start()
        with self.refused("cancelled") as caught:
            job.frame()
        self.assertEqual(caught.exception.status, Status.CANCELLED)

    def test_threads_that_share_a_job_take_turns(self) -> None:
        job = job_of("c = vec4(float(iFrame) / 255.);", device="cpu")
        with ThreadPoolExecutor(4) as pool:
            reds = [frame[0, 0, 0] for frame in pool.map(job.frame, range(40))]
        self.assertEqual(reds, list(range(40)))
