"""The gallery of batch and test."""
from page import PageTest


class Gallery(PageTest):
    def test_a_batch_shows_its_pictures(self) -> None:
        (self.folder / "a.frag").write_text("void main() { gl_FragColor = vec4(1); }")
        self.shadervid("batch", "a.frag", "-s", "6x4", "-o", "a.png", "--report", "index.html")
        self.open("index.html")
        self.until("document.images[0].complete")
        self.assertEqual(self.js("return document.images[0].naturalWidth"), 6)
