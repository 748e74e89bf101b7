"""Imports a glTF file from Lampwright with true area lights, profiles, gobos, sky and cameras.

The file's `extras.lampwright` lists them in terms that need no knowledge of Lampwright; docs/exchange.md has the keys.
"""

import base64
import json
import math
import struct
from pathlib import Path
from typing import Any

import bpy
import numpy
from bpy.types import Node, NodeSocket, NodeTree, Object
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix, Vector

bl_info = {
    "name": "Lampwright rig",
    "author": "The Lampwright contributors",
    "version": (0, 2, 0),
    "blender": (3, 4, 0),
    "location": "File > Import > Lampwright",
    "description": "Imports Lampwright's glTF with true area lights, profiles, gobos, sky and cameras",
    "category": "Import-Export",
}

Json = dict[str, Any]

LUMENS_PER_WATT = 683
OLD_BLENDER = bpy.app.version < (4, 0)
# Cycles aims at a face and not at its beam, so a narrower one than this is left to Blender's own spread.
NARROWEST_MASK = math.radians(4)
# Keeps a light that is flush with its ceiling out of it.
CLEARANCE = 0.001


class Rig:
    """What Lampwright adds to a glTF file."""

    def __init__(self, path: str) -> None:
        data = Path(path).read_bytes()
        if data.startswith(b"glTF"):
            (length,) = struct.unpack_from("<I", data, 12)
            self.root, self.buffer = json.loads(data[20 : 20 + length]), data[28 + length :]
        else:
            self.root = json.loads(data)
            self.buffer = base64.b64decode(self.root.get("buffers", [{}])[0].get("uri", "").partition(",")[2])
        self.stated: Json = self.root["extras"]["lampwright"]
        self.images: dict[int, bpy.types.Image] = {}

    def image(self, index: int, name: str) -> bpy.types.Image:
        if index not in self.images:
            view = self.root["bufferViews"][index]
            data = self.buffer[view["byteOffset"] :][: view["byteLength"]]
            image = self.images[index] = bpy.data.images.new(name, 1, 1, float_buffer=True)
            image.pack(data=data, data_len=len(data))
            image.source = "FILE"
        return self.images[index]


