"""The matte room that the tracer's benchmarks share, and a stopwatch for the program."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def matte(shape: str, position: list[float], size: list[float], color: list[float]) -> Json:
    return {"shape": shape, "position": position, "size": size, "material": {"color": color, "specular": 0}}


def room(lights: tuple[int, int] = (4, 3), points: tuple[int, int] = (20, 10), knots: int = 0) -> Json:
    """A 10 x 7 m room with tables, a grid of panels and a work plane. Each knot adds 18,432 triangles."""
    objects = [matte("box", [0, 1.5, 0], [10, 3, 7], [0.6, 0.6, 0.55])]
    objects += [matte("box", [x, 0.72, z], [1.8, 0.05, 0.9], [0.5, 0.3, 0.2]) for x in (-3, 0, 3) for z in (-1.5, 1.5)]
    objects.append(matte("box", [4.5, 1, -2], [0.7, 2, 1.5], [0.2, 0.3, 0.5]))
    for knot in range(knots):
        place = [knot * 0.618 % 1 * 9 - 4.5, 0.2, (knot + 0.5) / knots * 6 - 3]
        objects.append(matte("knot", place, [0.4, 0.4, 0.2], [0.5, 0.5, 0.5]))
    columns, rows = lights
    panels = [
        {
            "type": "area",
            "position": [(column + 0.5) / columns * 10 - 5, 2.98, (row + 0.5) / rows * 7 - 3.5],
            "size": [0.3, 0.3],
            "flux": 60000 / (columns * rows),
        }
        for column in range(columns)
        for row in range(rows)
    ]
    meter = {"position": [0, 0.8, 0], "size": [8, 6], "points": list(points), "target": {"lux": 500, "uniformity": 0.8}}
    camera = {"position": [-4.5, 1.7, 3], "target": [1, 1, -1], "fov": 60}
    return {"format": "lampwright", "version": 1, "camera": camera, "objects": objects, "lights": panels, "meters": [meter]}


def seconds(program: Path, command: str, scene: Json, folder: Path, *options: str) -> float:
    """The time of one whole run of the program on the scene."""
    project = folder / "scene.lamp"
    project.write_text(json.dumps(scene))
    start = time.perf_counter()
    subprocess.run([program, command, project, *options], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start
