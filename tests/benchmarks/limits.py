#!/usr/bin/env python3
"""Try the program past each limit, and at two sizes below, under caps on memory and time.

Usage: limits.py PROGRAM [WORD]. Only cases with WORD in their name run. The viewport's cases need a display.
Prints CPU seconds and peak memory, and fails if a refusal is missing or a cost grows much faster than its job.
"""

import base64
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

MEMORY_CAP = 4 << 30
SECONDS_CAP = 30
ROOM = [{"shape": "box", "size": [8, 3, 8], "position": [0, 1.5, 0]}]
HUGE_SKY = "#?RADIANCE\n\n-Y 16000 +X 16000\n"


class Cost(NamedTuple):
    status: int
    seconds: float
    megabytes: float
    message: str


def run(program: Path, arguments: list[str]) -> Cost:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))

    with open("errors", "w+") as errors:
        process = subprocess.Popen([program, *arguments], stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=cap)
        _, status, usage = os.wait4(process.pid, 0)
        errors.seek(0)
        message = (errors.read().splitlines() or [""])[-1]
    return Cost(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, message)


def written(name: str, text: str = "", size: int | None = None) -> str:
    Path(name).write_text(text)
    if size:
        os.truncate(name, size)
    return name


def project(**members: Any) -> str:
    return written("scene.lamp", json.dumps({"format": "lampwright", "version": 1, **members}))


def lights(count: int) -> list[dict[str, Any]]:
    return [{"name": f"L{i}", "type": "point", "position": [i % 97 / 14 - 3, 2.5, i % 89 / 13 - 3]} for i in range(count)]


def encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def png(side: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = zlib.compress(bytes(side * (1 + (side + 7) // 8)), 1)
    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def gobos(count: int, side: int) -> str:
    image = encoded(png(side))
    spots = [{"type": "spot", "gobo": f"{i}.png"} for i in range(count)]
    return project(lights=spots, files={spot["gobo"]: image for spot in spots})


def floodlights(count: int) -> str:
    """A type B table of four values, which is resampled to a million."""
    table = encoded(b"TILT=NONE\n1 -1 1 2 2 2 2 0 0 0 1 1 1\n0 0.1\n0 180\n1 1 1 1\n")
    floods = [{"type": "luminaire", "profile": f"{i}.ies"} for i in range(count)]
    return project(lights=floods, files={flood["profile"]: table for flood in floods})


def model(triangles: int, copies: int = 1, textures: int = 0, **members: Any) -> str:
    corners = b"".join(struct.pack("9f", i, 0, 0, i + 1, 0, 0, i, 1, 0) for i in range(triangles))
    Path("model.bin").write_bytes(corners)
    parts = [{"attributes": {"POSITION": 0}, **({"material": i} if textures else {})} for i in range(textures or 1)]
    root = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}] * copies,
        "meshes": [{"primitives": parts}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": i}}} for i in range(textures)],
        "textures": [{"source": i} for i in range(textures)],
        "images": [{"uri": f"gone{i}.png"} for i in range(textures)],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 * triangles}],
        "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
        "buffers": [{"uri": "model.bin", "byteLength": len(corners)}],
    }
    return written("model.gltf", json.dumps(root | members))


def huge_textures(count: int) -> str:
    return model(1, textures=count, images=[{"uri": "data:image/png;base64," + encoded(png(16384))}] * count)


def grid(side: int) -> list[dict[str, Any]]:
    return [{"size": [6, 6], "points": [side, side], "position": [0, 1, 0]}]


def cues(count: int) -> list[dict[str, Any]]:
    return [{"time": i, "fade": 2, "lights": {f"L{i}": {"dimmer": 0.5}}} for i in range(count)]


def picture(side: int, *options: str) -> list[str]:
    scene = project(objects=ROOM, lights=lights(1), camera={"position": [0, 1, 3], "target": [0, 1, 0]})
    return ["render", scene, "-o", "out.png", "--size", f"{side}x{side}", *options]


def rooms(count: int) -> list[dict[str, Any]]:
    return [{"outline": [[4 * i, 0], [4 * i + 3, 0], [4 * i + 3, 3], [4 * i, 3]]} for i in range(count)]


def hazy(count: int) -> list[str]:
    scene = project(objects=ROOM, lights=lights(count), haze={"density": 0.02}, camera={"position": [0, 1, 3]})
    return ["render", scene, "-o", "out.png", "--size", "128x128", "--engine", "traced", "--samples", "4"]


def saved(scene: str) -> list[str]:
    return ["convert", scene, "out.lamp"]


