#!/usr/bin/env python3
"""Times a year of daylight in the side-lit office and on a floor of 2,000 points, in CPU seconds.

Where Radiance's oconv, rcontrib and gendaymtx are on the PATH, and its rayinit.cal and reinhart.cal on the RAYPATH, it
times their passes for the office in the same run. Radiance's matrix products are left out, and all of ours is counted.

Usage: daylight.py LAMPWRIGHT WEATHER.epw
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rooms import Json

WIDTH, DEPTH, HEIGHT = 3.6, 8.4, 2.8
LEFT, RIGHT, SILL, HEAD = 0.3, 3.3, 1.0, 2.5
REFLECTANCES = {"top": 0.7, "wall": 0.5, "floor": 0.2}
RUNS = 3

Span = tuple[float, float]


def cpu_seconds(command: list[str], folder: Path, output: str, given: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with (folder / output).open("wb") as file:
        subprocess.run(command, cwd=folder, check=True, input=given.encode(), stdout=file, stderr=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def window(wall: int, start: float) -> Json:
    return {"type": "window", "wall": wall, "start": start, "size": [RIGHT - LEFT, HEAD - SILL], "sill": SILL}


def office_faces() -> list[tuple[str, int, float, Span, Span]]:
    """With z up, as Radiance has it: a material, the axis that it faces along, its place there, and its other spans."""
    across, deep, high = (0, WIDTH), (0, DEPTH), (0, HEIGHT)
    faces = [("pane", 1, 0, (LEFT, RIGHT), (SILL, HEAD)), ("floor", 2, 0, across, deep), ("top", 2, HEIGHT, across, deep)]
    faces += [("wall", 0, x, deep, high) for x in across] + [("wall", 1, DEPTH, across, high)]
    faces += [("wall", 1, 0, part, high) for part in ((0, LEFT), (RIGHT, WIDTH))]
    return faces + [("wall", 1, 0, (LEFT, RIGHT), part) for part in ((0, SILL), (HEAD, HEIGHT))]


def office() -> Json:
    materials = {name: {"color": [value] * 3, "specular": 0} for name, value in REFLECTANCES.items()}
    materials["pane"] = {"color": [0.65] * 3, "roughness": 0, "transmission": 1}
    objects = []
    for material, axis, at, *spans in office_faces():
        centre = [sum(span) / 2 for span in spans]
        x, y, z = centre[:axis] + [at] + centre[axis:]
        first, second = (high - low for low, high in spans)
        size = [second, first] if axis == 0 else [first, second]
        rotation = [90 * (axis == 1), 0, 90 * (axis == 0)]
        placing = {"position": [x, z, -y], "size": size, "rotation": rotation}
        objects.append({"shape": "plane", "material": materials[material]} | placing)
    meter = {"position": [WIDTH / 2, 0.76, -DEPTH / 2], "size": [WIDTH, DEPTH], "points": [6, 14]}
    return {"objects": objects, "meters": [meter]}


def floor() -> Json:
    """An open office of 48 x 15 m with a core, desks and windows on both long sides."""
    openings = [window(wall, 0.5 + 4 * bay) for wall in (0, 2) for bay in range(12)]
    room = {"outline": [[0, 0], [48, 0], [48, -15], [0, -15]], "openings": openings}
    objects = [{"shape": "box", "position": [24, 1.4, -7.5], "size": [8, 2.8, 4]}]
    objects += [
        {"shape": "box", "position": [2 + 4 * bay, 0.7, z], "size": [1.6, 0.05, 3.2]}
        for bay in range(12)
        for z in (-2.5, -12.5)
    ]
    meter = {"position": [24, 0.76, -7.5], "size": [48, 15], "points": [70, 23]}
    return {"rooms": [room], "objects": objects, "meters": [meter]}


def ours(program: str, weather: str, scene: Json, folder: Path) -> tuple[float, Json]:
    (folder / "scene.lamp").write_text(json.dumps({"format": "lampwright", "version": 2} | scene))
    command = [program, "daylight", "scene.lamp", "--weather", weather, "--format", "json"]
    seconds = sorted(cpu_seconds(command, folder, "result.json") for _ in range(RUNS))[RUNS // 2]
    return seconds, json.loads((folder / "result.json").read_text())


def radiance_office() -> str:
    lines = [f"void plastic {name} 0 0 5 {r} {r} {r} 0 0" for name, r in REFLECTANCES.items()]
    lines.append("void glass pane 0 0 3 0.7085 0.7085 0.7085")
    for material, axis, at, first, second in office_faces():
        corners = [[first[i], second[j]] for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
        numbers = [str(value) for corner in corners for value in corner[:axis] + [at] + corner[axis:]]
        lines.append(f"{material} polygon face 0 0 12 {' '.join(numbers)}")
    return "\n".join(lines) + "\n"


def radiance(weather: str, folder: Path) -> dict[str, float]:
    """Daylight coefficients for 577 patches, less their direct sun, plus the sun at its true places."""
    (folder / "room.rad").write_text(radiance_office())
    (folder / "sky.rad").write_text("void glow sky 0 0 4 1 1 1 0\nsky source all 0 0 4 0 0 1 360\n")
    points = "".join(f"{0.3 + 0.6 * i} {0.3 + 0.6 * j} 0.76 0 0 1\n" for i in range(6) for j in range(14))

    def run(command: str, output: str, *more: str) -> float:
        return cpu_seconds([*command.split(), *more], folder, output, points if "rcontrib" in command else "")

    patches = "-I+ -faf -ad 5000 -lw 2e-5 -e MF:2 -f reinhart.cal -b rbin -bn Nrbins -m sky sky.oct"
    return {
        "coefficients": run("oconv room.rad sky.rad", "sky.oct") + run(f"rcontrib -ab 6 {patches}", "all.mtx"),
        "direct pass": run(f"rcontrib -ab 1 {patches}", "direct.mtx"),
        "skies": run("gendaymtx -m 2 -of", "sky.smx", weather) + run("gendaymtx -m 2 -of -d", "sun.smx", weather),
        "suns": run("gendaymtx -n -D suns.rad -M suns.mod", "none", weather)
        + run("oconv room.rad suns.rad", "suns.oct")
        + run("rcontrib -I+ -faf -ab 0 -dc 1 -dt 0 -dj 0 -dr 0 -M suns.mod suns.oct", "suns.mtx"),
    }


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program, weather = (str(Path(argument).resolve()) for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as name:
        times = {}
        for title, scene in (("office", office()), ("floor", floor())):
            times[title], result = ours(program, weather, scene, Path(name))
            points = sum(len(area["points"]) for area in result["meters"] + result["rooms"])
            figures = ", ".join(f"{key} {result['meters'][0][key]:.2f}" for key in ("daylight_factor", "da", "sda", "ase", "udi"))
            print(f"{title}, {points} points: {times[title]:.2f} s ({figures})")
        if not all(shutil.which(tool) for tool in ("oconv", "rcontrib", "gendaymtx")):
            print("Radiance is not on the PATH")
            return
        passes = radiance(weather, Path(name))
        total = sum(passes.values())
        parts = ", ".join(f"{title} {seconds:.2f}" for title, seconds in passes.items())
        print(f"Radiance, office: {total:.2f} s ({parts}), which is {total / times['office']:.1f} times ours")


if __name__ == "__main__":
    main()
