"""The report of profile."""
from page import PageTest

NAME = "<b>&amp;.frag"
SOURCE = """\
// </td></table><script>document.title = "ran"</script><img src=x> &lt; "é"
float heavy(float x) {
\tfor (int i = 0; i<300; i++) x = sin(x) + cos(x);
    return x;
}
void mainImage(out vec4 c, in vec2 p) {
    float x = sin(p.y);
    if (p.x > 8.) x = heavy(x);
    c = vec4(1, .4, x * 1e-9, 1);
}
"""
PIXEL = """const [image, x] = [document.getElementById(arguments[0]), arguments[1]];
const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
context.drawImage(image, 0, 0);
return [...context.getImageData(x, 0, 1, 1).data];"""


class Profile(PageTest):
    def setUp(self) -> None:
        (self.folder / NAME).write_text(SOURCE, "utf-8")
        self.shadervid("profile", NAME, "-s", "16x4", "--report", "report.html")
        self.open("report.html")
        self.until("[...document.images].every(image => image.complete)")

    def test_the_source_and_its_name_stay_text(self) -> None:
        cells = self.js("return [...document.querySelectorAll('main td:last-child')]"
                        ".map(cell => cell.textContent)")
        self.assertEqual(cells, SOURCE.splitlines())
        self.assertEqual(self.js("return document.title"), f"Profile of {NAME}")
        self.assertEqual(self.find("script, b, main img"), [])

    def test_the_costliest_line_is_shaded_most(self) -> None:
        opacities = self.js("return [...document.querySelectorAll('main tr')].map(row =>"
                            "parseFloat(getComputedStyle(row).backgroundColor.split(',')[3]))")
        self.assertEqual(opacities.index(max(opacities)), 2)
        self.assertEqual(opacities[0], 0)

    def test_the_frame_and_the_heat_map_are_in_the_file_and_beside_the_source(self) -> None:
        self.assertEqual(self.js(PIXEL, "frame", 0), [255, 102, 0, 255])
        self.assertGreater(sum(self.js(PIXEL, "heat", 15)), sum(self.js(PIXEL, "heat", 0)) + 400)
        self.assertTrue(self.js("return [...document.images].every(image =>"
                                "image.src.startsWith('data:') && image.x >="
                                "document.querySelector('main').offsetWidth)"))

    def test_a_loop_has_its_trips_and_leads_to_its_line(self) -> None:
        self.assertEqual([cell.text for cell in self.find("#loops td")],
                         [f"{NAME}:3", "0.50", "300.0", "300"])
        self.find("#loops a")[0].click()
        self.assertIn("i<300", self.find(":target")[0].text)
