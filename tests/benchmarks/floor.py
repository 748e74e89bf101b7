#!/usr/bin/env python3
"""Time `fill` and `measure` on an L-shaped office, and `measure` on a floor of 50 rooms and 1,000 luminaires.

usage: floor.py PROGRAM FOLDER, which keeps the projects
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from rooms import Json

PANEL = ":/luminaires/ceiling/office-panel.ies"


def floor(count: int) -> Json:
    rooms: list[Json] = []
    lights: list[Json] = []
    for index in range(count):
        x, z = 8.2 * (index % 10), 7.2 * (index // 10)
        openings = [{"type": "door", "wall": 1, "start": 1}]
        if index < 10:
            openings.append({"type": "window", "wall": 0, "start": 1})
        outline = [[x, z], [x + 8, z], [x + 8, z + 7], [x, z + 7]]
        rooms.append({"outline": outline, "use": "office", "openings": openings})
        places = [[x + 0.8 + 1.6 * column, 2.798, z + 0.875 + 1.75 * row] for column in range(5) for row in range(4)]
        lights += [{"type": "luminaire", "profile": PANEL, "position": place} for place in places]
    return {"rooms": rooms, "lights": lights}


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    office = {"rooms": [{"outline": [[0, 0], [9, 0], [9, 5], [5, 5], [5, 10], [0, 10]], "use": "office"}]}
    folder.mkdir(exist_ok=True)
    for name, project in {"office": office, "one": floor(1), "fifty": floor(50)}.items():
        (folder / f"{name}.lamp").write_text(json.dumps({"format": "lampwright", "version": 2} | project))
    filled = folder / "filled.lamp"
    for job in (
        ["fill", folder / "office.lamp", "--with", PANEL, "-o", filled],
        ["measure", filled],
        ["measure", folder / "fifty.lamp"],
    ):
        start = time.perf_counter()
        subprocess.run([program, *job], check=True, stdout=subprocess.DEVNULL)
        print(f"{job[0]} {Path(job[1]).stem}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
