"""What the tests of HTML reports share: the command, a folder to work in, and one Chromium.

To run one file: /usr/bin/python3 -m unittest discover -s tests/browser -p test_NAME.py
"""
import atexit
import functools
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

BUILD = Path(os.environ.get("BUILD", Path(__file__).parents[2] / "build")).resolve()
# No name resolves, so a page that needs the network logs an error.
FLAGS = [
    "--headless", "--disable-gpu", "--no-first-run", "--disable-quic", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
    "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,900",
]


@functools.cache
def browser() -> Any:
    """Started once. Selenium's methods are only partly annotated, hence the type."""
    options: Any = Options()
    # Chromium refuses to start as root with its sandbox on.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = WebDriver(service=Service("/usr/bin/chromedriver"), options=options)
    atexit.register(driver.quit)
    return driver


class PageTest(unittest.TestCase):
    """A class's tests share `folder`. Each fails if its page logs an error or misses a file."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    def tearDown(self) -> None:
        self.assertEqual([entry["message"] for entry in browser().get_log("browser")], [])

    @classmethod
    def shadervid(cls, *arguments: str, status: int = 0) -> str:
        """Runs the command in `folder`, checks its exit code, and gives its standard output."""
        done = subprocess.run([BUILD / "shadervid", *arguments], cwd=cls.folder, text=True,
                              capture_output=True, check=False)
        assert done.returncode == status, f"exit {done.returncode}: {done.stderr}"
        return done.stdout

    def open(self, name: str) -> None:
        browser().get((self.folder / name).as_uri())

    def find(self, selector: str) -> list[WebElement]:
        return list(browser().find_elements(By.CSS_SELECTOR, selector))

    def js(self, script: str, *arguments: object) -> Any:
        """Runs the body of a function in the page."""
        return browser().execute_script(script, *arguments)

    def until(self, expression: str) -> None:
        wait: Any = WebDriverWait(browser(), 60, poll_frequency=0.02)
        wait.until(lambda _: self.js(f"return {expression}"), expression)

    def actions(self) -> Any:
        """Real input, as in self.actions().send_keys("j").perform()."""
        chains: Any = ActionChains
        return chains(browser(), duration=0)
