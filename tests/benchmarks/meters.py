#!/usr/bin/env python3
"""Times `measure` at ten times the lights, points and triangles, and `solve` on a large job.

usage: tests/benchmarks/meters.py build/lampwright
"""

import statistics
import sys
import tempfile
from pathlib import Path

from rooms import room, seconds


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    jobs = {
        "20 lights, 200 points, 37,000 triangles": room((5, 4), (20, 10), 2),
        "ten times the lights": room((20, 10), (20, 10), 2),
        "ten times the points": room((5, 4), (50, 40), 2),
        "ten times the triangles": room((5, 4), (20, 10), 20),
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label, scene in jobs.items():
            median = statistics.median(seconds(program, "measure", scene, folder) for _ in range(3))
            print(f"measure, {label}: {median:.2f} s", flush=True)
        solving = seconds(program, "solve", room((20, 10), (50, 40)), folder, "-o", str(folder / "solved.lamp"))
        print(f"solve, 200 lights over 2,000 points: {solving:.2f} s")


if __name__ == "__main__":
    main()
