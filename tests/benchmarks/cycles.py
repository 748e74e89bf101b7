"""Compares the processor time that Lampwright and Cycles need to bring three scenes to the same error.

usage: blender -b --python-exit-code 1 -P tests/benchmarks/cycles.py -- build/lampwright [SCENE...] [--samples N]

Neither engine denoises, clamps or limits its bounces, and Cycles samples every pixel alike.
Both blur polish that is seen by way of a rougher surface (Cycles by its default Filter Glossy), and neither has the
light that glass focuses.
The error is the root mean square of each pixel's relative error in luminance. Cycles's is found from two renders.
Lampwright's blur fades as samples are added, so its error is taken against a long render, and includes the blur. A few
specks can decide the error, so it is also given without the worst hundredth of the pixels. Lampwright's time is its
whole process, and Cycles's only the render call.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent))
from rooms import Json, room  # noqa: E402

WIDTH, HEIGHT = 240, 135


def product() -> Json:
    """Chrome, copper, lacquer and solid glass on a sweep, under three softboxes."""

    def thing(shape: str, position: list[float], size: list[float], color: list[float], **finish: float) -> Json:
        return {"shape": shape, "position": position, "size": size, "material": {"color": color, **finish}}

    def softbox(position: list[float], side: float, flux: float) -> Json:
        direction = [-position[0], 0.4 - position[1], -position[2]]
        return {"type": "area", "position": position, "direction": direction, "size": [side, side], "flux": flux}

    objects = [
        thing("backdrop", [0, 2, 1], [8, 4, 6], [0.4, 0.4, 0.42], roughness=0.5),
        thing("knot", [0, 0.45, -0.2], [0.92, 0.88, 0.44], [0.9, 0.5, 0.3], roughness=0.2, metallic=1),
        thing("sphere", [0.8, 0.22, 0.3], [0.44, 0.44, 0.44], [0.9, 0.9, 0.9], roughness=0.05, metallic=1),
        thing("vase", [-0.85, 0.4, 0], [0.45, 0.8, 0.45], [0.05, 0.1, 0.4], roughness=0.15),
        thing("sphere", [-0.25, 0.17, 0.6], [0.34, 0.34, 0.34], [0.92, 0.92, 0.92], roughness=0, transmission=1),
    ]
    lights = [softbox([-1.8, 2, 1.4], 1.2, 9000), softbox([2, 1.2, 1], 0.9, 2500), softbox([0.6, 2.6, -1], 0.6, 4000)]
    camera = {"position": [0.2, 1.2, 3.6], "target": [0, 0.35, 0], "fov": 22}
    return {"format": "lampwright", "version": 1, "camera": camera, "objects": objects, "lights": lights}


def interior() -> Json:
    """The room under 192 lights, with a sheen on its furniture."""
    project = room(lights=(16, 12), knots=6)
    for light in project["lights"]:
        light["size"] = [0.12, 0.12]
    for furniture in project["objects"][1:]:
        furniture["material"].update(specular=1, roughness=0.4)
    return project


SCENES = {"matte": room, "product": product, "interior": interior}


def z_up(vector: list[float]) -> Vector:
    return Vector((vector[0], -vector[2], vector[1]))


def material_in_blender(stated: Json) -> bpy.types.Material:
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    tree = material.node_tree
    if stated.get("specular") == 0:
        shader = tree.nodes.new("ShaderNodeBsdfDiffuse")
    elif stated.get("transmission"):
        shader = tree.nodes.new("ShaderNodeBsdfGlass")
        shader.inputs["IOR"].default_value = 1.52
    else:
        shader = tree.nodes["Principled BSDF"]
        shader.inputs["Metallic"].default_value = stated.get("metallic", 0)
    shader.inputs[0].default_value = (1, 1, 1, 1) if stated.get("transmission") else (*stated["color"], 1)
    shader.inputs["Roughness"].default_value = stated.get("roughness", 0)
    tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs[0])
    return material


def add_mesh(program: Path, stated: Json, folder: Path) -> None:
    """With Lampwright's own triangles, by way of glTF."""
    project, model = folder / "object.lamp", folder / "object.glb"
    project.write_text(json.dumps({"format": "lampwright", "version": 1, "objects": [stated]}))
    subprocess.run([program, "convert", project, model], check=True, capture_output=True)
    bpy.ops.import_scene.gltf(filepath=str(model), loglevel=40)
    for added in bpy.context.selected_objects:
        if added.type == "MESH":
            added.data.materials.clear()
            added.data.materials.append(material_in_blender(stated["material"]))


