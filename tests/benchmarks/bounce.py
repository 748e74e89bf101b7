#!/usr/bin/env python3
"""Time `measure` on rooms that only bounced light reaches. Give two programs to compare them.

usage: bounce.py PROGRAM... [--only NAME] [--keep FOLDER]
"""

import argparse
import json
import resource
import subprocess
import tempfile
from pathlib import Path

from rooms import Json, matte

DATA = Path(__file__).resolve().parent.parent / "data"


def project(objects: list[Json], lights: list[Json], size: list[float], points: list[int]) -> Json:
    meter = {"position": [0, 0.8, 0], "size": size, "points": points}
    return {"format": "lampwright", "version": 1, "objects": objects, "lights": lights, "meters": [meter]}


def painted(position: list[float], size: list[float], reflectance: float) -> Json:
    return {"shape": "box", "position": position, "size": size, "material": {"color": [reflectance] * 3}}


def shell(width: float, height: float, depth: float) -> list[Json]:
    """A floor, a ceiling and three walls; the wall at -Z is left to the caller."""
    return [
        painted([0, -0.1, 0], [width + 0.4, 0.2, depth + 0.4], 0.25),
        painted([0, height + 0.1, 0], [width + 0.4, 0.2, depth + 0.4], 0.8),
        painted([0, height / 2, depth / 2 + 0.1], [width, height, 0.2], 0.6),
        *(painted([side * (width / 2 + 0.1), height / 2, 0], [0.2, height, depth + 0.4], 0.6) for side in (-1, 1)),
    ]


def closed(width: float, height: float, depth: float) -> list[Json]:
    return [*shell(width, height, depth), painted([0, height / 2, -depth / 2 - 0.1], [width, height, 0.2], 0.6)]


def cove() -> Json:
    """A 12 x 6 m gallery with a trough of strips along each long wall, 15 cm under the ceiling."""
    objects, lights = closed(12, 3.5, 6), []
    for side in (-1, 1):
        objects.append(painted([0, 3.2, side * 2.85], [12, 0.02, 0.3], 0.8))
        objects.append(painted([0, 3.275, side * 2.7], [12, 0.15, 0.02], 0.8))
        for x in (-4, 0, 4):
            place = [x, 3.22, side * 2.87]
            lights.append({"type": "area", "position": place, "direction": [0, 1, 0], "size": [3.9, 0.02], "flux": 6000})
    return project(objects, lights, [11, 5], [12, 6])


def uplights() -> Json:
    """Eight sconces that wash their own wall and the ceiling."""
    lights = [
        {"type": "spot", "position": [x, 2.3, z], "direction": [0, 1, 0], "intensity": 2000, "cone": 55, "softness": 0.5}
        for x in (-3.75, -1.25, 1.25, 3.75)
        for z in (-2.9, 2.9)
    ]
    return project(closed(10, 3, 6), lights, [9, 5], [12, 6])


def sun_patch() -> Json:
    """A high sun through one 2 x 1.4 m window, with a sunlit lawn outside."""
    objects = [*shell(6, 3, 8), matte("plane", [0, -0.15, 0], [200, 200], [0.2, 0.2, 0.2])]
    objects += [painted([side * 2, 1.5, -4.1], [2, 3, 0.2], 0.6) for side in (-1, 1)]
    objects += [painted([0, 0.45, -4.1], [2, 0.9, 0.2], 0.6), painted([0, 2.65, -4.1], [2, 0.7, 0.2], 0.6)]
    return project(objects, [{"type": "sun", "direction": [0.3, -1, 0.6], "illuminance": 80000}], [5, 7], [8, 9])


def measured(program: Path, scene: Path) -> str:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([program, "measure", scene, "--format", "json"], capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    meter = json.loads(output)["meters"][0]
    return f"{seconds:7.2f} CPU s, mean {meter['mean']:8.2f} lx, least {meter['min']:8.2f} lx"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--only")
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scenes = {"dark-room": DATA / "cases/light/dark-room.lamp", "office": DATA / "accuracy/office.lamp"}
        for name, scene in {"cove": cove(), "uplights": uplights(), "sun-patch": sun_patch()}.items():
            scenes[name] = (arguments.keep or Path(scratch)) / f"{name}.lamp"
            scenes[name].write_text(json.dumps(scene))
        for name, path in scenes.items():
            if arguments.only in (None, name):
                print(f"{name:10}", " | ".join(measured(program, path) for program in arguments.programs), flush=True)


if __name__ == "__main__":
    main()
