"""Opens an exported rig with OpenUSD, and holds its lights to the lux that `lampwright measure` reads.

usage: python tests/benchmarks/usd_rig.py build/lampwright       (a Python that has OpenUSD's pxr)

Each light's lux at a distant point is worked out from its attributes alone, by the formulas of the UsdLux schema.
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from pxr import Gf, Usd, UsdGeom, UsdLux, UsdValidation

ROOT = Path(__file__).resolve().parents[2]
POINT = Gf.Vec3d(6, -30, 4)
AIMED = {"direction": [0.1, -1, 0], "across": [1, 0, 1]}
LIGHTS: list[dict[str, Any]] = [
    {"name": 'Sun "1"\\ @a@ </x> )', "type": "sun", **AIMED},
    {"name": "2 Glühbirne", "type": "point", "radius": 0.05, "temperature": 2700},
    {"name": "光", "type": "spot", "cone": 40, "softness": 0.3, **AIMED},
    {"name": "灯", "type": "spot", "cone": 40, "exponent": 20, **AIMED},
    {"name": "Softbox", "type": "area", "size": [0.6, 0.9], "flash": 50, **AIMED},
    {"name": "Octabox", "type": "area", "shape": "disc", "size": [0.9, 0.6], "grid": 50, **AIMED},
    {"name": "Tube", "type": "area", "shape": "tube", "size": [1.2, 0.04], **AIMED},
    {"name": "Washer", "type": "luminaire", "profile": "washer.ies", **AIMED},
]
CAMERA = {"name": "Portrait", "position": [0, 1.6, 2.5], "target": [0, 1.6, 0], "focalLength": 85, "shutter": 0.008}


def profile_factor(path: str, way: Gf.Vec3d) -> float:
    numbers = [float(word) for word in Path(path).read_text().partition("TILT=NONE")[2].split()]
    rings, planes = int(numbers[3]), int(numbers[4])
    gammas, angles = numbers[13 : 13 + rings], numbers[13 + rings : 13 + rings + planes]
    gamma, angle = math.degrees(math.acos(-way[2])), math.degrees(math.atan2(way[1], way[0])) % 360
    ring = min(range(rings), key=lambda i: abs(gammas[i] - gamma))
    plane = min(range(planes), key=lambda i: abs(angles[i] - angle))
    return numbers[13 + rings + planes + plane * rings + ring]


def level_lux(prim: Usd.Prim) -> float:
    def get(name: str) -> Any:
        return prim.GetAttribute("inputs:" + name).Get()

    matrix = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(0)
    axes = [matrix.GetRow3(axis) for axis in range(3)]
    luminance = get("intensity") * Gf.Dot(get("color"), Gf.Vec3f(0.2126, 0.7152, 0.0722))
    if prim.IsA(UsdLux.DistantLight):
        return luminance * axes[2][1]
    reach = POINT - matrix.ExtractTranslation()
    way = Gf.Vec3d(*(Gf.Dot(reach.GetNormalized(), axis.GetNormalized()) for axis in axes))
    if prim.IsA(UsdLux.RectLight):
        area = get("width") * get("height") * max(-way[2], 0)
    elif prim.IsA(UsdLux.DiskLight):
        area = math.pi * get("radius") ** 2 * axes[1].GetLength() * max(-way[2], 0)
    elif prim.IsA(UsdLux.CylinderLight):
        area = 2 * get("radius") * get("length") * math.hypot(way[1], way[2])
    else:
        area = math.pi * get("radius") ** 2
    if prim.HasAPI(UsdLux.ShapingAPI) and (profile := get("shaping:ies:file")):
        luminance *= profile_factor(profile.resolvedPath, way)
    return luminance * area * -reach.GetNormalized()[1] / reach.GetLength() ** 2


def exported(program: str, folder: Path, **members: Any) -> Usd.Stage:
    (folder / "rig.lamp").write_text(json.dumps({"format": "lampwright", "version": 2, **members}))
    subprocess.run([program, "convert", folder / "rig.lamp", folder / "my rig.usda"], check=True, capture_output=True)
    stage = Usd.Stage.Open(str(folder / "my rig.usda"))
    stage.Reload()
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    errors = [error.GetMessage() for error in UsdValidation.ValidationContext(validators).Validate(stage)]
    assert not errors, errors
    return stage


def main() -> None:
    program = sys.argv[1]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "washer.ies").write_bytes((ROOT / "resources/luminaires/ceiling/wall-washer.ies").read_bytes())
        for light in LIGHTS:
            stage = exported(program, folder, lights=[light], meters=[{"position": list(POINT)}])
            prims = [prim for prim in stage.Traverse() if prim.HasAPI(UsdLux.LightAPI)]
            reading = subprocess.run([program, "measure", folder / "rig.lamp", "--format", "json"], capture_output=True)
            error = sum(map(level_lux, prims)) / json.loads(reading.stdout)["meters"][0]["mean"] - 1
            print(f"{prims[0].GetTypeName()} {prims[0].GetDisplayName()}: {error:+.2%}")
            assert prims[0].GetDisplayName() == light["name"] and abs(error) < 0.02

        stage = exported(program, folder, lights=[*LIGHTS, {"type": "sky", "cie": 12}], cameras=[CAMERA])
        camera = UsdGeom.Camera(stage.GetPrimAtPath("/Rig/Portrait"))
        field = camera.GetCamera().GetFieldOfView(Gf.Camera.FOVVertical)
        assert math.isclose(field, math.degrees(2 * math.atan(12 / 85)), rel_tol=1e-5)
        assert math.isclose(camera.ComputeLinearExposureScale(), 0.008 / 16 / 1.2, rel_tol=1e-5)
        print("The whole rig is valid, and its camera is as stated.")


main()
