"""Compares the time that Lampwright and Cycles need to bring a matte room to the same error.

usage: blender -b --python-exit-code 1 -P tests/benchmarks/cycles.py -- build/lampwright

Neither engine filters, clamps or limits its bounces. The error is the root mean square of each pixel's relative noise
in luminance, found from two renders. Lampwright's time is its whole process, and Cycles's only the render call.
"""

import math
import sys
import tempfile
import time
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent))
from rooms import Json, room, seconds  # noqa: E402

WIDTH, HEIGHT = 480, 270
CYCLES_SAMPLES = 32


def z_up(vector: list[float]) -> Vector:
    return Vector((vector[0], -vector[2], vector[1]))


def build_in_blender(project: Json) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for box in project["objects"]:
        bpy.ops.mesh.primitive_cube_add(size=1, location=z_up(box["position"]))
        bpy.context.object.scale = [abs(side) for side in z_up(box["size"])]
        material = bpy.data.materials.new("matte")
        material.use_nodes = True
        diffuse = material.node_tree.nodes.new("ShaderNodeBsdfDiffuse")
        diffuse.inputs["Color"].default_value = (*box["material"]["color"], 1)
        material.node_tree.links.new(diffuse.outputs[0], material.node_tree.nodes["Material Output"].inputs[0])
        bpy.context.object.data.materials.append(material)
    for panel in project["lights"]:
        bpy.ops.object.light_add(type="AREA", location=z_up(panel["position"]))
        bpy.context.object.visible_camera = False
        bpy.context.object.data.size = panel["size"][0]
        # Before Blender 4, an area light's radiance is its power over four times its area.
        bpy.context.object.data.energy = panel["flux"] * (4 / math.pi if bpy.app.version < (4, 0) else 1)
    camera = project["camera"]
    sight = z_up(camera["target"]) - z_up(camera["position"])
    bpy.ops.object.camera_add(location=z_up(camera["position"]), rotation=sight.to_track_quat("-Z", "Y").to_euler())
    bpy.context.object.data.sensor_fit = "VERTICAL"
    bpy.context.object.data.angle_y = math.radians(camera["fov"])

    scene = bpy.context.scene
    scene.camera = bpy.context.object
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.image_settings.file_format = "OPEN_EXR"
    cycles = scene.cycles
    cycles.samples = CYCLES_SAMPLES
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.max_bounces = cycles.diffuse_bounces = 1024
    cycles.sample_clamp_indirect = 0
    cycles.pixel_filter_type = "BOX"


def luminances(path: Path) -> np.ndarray:
    return np.array(bpy.data.images.load(str(path)).pixels).reshape(-1, 4) @ (0.2126, 0.7152, 0.0722, 0)


def cycles_render(seed: int, path: Path) -> tuple[float, np.ndarray]:
    bpy.context.scene.cycles.seed = seed
    start = time.perf_counter()
    bpy.ops.render.render()
    took = time.perf_counter() - start
    bpy.data.images["Render Result"].save_render(str(path))
    return took, luminances(path)


def our_render(program: Path, samples: int, folder: Path) -> tuple[float, np.ndarray]:
    path = folder / f"ours{samples}.exr"
    options = ["--engine", "traced", "--size", f"{WIDTH}x{HEIGHT}", "--samples", str(samples), "-o", str(path)]
    return seconds(program, "render", room(), folder, *options), luminances(path)


def noise(first: np.ndarray, second: np.ndarray, level: np.ndarray) -> float:
    """Of either of two renders with different samples."""
    return float(np.sqrt(np.mean(((first - second) / level) ** 2) / 2))


def main() -> None:
    program = Path(sys.argv[-1]).resolve()
    build_in_blender(room())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (first_time, first), (second_time, second) = (cycles_render(n, folder / f"cycles{n}.exr") for n in (1, 2))
        ours = {samples: our_render(program, samples, folder) for samples in (2, 4, 8, 16, 32, 64)}
    level = ours[64][1]
    their_time, their_error = min(first_time, second_time), noise(first, second, level)
    print(f"The pictures' means differ by {100 * (level.mean() / np.mean(first + second) * 2 - 1):+.2f}%.")
    print(f"Cycles {bpy.app.version_string}: {CYCLES_SAMPLES} samples, {their_time:.2f} s, error {their_error:.2%}")
    for samples in (2, 4, 8, 16, 32):
        took, picture = ours[samples]
        # Twice the samples are the same ones and as many more, which can be had by subtraction.
        error = noise(picture, 2 * ours[2 * samples][1] - picture, level)
        print(f"Lampwright: {samples} samples, {took:.2f} s, error {error:.2%}")
        if error <= their_error:
            print(f"That is as good in {took / their_time:.2f} of the time.")
            break


main()
