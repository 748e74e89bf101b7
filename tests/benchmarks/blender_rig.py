"""Takes rigs into Blender with the add-on, and compares Cycles's picture with Lampwright's traced one.

usage: blender -b --python-exit-code 1 -P tests/benchmarks/blender_rig.py -- build/lampwright [CASE | PROJECT.lamp]...

It gives the difference of the mean luminance, and the mean difference over blocks of 8 × 8 pixels, which finds a light
that is turned or mirrored. It fails where the first is over 5%, or the second over 8%.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np

Json = dict[str, Any]
ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT, BLOCK = 96, 64, 8

sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "resources/blender"))
import lampwright  # noqa: E402


def thing(shape: str, position: list[float], size: list[float], **material: Any) -> Json:
    return {"shape": shape, "position": position, "size": size, "material": {"color": [0.6, 0.6, 0.6], **material}}


def lamp(kind: str, **keys: Any) -> Json:
    return {"type": kind, "position": [-0.5, 2, 0.3], "direction": [0.3, -1, -0.2], "across": [1, 0, 0.6], **keys}


def cases(folder: Path) -> dict[str, Json]:
    lopsided = bpy.data.images.new("lopsided", 2, 2)
    lopsided.pixels = [1, 1, 1, 1, 0.1, 0.1, 0.1, 1, 0.6, 0.6, 0.6, 1, 0.3, 0.3, 0.3, 1]
    lopsided.filepath_raw, lopsided.file_format = str(folder / "lopsided.png"), "PNG"
    lopsided.save()
    for name in ("wall-washer", "pendant", "linear"):
        (folder / f"{name}.ies").write_bytes((ROOT / f"resources/luminaires/ceiling/{name}.ies").read_bytes())
    rigs = {
        "sun": lamp("sun"),
        "point": lamp("point", radius=0.1, temperature=3000),
        "range": lamp("point", range=3),
        "spot": lamp("spot", cone=35, softness=0.7, radius=0.03),
        "exponent": lamp("spot", cone=60, exponent=12),
        "gobo": lamp("spot", cone=35, gobo="lopsided.png"),
        "doors": lamp("spot", cone=50, doors=True, doorsAcross=[10, 30], doorsUp=[40, 15]),
        "softbox": lamp("area", size=[1.2, 0.6]),
        "octabox": lamp("area", shape="disc", size=[0.9, 0.9], face="octagon", grid=40, flash=10, gel="half CTO"),
        "image": lamp("area", size=[2.4, 1.6], position=[0, 1.2, 0], image="lopsided.png"),
        "spread": lamp("area", size=[0.5, 0.5], spread=25),
        "tube": lamp("area", shape="tube", size=[1.2, 0.04]),
        "washer": lamp("luminaire", profile="wall-washer.ies"),
        "pendant": lamp("luminaire", profile="pendant.ies"),
        "overcast": {"type": "sky"},
        "clear": {"type": "sky", "cie": 12, "direction": [1, -0.6, 0.4], "sunlight": 20000},
    }
    floor = [thing("plane", [0, 0, 0], [8, 8], specular=0), thing("sphere", [0.4, 0.3, 0], [0.6] * 3, roughness=0.4)]
    camera = {"position": [0, 4, 3], "target": [0, 0, 0], "fov": 40}
    projects = {name: {"camera": camera, "objects": floor, "lights": [light]} for name, light in rigs.items()}
    window = {"type": "window", "wall": 0, "start": 1, "size": [3, 1.5], "sill": 1}
    room = {"name": "Room", "outline": [[-3, -2], [3, -2], [3, 2], [-3, 2]], "openings": [window]}
    inside = {"position": [2.5, 1.5, 1.5], "target": [-3, 1, 0], "fov": 60}
    projects["room"] = {"camera": inside, "rooms": [room], "lights": [lamp("luminaire", profile="linear.ies")]}
    projects["window"] = {"camera": inside, "rooms": [room], "lights": [{"type": "sky", "visible": False}]}
    return projects


def luminances(path: Path) -> np.ndarray:
    pixels = np.array(bpy.data.images.load(str(path)).pixels).reshape(HEIGHT, WIDTH, 4) @ (0.2126, 0.7152, 0.0722, 0)
    return pixels.reshape(HEIGHT // BLOCK, BLOCK, WIDTH // BLOCK, BLOCK).mean(axis=(1, 3))


def agrees(program: str, project: Path, folder: Path) -> bool:
    model, ours, theirs = folder / "rig.glb", folder / "ours.exr", folder / "theirs.exr"
    subprocess.run([program, "convert", project, model, "--outside"], check=True)
    shot = [word for camera in json.loads(project.read_text()).get("cameras", [])[:1] for word in ("--camera", camera["name"])]
    options = ["--engine", "traced", "--size", f"{WIDTH}x{HEIGHT}", "--outside", *shot]
    subprocess.run([program, "render", project, "-o", ours, *options], check=True)

    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.lampwright(filepath=str(model))
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.use_adaptive_sampling = 128, False, False
    scene.cycles.pixel_filter_type = "BOX"
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(str(theirs))

    wanted, found = luminances(ours), lampwright.LUMENS_PER_WATT * luminances(theirs)
    mean, blocks = found.mean() / wanted.mean() - 1, np.abs(found - wanted).mean() / wanted.mean()
    print(f"{project.stem}: mean {mean:+.1%}, blocks {blocks:.1%}", file=sys.stderr)
    return abs(mean) <= 0.05 and blocks <= 0.08


def main() -> None:
    program, *names = sys.argv[sys.argv.index("--") + 1 :]
    lampwright.register()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        projects = cases(folder)
        for name, project in projects.items():
            (folder / f"{name}.lamp").write_text(json.dumps({"format": "lampwright", "version": 2, **project}))
        paths = [folder / f"{name}.lamp" if name in projects else Path(name) for name in names or projects]
        if failed := [path.stem for path in paths if not agrees(program, path, folder)]:
            raise SystemExit("These differ: " + ", ".join(failed))


main()
