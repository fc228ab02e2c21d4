"""Builds libshadervid with make, and puts it in the wheel. FFmpeg and the rest are the system's."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parents[2]
HEADER = (ROOT / "lib/include/shadervid.h").read_text()
VERSION = re.findall(r'#define SV_VERSION "(.*)"', HEADER)[0]


def make_library() -> Path:
    build = os.environ.get("BUILD", "build")
    target = f"{build}/libshadervid.so"
    command = ["make", "-s", "-C", str(ROOT), f"-j{os.cpu_count()}", f"BUILD={build}", target]
    if not shutil.which("make") or subprocess.call(command):
        packages = " ".join((ROOT / "packaging/packages/build").read_text().split())
        raise SystemExit(f"cannot build libshadervid. It needs: sudo apt-get install {packages}")
    return ROOT / target


def debian_packages(library: Path) -> dict[str, str]:
    """The package that holds each shared library that this one loads."""
    if not shutil.which("dpkg-query"):
        return {}
    loaded = subprocess.check_output(["ldd", library], text=True)
    patterns = [f"*/{name}" for name in re.findall(r"(\S+) =>", loaded)]
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True).stdout
    found = re.findall(r"(?m)^([^:, ]+)[:,].* /.*/(.+)$", owners)
    return {name: package for package, name in found if not package.endswith(("-dev", "-cross"))}


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        library = make_library()
        package = Path(self.build_lib, "shadervid")
        package.mkdir(parents=True, exist_ok=True)
        bundled = package / f"libshadervid.so.{VERSION.split('.')[0]}"
        subprocess.check_call(["objcopy", "--strip-debug", library, bundled])
        (package / "packages.json").write_text(json.dumps(debian_packages(library)))


setup(
    version=VERSION,
    cmdclass={"build_py": BuildWithLibrary},
    # For one kind of machine, but through ctypes for any Python.
    options={"bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
