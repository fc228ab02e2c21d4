"""The gallery of batch and test, judged by what is on the screen."""
import base64
import shutil
import subprocess

from selenium.webdriver.common.keys import Keys

from page import BUILD, PageTest, browser

MAGENTA, WHITE, BLACK = (255, 0, 255), (255, 255, 255), (0, 0, 0)
PASSING = 498
AWKWARD = "z <b>'$(x)' #1 100%"
# Under -u changed=1, the middle frame has one magenta pixel, at 20,10 from the top left.
CHANGING = """uniform float changed = 0.;
void mainImage(out vec4 c, vec2 p) {
    c = changed > 0. && iFrame == 210 && p == vec2(20.5, 25.5) ? vec4(1, 0, 1, 1) : vec4(.2);
}"""
COUNT_PIXELS = """const [png, colour] = arguments;
const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt(0));
return createImageBitmap(new Blob([bytes])).then(picture => {
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const {data} = canvas.getImageData(0, 0, picture.width, picture.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
        count += data[at] === colour[0] && data[at + 1] === colour[1] && data[at + 2] === colour[2];
    return count;
});"""


class Gallery(PageTest):
    """500 jobs, of which the last two fail. The results are moved, as an artifact is."""

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        shaders = cls.folder / "s"
        shaders.mkdir()
        still = "uniform float changed = 0.; void main() { gl_FragColor = vec4(.2); }"
        for name in "ab":
            cases = "#pragma shadervid-test --frames 0\n" * (PASSING // 2)
            (shaders / f"{name}.frag").write_text(cases + still)
        for name in ("y", AWKWARD):
            (shaders / f"{name}.frag").write_text(CHANGING)
        cls.shadervid("test", "s", "-s", "64x36", "--update")
        cls.shadervid("test", "s", "-s", "64x36", "-u", "changed=1", status=1)
        shutil.move(cls.folder / "shadervid-results", cls.folder / "far away")
        shutil.move(shaders / "golden", cls.folder / "golden")

    def setUp(self) -> None:
        self.open("far away/index.html")

    def press(self, *keys: str) -> None:
        for key in keys:
            self.actions().send_keys(key).perform()
            self.until("document.getElementById('viewer').ariaBusy !== 'true'")

    def text(self, selector: str) -> str:
        return str(self.js("return document.querySelector(arguments[0]).textContent", selector))

    def area(self, colour: tuple[int, int, int]) -> int:
        """How much of a screenshot of the viewer's picture has this colour."""
        return int(self.js(COUNT_PIXELS, self.find("#stage")[0].screenshot_as_base64, colour))

    def zoom(self) -> int:
        return int(self.text("#readout").split("%")[0]) // 100

    def test_failures_come_first_at_their_worst_frame(self) -> None:
        self.assertEqual(self.text("h1"), f"{PASSING} of {PASSING + 2} passed")
        names = self.js("return [...document.querySelectorAll('main h2')].map(h => h.textContent)")
        self.assertEqual(names[:3], ["y", AWKWARD, "a"])
        self.assertIn("frame 210", self.text("article p"))
        self.js("for (const image of document.images) image.loading = 'eager'")
        self.until("[...document.images].every(image => image.complete)")
        widths = self.js("return [...document.querySelectorAll('main img')]"
                         ".map(image => image.naturalWidth)")
        self.assertEqual(widths, [64] * (PASSING + 6))

    def test_the_keys_zoom_to_one_sharp_pixel(self) -> None:
        self.press("j", "j", Keys.ENTER, "3", "w")
        self.assertEqual(self.text("#title"), AWKWARD)
        self.assertGreater(self.zoom(), 16)
        # The grid's lines cover one row and one column of each pixel.
        self.assertEqual(self.area(MAGENTA), (self.zoom() - 1) ** 2)
        self.press("2")
        self.assertEqual(self.area(MAGENTA), 0)
        self.press("4", "-", "-")
        self.assertGreaterEqual(self.area(WHITE), self.zoom() ** 2)
        self.assertGreater(self.area(BLACK), 60 * 30 * self.zoom() ** 2)
        self.press("k", Keys.ESCAPE)
        self.until("document.activeElement.querySelector('h2')?.textContent === 'y'")

    def test_the_slider_uncovers_the_new_picture(self) -> None:
        self.find("figure.got img")[0].click()
        self.press("0")
        self.assertEqual(self.area(MAGENTA), 0)
        self.press(*",,,,,")
        self.assertGreater(self.area(MAGENTA), 0)
        slider = self.find("#slider")[0]
        self.actions().move_to_element_with_offset(slider, 400, 0).click().perform()
        self.assertEqual(self.area(MAGENTA), 0)

    def test_the_pointer_names_its_pixel(self) -> None:
        self.press("j", Keys.ENTER)
        offset = (round((at + 0.5) * self.zoom()) for at in (20 - 32, 10 - 18))
        self.actions().move_to_element_with_offset(self.find("#stage")[0], *offset).perform()
        self.assertIn("pixel 20,10 (20,25 from the bottom)", self.text("#readout"))

    def test_the_filter_narrows_the_list(self) -> None:
        self.press("/", *"B@24", Keys.ENTER, "j")
        self.assertEqual(len(self.find("article:not([hidden])")), 11)
        self.assertEqual(self.text(":focus h2"), "b@240")

    def test_the_copied_command_accepts_that_shader_alone(self) -> None:
        self.press("j", "j", "c")
        self.until("document.getElementById('notice').textContent === 'Copied'")
        self.press("/")
        self.actions().key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
        command = self.js("return document.getElementById('filter').value")
        shutil.copytree(self.folder / "golden", self.folder / "s/golden")
        subprocess.run(["/bin/sh", "-c", command], cwd=self.folder, env={"PATH": str(BUILD)},
                       check=True, capture_output=True)
        references = [base64.b64encode((self.folder / "s/golden" / name / "00210.png").read_bytes())
                      for name in ("y", AWKWARD)]
        specks = [self.js(COUNT_PIXELS, png.decode(), MAGENTA) for png in references]
        self.assertEqual(specks, [0, 1])

    def test_a_film_is_shown_at_its_worst_frame(self) -> None:
        line = ["batch", "s/y.frag", "-s", "64x36", "--frames", "208-211", "--codec", "ffv1",
                "--min-patch-psnr", "25", "--expect", "films/{name}.mkv"]
        self.shadervid(*line, "--update")
        self.shadervid(*line, "-u", "changed=1", "--report", "film.html", status=1)
        self.open("film.html")
        self.press("j", Keys.ENTER, "5")
        self.assertIn("frame 210", self.text("#facts"))
        self.assertGreater(self.area(MAGENTA), 0)
        self.assertEqual(browser().title, "shadervid batch")
