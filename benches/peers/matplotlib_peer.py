"""Draws frames with matplotlib, tuned: matplotlib_peer.py DRAWINGS FOLDER REGULAR.ttf BOLD.ttf

One canvas serves every frame, paths and glyph outlines are built once, a frame is a single
collection, and PNG compression is at its fastest.
"""

import json
import sys
from functools import cache
from typing import Any, TypedDict

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from PIL import Image

Rgba = tuple[float, float, float, float]
POINTS_PER_INCH = 72


class Item(TypedDict):
    form: dict[str, Any]
    fill: list[int] | None
    pen: tuple[list[int], float] | None


def rgba(colour: list[int] | None) -> Rgba:
    return (0, 0, 0, 0) if colour is None else (colour[0] / 255, colour[1] / 255, colour[2] / 255, 1)


@cache
def lettering(text: str, font: str) -> Path:
    return TextPath((0, 0), text.replace("$", r"\$"), size=1, prop=FontProperties(fname=font))


def outline(form: dict[str, Any], fonts: list[str]) -> Path:
    match form:
        case {"rect": [[left, top], [right, bottom]]}:
            corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            return Path(corners, closed=True)
        case {"circle": [centre, radius]}:
            return Path.circle(centre, radius)
        case {"polygon": points}:
            return Path([*points, points[0]], closed=True)
        case {"line": points}:
            return Path(points)
        case {"text": [at, text, size, bold]}:
            letters = lettering(text, fonts[bold])
            return Path(np.asarray(letters.vertices) * (size, -size) + at, letters.codes)
    raise ValueError(f"unknown form {form}")


def main(drawings: str, folder: str, fonts: list[str]) -> None:
    with open(drawings, encoding="utf-8") as lines:
        frames = [json.loads(line) for line in lines]
    width, height = frames[0]["size"]
    inches = (width / POINTS_PER_INCH, height / POINTS_PER_INCH)
    figure = Figure(inches, dpi=POINTS_PER_INCH, facecolor=rgba(frames[0]["background"]))
    canvas = FigureCanvasAgg(figure)
    downward = Affine2D().scale(1, -1).translate(0, height)
    collection = PathCollection([], transform=downward, capstyle="round", joinstyle="round")
    figure.add_artist(collection)
    paths: dict[str, Path] = {}
    for number, frame in enumerate(frames):
        items: list[Item] = frame["figures"]
        keys = [str(item["form"]) for item in items]
        for key, item in zip(keys, items):
            if key not in paths:
                paths[key] = outline(item["form"], fonts)
        collection.set_paths([paths[key] for key in keys])
        collection.set_facecolor([rgba(item["fill"]) for item in items])
        collection.set_edgecolor([rgba(item["pen"][0] if item["pen"] else None) for item in items])
        collection.set_linewidth([item["pen"][1] if item["pen"] else 0 for item in items])
        canvas.draw()
        picture = Image.frombuffer("RGBA", (width, height), canvas.buffer_rgba()).convert("RGB")
        picture.save(f"{folder}/{number:04}.png", compress_level=1)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
