#!/usr/bin/env python3
"""Writes the library's generic luminaires, as IES LM-63-2002 files beside this script."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import atan2, cos, degrees, exp, hypot, pi, radians, sin
from pathlib import Path

Shape = Callable[[float, float], float]  # Relative intensity in plane C at angle gamma, both in degrees.

ROUND = range(1)
QUADRANT = range(0, 91, 15)
HALF = range(0, 181, 10)


@dataclass(frozen=True)
class Fixture:
    folder: str  # "ceiling" hangs above a point; "aimed" stands off and points at it.
    name: str
    lumens: float
    watts: float
    opening: tuple[float, float]  # Metres along C0 and C90; negative for a disc.
    planes: range
    step: float  # Of gamma.
    shape: Shape
    kelvin: int = 4000
    cri: int = 80
    suspension: float = 0  # Metres. A pendant's table goes on to the zenith.


def bell(angle: float, beam: float, power: float = 2) -> float:
    """Falls to a half at half the beam angle. A higher power gives a flatter top."""
    return 0.5 ** (abs(2 * angle / beam) ** power)


def cutoff(gamma: float, start: float, end: float) -> float:
    t = min(max((end - gamma) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def cosine(angle: float) -> float:
    return max(cos(radians(angle)), 0)


def oval(plane: float, gamma: float, tilt: float, beams: tuple[float, float], power: float) -> float:
    """A beam tilted towards C0, with its angles in and across that plane."""
    outwards = sin(radians(gamma))
    x, y, z = outwards * cos(radians(plane)), outwards * sin(radians(plane)), cos(radians(gamma))
    along = degrees(atan2(x, z)) - tilt
    aside = degrees(atan2(y, hypot(x, z)))
    return bell(hypot(along / beams[0], aside / beams[1]), 1, power)


def batwing(plane: float, gamma: float) -> float:
    wing = 0.45 + 0.4 * cos(radians(plane)) ** 2
    return cosine(gamma) * (1 + wing * exp(-(((gamma - 38) / 18) ** 2))) * cutoff(gamma, 45, 88)


def microprism(_: float, gamma: float) -> float:
    # Prisms hold the luminance back beyond 55 degrees, and leave a soft remainder for the walls.
    return cosine(gamma) * (0.16 + 0.84 * cutoff(gamma, 36, 72))


def pendant(plane: float, gamma: float) -> float:
    wings = 0.5 + 1.2 * sin(radians(plane)) ** 2 * exp(-(((gamma - 125) / 20) ** 2))
    return cosine(gamma) * (0.08 + 0.92 * cutoff(gamma, 28, 64)) + 0.5 * wings * cosine(180 - gamma)


def wall_washer(plane: float, gamma: float) -> float:
    # The strong lobe reaches the foot of the wall, and the weak one its top.
    return (oval(plane, gamma, 20, (32, 80), 2) + 0.3 * oval(plane, gamma, 48, (50, 95), 2)) * cutoff(gamma, 75, 90)


FIXTURES = [
    Fixture("ceiling", "Downlight", 1100, 10, (-0.1, -0.1), ROUND, 2.5,
            lambda _, g: bell(g, 60, 2.6) * cutoff(g, 45, 70), 3000),
    Fixture("ceiling", "Accent spot", 650, 8, (-0.05, -0.05), ROUND, 1.5,
            lambda _, g: (bell(g, 24) + 0.02 * cosine(g)) * cutoff(g, 35, 55), 3000, 90),
    Fixture("ceiling", "Wall washer", 1400, 16, (0.1, 0.15), HALF, 2.5, wall_washer, 3000),
    Fixture("ceiling", "Batwing panel", 3600, 28, (0.56, 0.56), QUADRANT, 2.5, batwing),
    Fixture("ceiling", "Office panel", 3600, 28, (0.57, 0.57), ROUND, 2.5, microprism),
    Fixture("ceiling", "Pendant", 4800, 38, (1.2, 0.12), QUADRANT, 2.5, pendant, suspension=0.5),
    Fixture("ceiling", "LED strip", 1000, 10, (1, 0.012), ROUND, 2.5, lambda _, g: cosine(g), 3000, 90),
    Fixture("ceiling", "Linear", 3000, 25, (1.2, 0.06), QUADRANT, 2.5,
            lambda c, g: cosine(g) ** (1.15 + 1.6 * sin(radians(c)) ** 2)),
    Fixture("ceiling", "High bay", 15000, 100, (-0.3, -0.3), ROUND, 2.5,
            lambda _, g: bell(g, 90, 4) * cutoff(g, 60, 85)),
    Fixture("aimed", "Flood", 5500, 50, (0.2, 0.14), QUADRANT, 2.5,
            lambda c, g: oval(c, g, 0, (100, 60), 2.5) * cutoff(g, 65, 88), 4000, 70),
    Fixture("aimed", "Softbox", 4500, 100, (0.6, 0.9), ROUND, 2.5, lambda _, g: cosine(g) ** 1.5, 5600, 95),
    Fixture("aimed", "Fresnel", 2000, 60, (-0.12, -0.12), ROUND, 1.5,
            lambda _, g: (bell(g, 32, 2.8) + 0.015) * cutoff(g, 25, 45), 3200, 95),
]


def flux_of(fixture: Fixture, gammas: list[float], rows: list[list[float]]) -> float:
    """Of the table as it is read: linear between its angles, and mirrored round the axis."""
    if len(rows) == 1:
        means = rows[0]
    else:
        means = [(sum(ring) - (ring[0] + ring[-1]) / 2) / (len(ring) - 1) for ring in zip(*rows)]
    slices = [(i + 0.5) / 50 for i in range(50)]
    total = sum((low + t * (high - low)) * sin(radians(gamma + t * fixture.step))
                for gamma, low, high in zip(gammas, means, means[1:]) for t in slices)
    return 2 * pi * total * radians(fixture.step) / len(slices)


def numbers(values: Iterable[float]) -> str:
    return textwrap.fill(" ".join(f"{round(value, 2):g}" for value in values), 120)


def ies_text(fixture: Fixture) -> str:
    widest = 180 if fixture.suspension else 90
    gammas = [i * fixture.step for i in range(round(widest / fixture.step) + 1)]
    rows = [[fixture.shape(plane, gamma) for gamma in gammas] for plane in fixture.planes]
    gain = fixture.lumens / flux_of(fixture, gammas, rows)
    length, width = fixture.opening
    lines = [
        "IESNA:LM-63-2002",
        "[TEST] Computed from a formula, not measured",
        "[TESTLAB] None",
        "[ISSUEDATE] None",
        "[MANUFAC] Lampwright generic",
        f"[LUMINAIRE] {fixture.name}",
        f"[_CCT] {fixture.kelvin}",
        f"[_CRI] {fixture.cri}",
        *([f"[_SUSPENSION] {fixture.suspension}"] if fixture.suspension else []),
        "TILT=NONE",
        numbers([1, -1, 1, len(gammas), len(rows), 1, 2, width, length, 0]),
        numbers([1, 1, fixture.watts]),
        numbers(gammas),
        numbers(fixture.planes),
        *(numbers(gain * value for value in row) for row in rows),
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    for fixture in FIXTURES:
        path = Path(__file__).parent / fixture.folder / (fixture.name.lower().replace(" ", "-") + ".ies")
        path.write_text(ies_text(fixture))


if __name__ == "__main__":
    main()