class Nodes:
    """Writes shader nodes as formulas. Wherever it takes a value, a socket will do."""

    def __init__(self, tree: NodeTree) -> None:
        self.tree = tree

    def add(self, kind: str, *values: Any, **settings: Any) -> Node:
        node = self.tree.nodes.new("ShaderNode" + kind)
        node.location = (180 * (len(self.tree.nodes) % 8) - 1500, -240 * (len(self.tree.nodes) // 8))
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, value in zip(node.inputs, values):
            self.feed(socket, value)
        return node

    def feed(self, socket: NodeSocket, value: Any) -> None:
        if isinstance(value, NodeSocket):
            self.tree.links.new(value, socket)
        else:
            socket.default_value = value

    def value(self, kind: str, *values: Any, **settings: Any) -> NodeSocket:
        return self.add(kind, *values, **settings).outputs[0]

    def math(self, operation: str, *values: Any, clamp: bool = False) -> NodeSocket:
        return self.value("Math", *values, operation=operation, use_clamp=clamp)

    def vector(self, operation: str, *values: Any) -> NodeSocket:
        return self.value("VectorMath", *values, operation=operation)

    def product(self, color: Any, factors: list[Any]) -> Any:
        for factor in factors:
            color = self.vector("MULTIPLY", color, factor)
        return color if isinstance(color, NodeSocket) else (*color, 1)

    def texel(self, image: bpy.types.Image, place: NodeSocket, scale: Any) -> NodeSocket:
        """With the image's middle at (0, 0)."""
        uv = self.vector("MULTIPLY_ADD", place, scale, (0.5, 0.5, 0))
        return self.value("TexImage", uv, image=image, extension="EXTEND")

    def ray(self, name: str) -> NodeSocket:
        return self.add("LightPath").outputs[name]

    def geometry(self, name: str) -> NodeSocket:
        return self.add("NewGeometry").outputs[name]

    def clear(self, color: Any = (1, 1, 1, 1)) -> NodeSocket:
        return self.value("BsdfTransparent", color)

    def surface(self) -> NodeSocket:
        return self.tree.get_output_node("ALL").inputs["Surface"]


def nodes_of(owner: Any) -> Nodes:
    """With nothing but the output."""
    owner.use_nodes = True
    for node in list(owner.node_tree.nodes):
        if not node.type.startswith("OUTPUT"):
            owner.node_tree.nodes.remove(node)
    return Nodes(owner.node_tree)


def source_of(socket: NodeSocket) -> Any:
    return socket.links[0].from_socket if socket.is_linked else socket.default_value


def z_up(vector: list[float]) -> Vector:
    return Vector((vector[0], -vector[2], vector[1]))


def placed(stated: Json, data: Any, ahead: float = 0) -> Object:
    across, direction = z_up(stated["across"]), z_up(stated["direction"])
    added = bpy.data.objects.new(stated["name"], data)
    added.rotation_euler = Matrix((across, across.cross(direction), -direction)).transposed().to_euler()
    added.location = z_up(stated["position"]) + ahead * direction
    bpy.context.collection.objects.link(added)
    return added


def way_out(nodes: Nodes, lamp: Object) -> NodeSocket:
    """The direction in which light leaves, in the lamp's space. Cycles cannot transform a lamp's vectors itself."""
    mapping = nodes.add("Mapping", nodes.geometry("Incoming"), vector_type="TEXTURE")
    mapping.inputs["Rotation"].default_value = lamp.rotation_euler
    for axis, curve in zip("XYZ", mapping.inputs["Rotation"].driver_add("default_value")):
        curve.driver.type = "AVERAGE"
        turn = curve.driver.variables.new()
        turn.type = "TRANSFORMS"
        turn.targets[0].id, turn.targets[0].transform_type = lamp, "ROT_" + axis
        turn.targets[0].rotation_mode = "XYZ"
    return mapping.outputs[0]


def beam_factors(nodes: Nodes, rig: Rig, stated: Json, lamp: Object) -> list[NodeSocket]:
    reach = stated["reach"]
    way = way_out(nodes, lamp)
    cosine = nodes.add("VectorMath", way, (0, 0, -1), operation="DOT_PRODUCT").outputs["Value"]
    factors = [nodes.math("GREATER_THAN", cosine, math.cos(reach))] if reach < 3.14 else []
    if lamp.data.type == "SPOT" and bpy.app.version < (3, 5):  # These also dim by the cosine.
        factors.append(nodes.math("DIVIDE", 1, nodes.math("MAXIMUM", cosine, 0.02)))
    if (band := math.cos(stated.get("softEdge", reach)) - math.cos(reach)) > 1e-6:
        # Blender fades by 3t² − 2t³ where Lampwright does by t².
        t = nodes.math("MULTIPLY_ADD", cosine, 1 / band, -math.cos(reach) / band, clamp=True)
        factors.append(nodes.math("DIVIDE", 1, nodes.math("MULTIPLY_ADD", t, -2, 3)))
    if "pattern" in stated:
        outwards = nodes.vector("NORMALIZE", nodes.vector("MULTIPLY", way, (1, 1, 0)))
        scale = nodes.math("MULTIPLY", nodes.math("ARCCOSINE", cosine), 0.5 / reach)
        factors.append(nodes.texel(rig.image(stated["pattern"], stated["name"]), outwards, scale))
    return factors


def face_factors(nodes: Nodes, rig: Rig, stated: Json, owner: Object) -> list[NodeSocket]:
    if "image" not in stated:
        return []
    place = nodes.add("TexCoord", object=owner).outputs["Object"]
    width, height = stated["size"]
    return [nodes.texel(rig.image(stated["image"], stated["name"]), place, (-1 / width, 1 / height, 0))]


def range_factors(nodes: Nodes, stated: Json) -> list[NodeSocket]:
    if "range" not in stated:
        return []
    part = nodes.math("DIVIDE", nodes.ray("Ray Length"), stated["range"])
    return [nodes.math("SUBTRACT", 1, nodes.math("POWER", part, 4), clamp=True)]


def sphere_lamp(stated: Json) -> tuple[bpy.types.Light, bool]:
    """With whether its beam needs nodes, as has face_lamp()."""
    reach = stated["reach"]
    light = bpy.data.lights.new(stated["name"], "SPOT" if reach <= math.pi / 2 + 1e-6 else "POINT")
    light.shadow_soft_size = stated["size"][0] / 2
    light.energy = stated["strength"] / LUMENS_PER_WATT * 4 * math.pi
    if light.type == "POINT":
        return light, "pattern" in stated
    light.spot_size = 2 * reach
    light.spot_blend = (math.cos(stated.get("softEdge", reach)) - math.cos(reach)) / (1 - math.cos(reach))
    return light, True


def face_lamp(stated: Json) -> tuple[bpy.types.Light, bool]:
    reach = stated["reach"]
    light = bpy.data.lights.new(stated["name"], "AREA")
    light.shape = "ELLIPSE" if stated["form"] == "disc" else "RECTANGLE"
    light.size, light.size_y = stated["size"]
    area = light.size * light.size_y * (math.pi / 4 if stated["form"] == "disc" else 1)
    # Before Blender 4, an area light's watt gave π / 4 as much light as a mesh's.
    light.energy = stated["strength"] / LUMENS_PER_WATT * area * (4 if OLD_BLENDER else math.pi)
    if reach < NARROWEST_MASK and "pattern" not in stated:
        light.spread = 2 * math.sqrt(3) * reach  # Its beam fades to the edge, and so holds a third as much.
        light.energy *= math.sin(reach) ** 2
        return light, False
    return light, "pattern" in stated or reach < math.pi / 2 - 1e-6


def add_lamp(rig: Rig, stated: Json) -> Object:
    if stated["form"] == "distant":
        light, has_beam = bpy.data.lights.new(stated["name"], "SUN"), False
        light.energy, light.angle = stated["strength"] / LUMENS_PER_WATT, math.radians(stated["size"][0])
    else:
        light, has_beam = (sphere_lamp if stated["form"] == "sphere" else face_lamp)(stated)
    light.color = stated["color"]
    light.use_shadow = stated["shadows"]
    if OLD_BLENDER:
        light.cycles.cast_shadow = stated["shadows"]
    lamp = placed(stated, light, CLEARANCE if light.type != "POINT" or has_beam else 0)
    if has_beam or "image" in stated or "range" in stated:
        nodes = nodes_of(light)
        factors = beam_factors(nodes, rig, stated, lamp) if has_beam else []
        factors += face_factors(nodes, rig, stated, lamp) + range_factors(nodes, stated)
        nodes.feed(nodes.surface(), nodes.value("Emission", nodes.product((1, 1, 1), factors), 1))
    return lamp


def add_tube(rig: Rig, stated: Json) -> Object:
    """Blender has no such lamp, so it is a mesh that glows and blocks nothing."""
    sides = 32
    length, diameter = stated["size"]
    ring = [(math.cos(math.tau * i / sides) * diameter / 2, math.sin(math.tau * i / sides) * diameter / 2)
            for i in range(sides)]
    mesh = bpy.data.meshes.new(stated["name"])
    mesh.from_pydata([(x, y, z) for x in (-length / 2, length / 2) for y, z in ring], [],
                     [(i, (i + 1) % sides, sides + (i + 1) % sides, sides + i) for i in range(sides)])
    mesh.materials.append(bpy.data.materials.new(stated["name"]))
    tube = placed(stated, mesh)
    nodes = nodes_of(mesh.materials[0])
    factors = [nodes.math("SUBTRACT", 1, nodes.geometry("Backfacing")), *face_factors(nodes, rig, stated, tube)]
    glow = nodes.value("Emission", nodes.product(stated["color"], factors), stated["strength"] / LUMENS_PER_WATT)
    nodes.feed(nodes.surface(), nodes.value("AddShader", glow, nodes.clear()))
    return tube


def set_world(rig: Rig, domes: list[Json]) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("Lampwright")
    nodes = nodes_of(world)
    total = nodes.value("Background", (0, 0, 0, 1))
    for stated in domes:
        middle = z_up(stated["direction"])
        turn = (0, 0, math.atan2(middle.y, middle.x))
        way = nodes.value("Mapping", nodes.value("TexCoord"), (0, 0, 0), turn, vector_type="TEXTURE")
        factors = [nodes.value("TexEnvironment", way, image=rig.image(stated["image"], stated["name"]))]
        if not stated["visible"]:
            factors.append(nodes.math("SUBTRACT", 1, nodes.ray("Is Camera Ray")))
        strength = stated["strength"] / LUMENS_PER_WATT if stated["on"] else 0
        total = nodes.value("AddShader", total, nodes.value("Background", nodes.product(stated["color"], factors), strength))
    nodes.feed(nodes.surface(), total)


def add_camera(stated: Json) -> Object:
    camera = bpy.data.cameras.new(stated["name"])
    camera.lens, camera.sensor_fit, camera.clip_start, camera.clip_end = stated["focalLength"], "VERTICAL", 0.01, 1e4
    camera.sensor_width, camera.sensor_height = stated["sensor"]
    camera.dof.use_dof, camera.dof.aperture_fstop = "focus" in stated, stated["fNumber"]
    camera.dof.focus_distance = stated.get("focus", 10)
    return placed(stated, camera)


def color_of(imported: Node) -> Any:
    source = source_of(imported.inputs["Base Color"])
    return source if isinstance(source, NodeSocket) else source[:3]


def specular_of(imported: Node) -> float:
    return min(2 * imported.inputs["Specular" if OLD_BLENDER else "Specular IOR Level"].default_value, 1)


def paint(nodes: Nodes, imported: Node) -> NodeSocket:
    """Before Blender 4, the principled shader reflects more than it gets, and is not Lambertian where it is matte."""
    if not OLD_BLENDER:
        return imported.outputs[0]
    coat = nodes.add("BsdfPrincipled", (0, 0, 0, 1))
    matte = nodes.add("BsdfDiffuse", nodes.product(color_of(imported), [(1 - 0.05 * specular_of(imported),) * 3]))
    for name in ("Specular", "Roughness"):
        nodes.feed(coat.inputs[name], source_of(imported.inputs[name]))
    for link in imported.inputs["Normal"].links:
        nodes.feed(coat.inputs["Normal"], link.from_socket)
        nodes.feed(matte.inputs["Normal"], link.from_socket)
    both = nodes.value("AddShader", matte.outputs[0], coat.outputs[0]) if specular_of(imported) else matte.outputs[0]
    return nodes.value("MixShader", source_of(imported.inputs["Metallic"]), both, imported.outputs[0])


def glass(nodes: Nodes, imported: Node, is_solid: bool) -> NodeSocket:
    """Light goes straight through, as it does in Lampwright, or Cycles would leave a glazed room dark."""
    color, roughness = color_of(imported), source_of(imported.inputs["Roughness"])
    facing = nodes.add("LayerWeight", 0.5).outputs["Facing"]
    # Fitted to what a clear pane loses at a slant.
    lost = nodes.math("MULTIPLY", nodes.math("POWER", facing, 3.5), specular_of(imported))
    passed = nodes.clear(nodes.product(color, [nodes.math("SUBTRACT", 1, lost)]))
    if not is_solid or not specular_of(imported):
        mirrored = nodes.math("MULTIPLY_ADD", lost, 0.92, 0.08 * specular_of(imported))
        pane = nodes.value("AddShader", passed, nodes.value("BsdfGlossy" if OLD_BLENDER else "BsdfAnisotropic", mirrored, roughness))
        return nodes.value("MixShader", nodes.geometry("Backfacing"), pane, nodes.clear()) if is_solid else pane
    each_face = nodes.value("Gamma", nodes.vector("MINIMUM", nodes.product(color, [(1 / 0.918,) * 3]), (1, 1, 1)), 0.5)
    straight = nodes.math("MAXIMUM", nodes.ray("Is Shadow Ray"), nodes.math("GREATER_THAN", nodes.ray("Diffuse Depth"), 0))
    once = nodes.value("MixShader", nodes.geometry("Backfacing"), passed, nodes.clear())
    return nodes.value("MixShader", straight, nodes.value("BsdfGlass", each_face, roughness, 1.52), once)


def taken(nodes: Nodes, imported: Node, name: str, instead: float) -> Any:
    """What fed that input, which is left with `instead`."""
    socket = imported.inputs[name]
    source = source_of(socket)
    for link in socket.links:
        nodes.tree.links.remove(link)
    socket.default_value = instead
    return source


def mend_material(material: bpy.types.Material) -> None:
    """Makes what Blender's own importer gave reflect and pass light as it did in Lampwright."""
    nodes = Nodes(material.node_tree)
    imported = next(node for node in nodes.tree.nodes if node.type == "BSDF_PRINCIPLED")
    stated = material.get("lampwright", {})
    transmission = taken(nodes, imported, "Transmission" if OLD_BLENDER else "Transmission Weight", 0)
    alpha, glow = taken(nodes, imported, "Alpha", 1), taken(nodes, imported, "Emission Strength", 0)

    shader = paint(nodes, imported)
    if "scatters" in stated:
        through = nodes.value("BsdfTranslucent", (*stated["scatterColor"], 1))
        shader = nodes.value("MixShader", stated["scatters"], shader, through)
    if transmission != 0:
        shader = nodes.value("MixShader", transmission, shader, glass(nodes, imported, stated.get("solid", False)))
    if "emissionUnit" in stated:  # It glows, and lights nothing.
        seen = nodes.math("MAXIMUM", nodes.ray("Is Camera Ray"), nodes.ray("Is Singular Ray"))
        color = source_of(imported.inputs["Emission" if OLD_BLENDER else "Emission Color"])
        strength = nodes.math("MULTIPLY", seen, glow * stated["emissionUnit"] / LUMENS_PER_WATT)
        shader = nodes.value("AddShader", shader, nodes.value("Emission", color, strength))
    if alpha != 1:
        shader = nodes.value("MixShader", alpha, nodes.clear(), shader)
    if material.use_backface_culling:  # A wall that the camera sees into a room through.
        from_behind = nodes.math("MULTIPLY", nodes.geometry("Backfacing"), nodes.ray("Is Camera Ray"))
        shader = nodes.value("MixShader", from_behind, shader, nodes.clear())
    nodes.feed(nodes.surface(), shader)


def add_surfaces(path: str) -> None:
    if "bool" not in vars(numpy):  # Blender 3's importer needs it.
        numpy.bool = bool
    objects, materials = set(bpy.data.objects), set(bpy.data.materials)
    bpy.ops.import_scene.gltf(filepath=path)
    for added in set(bpy.data.objects) - objects:
        if added.type in ("LIGHT", "CAMERA"):  # Stand-ins, whose names the true ones need.
            (bpy.data.lights if added.type == "LIGHT" else bpy.data.cameras).remove(added.data)
        elif added.get("lampwright", {}).get("hidden"):
            added.visible_camera = False
    for material in set(bpy.data.materials) - materials:
        mend_material(material)


def set_up_render(scene: bpy.types.Scene, camera: Object, gain: float | None) -> None:
    scene.camera = camera
    scene.render.resolution_x = round(scene.render.resolution_y * camera.data.sensor_width / camera.data.sensor_height)
    scene.render.engine = "CYCLES"
    # Blender's own limits would leave a pale room a fifth too dark.
    scene.cycles.max_bounces = scene.cycles.diffuse_bounces = scene.cycles.transmission_bounces = 64
    scene.cycles.glossy_bounces = scene.cycles.transparent_max_bounces = 64
    scene.cycles.sample_clamp_indirect = scene.cycles.light_sampling_threshold = 0
    scene.view_settings.view_transform = "Standard"
    if gain is not None:
        scene.view_settings.exposure = math.log2(gain * LUMENS_PER_WATT)


class ImportLampwright(bpy.types.Operator, ImportHelper):
    """Import a scene or rig that Lampwright has exported as glTF"""

    bl_idname = "import_scene.lampwright"
    bl_label = "Import Lampwright"
    bl_options = {"REGISTER", "UNDO"}

    filter_glob: bpy.props.StringProperty(default="*.glb;*.gltf", options={"HIDDEN"})
    set_up: bpy.props.BoolProperty(
        name="Set up the render", description="Sets the camera, world, exposure and bounces to match", default=True
    )

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            rig = Rig(self.filepath)
        except (OSError, ValueError, KeyError, TypeError, struct.error):
            self.report({"ERROR"}, f"{self.filepath} cannot be read as glTF from Lampwright 0.2 or later")
            return {"CANCELLED"}
        add_surfaces(self.filepath)
        domes = [stated for stated in rig.stated["lights"] if stated["form"] == "dome"]
        for stated in rig.stated["lights"]:
            if stated["form"] != "dome":
                light = (add_tube if stated["form"] == "tube" else add_lamp)(rig, stated)
                light.visible_camera, light.hide_render = stated["visible"], not stated["on"]
        cameras = [add_camera(stated) for stated in rig.stated["cameras"]]
        if domes or self.set_up:
            set_world(rig, domes)
        if self.set_up:
            set_up_render(context.scene, cameras[0], rig.stated.get("gain"))
        return {"FINISHED"}


def add_to_menu(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ImportLampwright.bl_idname, text="Lampwright (.glb/.gltf)")


def register() -> None:
    bpy.utils.register_class(ImportLampwright)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportLampwright)


if __name__ == "__main__":
    register()