PAST: dict[str, Callable[[], list[str]]] = {
    "project bytes": lambda: saved(written("big.lamp", size=2 << 30)),
    "project values": lambda: saved(project(extra=[0] * 4_000_001)),
    "nesting": lambda: saved(written("deep.lamp", "[" * 1_000_000)),
    "lights": lambda: saved(project(lights=lights(20_001))),
    "objects": lambda: saved(project(objects=[{"shape": "box"}] * 100_001)),
    "meters": lambda: saved(project(meters=[{}] * 10_001)),
    "cues": lambda: saved(project(cues=[{}] * 10_001)),
    "cameras": lambda: saved(project(cameras=[{}] * 1001)),
    "rooms": lambda: saved(project(rooms=rooms(2001))),
    "weather bytes": lambda: ["daylight", project(meters=grid(1)), "--weather", written("big.epw", size=1 << 30)],
    "sky pixels": lambda: ["measure", project(lights=[{"type": "sky", "image": written("big.hdr", HUGE_SKY)}])],
    "layers": lambda: ["render", project(lights=lights(300)), "-o", "out.exr", "--engine", "traced", "--layers"],
    "meter points": lambda: ["measure", project(meters=grid(1000))],
    "model bytes": lambda: saved(written("big.glb", size=3 << 30)),
    "model triangles": lambda: saved(model(10_000, copies=6000)),
    "project triangles": lambda: saved(project(objects=[{"model": model(10_000)}] * 6000)),
    "placed meshes": lambda: saved(project(objects=[{"model": model(1, copies=1000)}] * 1001)),
    "textures": lambda: saved(huge_textures(8)),
    "gobo side": lambda: ["measure", gobos(1, 20_000)],
    "gobos decoded": lambda: ["measure", gobos(60, 8192)],
    "profile bytes": lambda: ["info", written("big.ies", size=1 << 30)],
    "profile angles": lambda: ["info", written("fine.ies", "TILT=NONE\n1 -1 1 3601 3601 1 2 0 0 0 1 1 1")],
    "picture side": lambda: picture(20_000),
    "picture pixels": lambda: picture(8192),
    "samples": lambda: picture(8, "--samples", "2000000"),
}

# Each runs at a quarter of its size too.
BELOW: dict[str, tuple[int, Callable[[int], list[str]]]] = {
    "lights saved": (20_000, lambda n: saved(project(lights=lights(n)))),
    "lights exported": (20_000, lambda n: ["convert", project(lights=lights(n)), "out.glb"]),
    "lights in USD": (20_000, lambda n: ["convert", project(lights=lights(n)), "out.usda"]),
    "lights in haze": (2000, hazy),
    "rows of a setup sheet": (200, lambda n: ["report", project(objects=ROOM, lights=lights(n)), "--setup", "-o", "out.pdf", "--size", "48x30"]),
    "rooms saved": (2000, lambda n: saved(project(rooms=rooms(n)))),
    "panorama pixels": (512**2, lambda n: [*picture(int(n**0.5), "--samples", "2", "--panorama", "0,1,0"), "-o", "out.exr"]),
    "lights measured": (20_000, lambda n: ["measure", project(objects=ROOM, lights=lights(n), meters=grid(2))]),
    "objects saved": (100_000, lambda n: saved(project(objects=[{"shape": "box"}] * n))),
    "objects measured": (20_000, lambda n: ["measure", project(
        objects=[{"shape": "box", "position": [2 * i, 0, 0]} for i in range(n)], lights=lights(1), meters=grid(2))]),
    "cues played": (10_000, lambda n: ["measure", project(lights=lights(n), cues=cues(n), meters=grid(1)), "--time", "1e6"]),
    "meters": (10_000, lambda n: ["measure", project(lights=lights(1), meters=[{}] * n)]),
    "meter points": (90_000, lambda n: ["measure", project(lights=lights(1), meters=grid(int(n**0.5)))]),
    "triangles": (400_000, lambda n: ["info", model(n)]),
    "placed meshes": (100_000, lambda n: ["info", model(1, copies=n)]),
    "missing textures": (20_000, lambda n: ["info", model(1, textures=n)]),
    "profiles": (16, lambda n: saved(floodlights(n))),
    "viewport pixels": (2048**2, lambda n: picture(int(n**0.5))),
    "traced pixels": (1024**2, lambda n: picture(int(n**0.5), "--engine", "traced", "--samples", "1")),
    "viewport samples": (65_536, lambda n: picture(8, "--samples", str(n))),
}  # fmt: skip


def main() -> int:
    program = Path(sys.argv[1]).resolve()
    word = sys.argv[2] if len(sys.argv) > 2 else ""
    failures = 0

    def report(passes: bool, name: str, costs: list[Cost]) -> None:
        nonlocal failures
        failures += not passes
        figures = "  ".join(f"{cost.seconds:6.2f} s {cost.megabytes:5.0f} MB" for cost in costs)
        print(f"{'ok  ' if passes else 'FAIL'} {name:32} {figures}  {costs[-1].message[:150]}", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, command in PAST.items():
            if word in "past " + name:
                cost = run(program, command())
                report(cost.status in (1, 2) and "memory" not in cost.message, "past " + name, [cost])
        for name, (size, sized) in BELOW.items():
            if word in "below " + name:
                small, large = (run(program, sized(n)) for n in (size // 4, size))
                is_linear = large.seconds < 6 * small.seconds and large.megabytes < 5 * small.megabytes
                report(small.status == large.status == 0 and is_linear, f"{size:,} {name}", [small, large])
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
