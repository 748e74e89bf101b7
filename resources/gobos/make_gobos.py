#!/usr/bin/env python3
"""Draws the built-in gobos, as PNG files beside this script. Needs Pillow."""

from collections.abc import Callable, Iterator
from math import cos, hypot, pi, sin, sqrt
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageOps

Point = tuple[float, float]  # The spot's cone is the unit circle; y runs down.
Outline = list[Point]
Pattern = Callable[[], Iterator[Outline]]

SIDE = 512
OVERSAMPLING = 4


def rectangle(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def arc(centre: Point, radius: float, start: float = 0, end: float = 2 * pi) -> Outline:
    angles = (start + (end - start) * i / 48 for i in range(49))
    return [(centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)) for angle in angles]


def panes(left: float, top: float, right: float, bottom: float, columns: int, rows: int,
          bar: float) -> Iterator[Outline]:
    width, height = (right - left + bar) / columns, (bottom - top + bar) / rows
    for row in range(rows):
        for column in range(columns):
            x, y = left + column * width, top + row * height
            yield rectangle(x, y, x + width - bar, y + height - bar)


def blade(foot: Point, angle: float, length: float, width: float) -> Outline:
    """A leaf, pointed at both ends."""
    edge = [(length * i / 12, width * sin(pi * (i / 12) ** 0.8) / 2) for i in range(13)]
    outline = edge + [(x, -y) for x, y in reversed(edge)]
    return [(foot[0] + x * cos(angle) - y * sin(angle), foot[1] + x * sin(angle) + y * cos(angle)) for x, y in outline]


def window() -> Iterator[Outline]:
    yield from panes(-0.52, -0.74, 0.52, 0.74, 2, 3, 0.06)


def arch() -> Iterator[Outline]:
    yield from panes(-0.48, -0.3, 0.48, 0.76, 2, 2, 0.05)
    for i in range(4):
        start, end = pi + i * pi / 4, pi + (i + 1) * pi / 4
        yield arc((0, -0.33), 0.48, start + 0.05, end - 0.05) + arc((0, -0.33), 0.16, end - 0.15, start + 0.15)


def blinds() -> Iterator[Outline]:
    yield from panes(-0.64, -0.66, 0.64, 0.66, 1, 8, 0.075)


def bars() -> Iterator[Outline]:
    yield from panes(-1, -1, 1, 1, 9, 1, 0.09)


def grid() -> Iterator[Outline]:
    yield from panes(-1, -1, 1, 1, 10, 10, 0.05)


def slit() -> Iterator[Outline]:
    yield rectangle(-0.9, -0.09, 0.9, 0.09)


def dots() -> Iterator[Outline]:
    for row in range(-5, 6):
        for column in range(-5, 6):
            centre = (0.21 * (column + row % 2 / 2), 0.21 * row * sqrt(3) / 2)
            if hypot(*centre) < 0.88:
                yield arc(centre, 0.06)


def foliage() -> Iterator[Outline]:
    random = Random(3)
    for twig in range(49):
        heading = random.uniform(0, 2 * pi)
        x, y = 0.32 * (twig % 7 - 3) - 0.25 * cos(heading), 0.32 * (twig // 7 - 3) - 0.25 * sin(heading)
        yield blade((x, y), heading, 0.45, 0.015)
        for i in range(9):
            foot = (x + 0.05 * i * cos(heading), y + 0.05 * i * sin(heading))
            yield blade(foot, heading + (-1) ** i * random.uniform(0.5, 1.1), random.uniform(0.11, 0.19), 0.07)


def palm() -> Iterator[Outline]:
    for x, y, heading in [(-1, -0.1, 0.75), (-0.7, -0.9, 0.6), (1.1, 0.5, 4.3)]:
        for i in range(20):
            yield blade((x, y), heading, 0.16, 0.02)
            for side in (-1, 1):
                yield blade((x, y), heading + side * (1 - 0.04 * i), 0.2 + 0.3 * sin(pi * (i + 2) / 24), 0.04)
            x, y, heading = x + 0.065 * cos(heading), y + 0.065 * sin(heading), heading + (0.03 if y > -0.2 else -0.02)


def dapple() -> Iterator[Outline]:
    random = Random(5)
    for _ in range(170):
        yield arc((random.uniform(-1, 1), random.uniform(-1, 1)), random.uniform(0.025, 0.085))


def draw(pattern: Pattern, blocks: bool = False, blur: float = 0.6) -> None:
    """The pattern's outlines let light through, unless it `blocks`."""
    half = SIDE * OVERSAMPLING / 2
    image = Image.new("L", (SIDE * OVERSAMPLING,) * 2)
    pen = ImageDraw.Draw(image)
    for outline in pattern():
        pen.polygon([(half * (1 + x), half * (1 + y)) for x, y in outline], fill=255)
    image = image.reduce(OVERSAMPLING).filter(ImageFilter.GaussianBlur(blur))
    path = Path(__file__).with_name(pattern.__name__ + ".png")
    (ImageOps.invert(image) if blocks else image).save(path, optimize=True)


def main() -> None:
    for pattern in (window, arch, blinds, bars, grid, slit, dots):
        draw(pattern)
    draw(foliage, blocks=True)
    draw(palm, blocks=True)
    draw(dapple, blur=5)


if __name__ == "__main__":
    main()
