"""Checks that an article's listings, which are not ours to ship, all render unedited."""
import argparse
import subprocess
import tempfile
from pathlib import Path

FILM = "29.frag"
UNSET, ZEROED = "float s,i,w", "float s = 0., i = 0., w"


def zeroed_copy(shader: Path, folder: Path) -> Path:
    """The film reads two variables that it never sets, which only a browser makes zero."""
    text = shader.read_text()
    if UNSET not in text:
        raise SystemExit(f"{shader} does not declare '{UNSET}'")
    copy = folder / "zeroed.frag"
    copy.write_text(text.replace(UNSET, ZEROED))
    return copy


def hashes(shadervid: str, shader: Path) -> bytes:
    """Empty if the render fails, which it has then explained on stderr."""
    done = subprocess.run([shadervid, str(shader), "-q", "--size=320x180", "--frames=0,100,300",
                           "--format=hash"], stdout=subprocess.PIPE, check=False)
    return b"" if done.returncode else done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shadervid")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    film = arguments.folder / FILM
    if not film.is_file():
        parser.error(f"there is no {film}")
    results = {path: hashes(arguments.shadervid, path)
               for path in sorted(arguments.folder.glob("*.frag"))}
    with tempfile.TemporaryDirectory() as scratch:
        same = results[film] == hashes(arguments.shadervid, zeroed_copy(film, Path(scratch)))
    print(f"{sum(map(bool, results.values()))} of {len(results)} listings render")
    print(f"{FILM} {'matches' if same else 'DIFFERS FROM'} a copy that sets its variables to 0")
    raise SystemExit(0 if same and all(results.values()) else 1)


if __name__ == "__main__":
    main()
