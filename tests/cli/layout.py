"""layout.py BUILD listed|order|circles: prints where the source departs from docs/architecture.md.

A module is a .c file and its .h together. It uses another if it includes it, or if its object file
needs one of the other's symbols: a header that declares for many files hides nothing from that.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Graph = dict[Path, set[Path]]


def module(file: Path) -> Path:
    return file.relative_to(ROOT).with_suffix("")


def sources(pattern: str) -> list[Path]:
    return sorted(file for top in ("lib", "cli") for file in (ROOT / top).rglob(pattern))


def included(file: Path) -> Iterator[Path]:
    folders = (file.parent, ROOT / "cli", ROOT / "lib", ROOT / "lib/include")
    for name in re.findall(r'^#include "(.*)"', file.read_text(), re.M):
        yield module(next(folder / name for folder in folders if (folder / name).exists()))


def symbols(build: Path, modules: list[Path]) -> dict[Path, tuple[set[str], set[str]]]:
    """What each module defines, and what it needs."""
    tables: dict[Path, tuple[set[str], set[str]]] = {name: (set(), set()) for name in modules}
    command = ["nm", "-gPA", *(f"{name}.o" for name in modules)]
    for line in subprocess.check_output(command, cwd=build, text=True).splitlines():
        file, name, kind = line.split()[:3]
        if kind in "TDBRU":
            tables[Path(file).with_suffix("")][kind == "U"].add(name)
    return tables


def uses(build: Path) -> Graph:
    graph: Graph = {}
    for file in sources("*.[ch]"):
        graph.setdefault(module(file), set()).update(included(file))
    # A build has either the JIT or what stands in for it.
    tables = symbols(build, [module(file) for file in sources("*.c")
                             if "jit" not in file.parts or (build / f"{module(file)}.o").exists()])
    for user, (_, needed) in tables.items():
        graph[user].update(other for other, (defined, _) in tables.items()
                           if other.parts[0] == user.parts[0] and needed & defined)
    return {user: used - {user} for user, used in graph.items()}


def table() -> list[Path]:
    """The document's rows, in order. Each is a folder, or one module placed on its own."""
    text = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `((?:lib|cli)/[^`]*)` \|", text, re.M)
    return [Path(row).with_suffix("") for row in [*rows, "cli/main.c"]]


def listed(graph: Graph) -> Iterator[str]:
    rows = set(table())
    for folder in {name.parent for name in graph if name not in rows}:
        if folder not in rows:
            yield f"the table lacks {folder}/"
    for row in rows - set(graph) - {name.parent for name in graph}:
        yield f"the table has {row}, which holds no source"


def order(graph: Graph) -> Iterator[str]:
    ranks = {row: rank for rank, row in enumerate(table())}

    def rank(name: Path) -> int:
        return ranks.get(name, ranks.get(name.parent, len(ranks)))

    for user, used in graph.items():
        for other in used:
            if rank(other) > rank(user):
                yield f"{user} uses {other}, which is below it"
            if user.parts[0] == "cli" and not re.match("cli/|lib/(include|base)/", str(other)):
                yield f"{user} uses {other}, which is private to the library"


def circles(graph: Graph) -> Iterator[str]:
    reach = {user: set(used) for user, used in graph.items()}
    for via in graph:
        for reached in reach.values():
            if via in reached:
                reached |= reach[via]
    for user in graph:
        ring = sorted(other for other in reach[user] if user in reach[other])
        if ring and user == ring[0]:
            yield "a circle: " + " ".join(map(str, ring))


if __name__ == "__main__":
    check = {"listed": listed, "order": order, "circles": circles}[sys.argv[2]]
    sys.exit("\n".join(sorted(check(uses(Path(sys.argv[1]))))) or 0)