def build_in_blender(program: Path, project: Json, folder: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for stated in project["objects"]:
        add_mesh(program, stated, folder)
    for panel in project["lights"]:
        light = bpy.data.objects.new("panel", bpy.data.lights.new("panel", "AREA"))
        bpy.context.collection.objects.link(light)
        light.location = z_up(panel["position"])
        light.rotation_euler = z_up(panel.get("direction", [0, -1, 0])).to_track_quat("-Z", "Y").to_euler()
        light.visible_camera = False
        light.data.size = panel["size"][0]
        # Before Blender 4, an area light's radiance is its power over four times its area.
        light.data.energy = panel["flux"] * (4 / math.pi if bpy.app.version < (4, 0) else 1)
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
    cycles.use_denoising = cycles.use_adaptive_sampling = cycles.caustics_refractive = False
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = cycles.transmission_bounces = 1024
    cycles.sample_clamp_indirect = 0
    cycles.pixel_filter_type = "BOX"


def processor_seconds() -> float:
    """Of this process and its children."""
    return sum(os.times()[:4])


def luminances(path: Path) -> np.ndarray:
    return np.array(bpy.data.images.load(str(path)).pixels).reshape(-1, 4) @ (0.2126, 0.7152, 0.0722, 0)


def cycles_render(seed: int, samples: int, folder: Path) -> tuple[float, np.ndarray]:
    path = folder / f"cycles{seed}.exr"
    bpy.context.scene.cycles.seed = seed
    bpy.context.scene.cycles.samples = samples
    start = processor_seconds()
    bpy.ops.render.render()
    took = processor_seconds() - start
    bpy.data.images["Render Result"].save_render(str(path))
    return took, luminances(path)


def our_render(program: Path, project: Json, samples: int, folder: Path) -> tuple[float, np.ndarray]:
    scene, path = folder / "scene.lamp", folder / f"ours{samples}.exr"
    scene.write_text(json.dumps(project))
    options = ["--engine", "traced", "--size", f"{WIDTH}x{HEIGHT}", "--samples", str(samples), "-o", path]
    start = processor_seconds()
    subprocess.run([program, "render", scene, *options], check=True)
    return processor_seconds() - start, luminances(path)


def errors_of(relative: np.ndarray) -> np.ndarray:
    """Over all pixels, and without the worst hundredth."""
    squares = np.sort(relative**2)
    return np.sqrt([squares.mean(), squares[: len(squares) * 99 // 100].mean()])


def compare(program: Path, name: str, their_samples: int, folder: Path) -> None:
    project = SCENES[name]()
    our_samples = [their_samples // part for part in (64, 32, 16, 8, 4)]
    long_samples = max(256, their_samples)
    build_in_blender(program, project, folder)
    (first_time, first), (second_time, second) = (cycles_render(seed, their_samples, folder) for seed in (1, 2))
    ours = {samples: our_render(program, project, samples, folder) for samples in our_samples}
    _, long = our_render(program, project, long_samples, folder)
    theirs = (first + second) / 2
    # Both engines set the level, and no pixel counts as darker than a twentieth of the median.
    level = (long + theirs) / 2
    level = np.maximum(level, np.median(level) / 20)
    their_time, their_errors = min(first_time, second_time), errors_of((first - second) / level / math.sqrt(2))
    print(f"{name}: the pictures' means differ by {100 * (long.mean() / theirs.mean() - 1):+.2f}%")

    def show(engine: str, samples: int, took: float, errors: np.ndarray) -> None:
        print(f"  {engine}: {samples} samples, {took:.2f} s, error {errors[0]:.2%}, or {errors[1]:.2%} without specks")

    show(f"Cycles {bpy.app.version_string}", their_samples, their_time, their_errors)
    times = np.array([took for took, _ in ours.values()])
    # The long render starts with the same samples, which would hide a part of their error.
    errors = np.array([errors_of((short - long) / level / (1 - n / long_samples)) for n, (_, short) in ours.items()])
    for row in zip(our_samples, times, errors):
        show("Lampwright", *row)
    for column, kind in enumerate(("the same error", "the same without specks")):
        if errors[-1, column] > their_errors[column]:
            print(f"  {kind}: not reached")
            continue
        took = math.exp(np.interp(-np.log(their_errors[column]), -np.log(errors[:, column]), np.log(times)))
        print(f"  {kind}: {took:.2f} s, {their_time / took:.1f} times as quick")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("program", type=Path)
    parser.add_argument("scenes", nargs="*")
    parser.add_argument("--samples", type=int, choices=(64, 256, 1024), default=64, help="those that Cycles takes")
    arguments = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])
    if "bool" not in vars(np):  # Blender 3's glTF importer needs it.
        np.bool = bool
    for name in arguments.scenes or SCENES:
        with tempfile.TemporaryDirectory() as folder:
            compare(arguments.program.resolve(), name, arguments.samples, Path(folder))


main()
