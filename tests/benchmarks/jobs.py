#!/usr/bin/env python3
"""Times the command line's everyday jobs on the samples, and on any projects or models that are named.

usage: jobs.py PROGRAM [FILE...]. The viewport's jobs need a display.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLE_JOBS = [
    "measure :/samples/office.lamp",
    "solve :/samples/office.lamp -o out.lamp",
    "report :/samples/office.lamp -o out.pdf",
    "report :/samples/office.lamp -o out.svg",
    "report :/samples/portrait.lamp --setup -o out.pdf",
    "render :/samples/portrait.lamp --camera Portrait -o out.png",
    "render :/samples/portrait.lamp --camera Portrait --engine traced --samples 16 -o out.png",
    "render :/samples/studio.lamp --panorama 0,1.6,0 -o out.exr",
    "render :/samples/stage.lamp --frames 408:455 --size 640x360 -o out.png",
    "convert :/samples/portrait.lamp out.glb",
    "convert :/samples/stage.lamp out.usda",
]
FILE_JOBS = ["info {}", "convert {} out.lamp", "convert {} out.glb", "render {} -o out.png"]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    program, *files = (str(Path(argument).resolve()) for argument in sys.argv[1:])
    jobs = [job.split() for job in SAMPLE_JOBS]
    jobs += [[word.format(file) for word in job.split()] for file in files for job in FILE_JOBS]
    with tempfile.TemporaryDirectory() as folder:
        for job in jobs:
            start, used = time.perf_counter(), processor_seconds()
            subprocess.run([program, *job], cwd=folder, check=True, capture_output=True)
            words = " ".join(Path(word).name for word in job)
            print(f"{time.perf_counter() - start:6.2f} s, {processor_seconds() - used:6.2f} CPU s  {words}", flush=True)


if __name__ == "__main__":
    main()
