#!/usr/bin/env python3
"""Run clang-tidy on the built tree, or on the folders given.

clang-tidy spends nearly all its time in library headers, so each library's sources are checked as one unit.
Two files of one library therefore cannot use the same name in their anonymous namespaces.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
ALONE = {"private_driver.cpp"}  # Xlib's macros clash with Qt's names.


@dataclass
class Unit:
    sources: list[Path] = field(default_factory=list)
    flags: dict[tuple[str, ...], None] = field(default_factory=dict)


def compilations() -> Iterator[tuple[Path, str]]:
    """Each source with its command. A unity build's file stands for those that it includes."""
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        sources = re.findall(r'#include "(.+)"', file.read_text()) if file.parent.name == "Unity" else [file]
        for source in sources:
            yield Path(source), entry["command"]


def units(folders: list[str]) -> dict[str, Unit]:
    found: dict[str, Unit] = {}
    for source, command in compilations():
        relative = source.relative_to(ROOT)
        if source.is_relative_to(BUILD) or not any(relative.is_relative_to(folder) for folder in folders):
            continue
        depth = 2 if relative.parts[0] in ("render", "tests") else 1
        name = source.stem if source.name in ALONE else "_".join(relative.parts[:depth])
        unit = found.setdefault(name, Unit())
        if source not in unit.sources:
            unit.sources.append(source)
        words = shlex.split(command)
        for word, following in zip(words, words[1:]):
            if word == "-isystem":
                unit.flags[word, following] = None
            elif word.startswith(("-I", "-D")):
                unit.flags[(word,)] = None
    return found


def include(source: Path) -> str:
    """Each test program has a main(), which gets a name of its own."""
    main = re.sub(r"_(.)", lambda match: match[1].upper(), source.stem) + "Main"
    return f'#define main {main}\n#include "{source}"\n#undef main\n'


def check(name: str, unit: Unit) -> bool:
    joined = BUILD / "tidy" / f"{name}.cpp"
    joined.parent.mkdir(exist_ok=True)
    joined.write_text("".join(map(include, unit.sources)))
    flags = [word for flag in unit.flags for word in flag]
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(joined), "--"]
    result = subprocess.run([*command, "-std=c++20", "-fPIC", "-w", *flags], capture_output=True, text=True)
    print(f"{result.stdout}clang-tidy {name}: {result.stderr if result.returncode else 'clean'}", flush=True)
    return result.returncode == 0


def main() -> int:
    found = units(sys.argv[1:] or ["."])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(check, found.keys(), found.values()))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
