"""Renders the start page's pictures from the samples.

usage: python3 resources/start/make_pictures.py build/lampwright
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
# With what each changes of its sample's working view, and its options.
SHOTS: dict[str, tuple[dict[str, Any], list[str]]] = {
    "office": ({"position": [-3.3, 1.55, 2.4], "target": [-0.6, 1.2, -0.9], "fov": 62, "exposure": 6.6}, []),
    "portrait": ({"position": [0, 1.6, 1.5], "target": [0, 1.55, 0], "fov": 16.5}, []),
    "studio": ({"target": [-0.03, 0.6, 0], "fov": 28}, []),
    "stage": ({"fov": 46}, ["--time", "19.5"]),
    "lesson-sun": ({"target": [0.25, 0.5, 0], "fov": 30}, []),
}


def main() -> None:
    for name, (view, options) in SHOTS.items():
        project = json.loads((HERE.parent / f"samples/{name}.lamp").read_text())
        project["camera"].update(view)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "shot.lamp"
            path.write_text(json.dumps(project))
            engine = "viewport" if project.get("shading") == "classic" else "traced"
            command = ["render", path, "-o", HERE / f"{name}.jpg", "--size", "480x500", "--engine", engine, *options]
            subprocess.run([sys.argv[1], *command, "--samples", "32"], check=True)


main()
