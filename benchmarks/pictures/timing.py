"""What every side shares: its options, the timing of its steps, and its report."""

import argparse
import json
import math
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from PIL import Image

from shapes import Array

THREADS = 2
WARM_UP_STEPS = 3

Result = TypeVar("Result")


@dataclass(frozen=True)
class Pictures:
    """One step's pictures, as (camera, row, column). Depth is in meters, and 0 for no surface."""
    color: Array | None
    depth: Array
    ids: Array


def parser_for(description: str | None, workloads: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("workload", choices=workloads)
    parser.add_argument("--steps", type=int, default=20,
                        help=f"how many to time, after {WARM_UP_STEPS} that warm up")
    parser.add_argument("--save", metavar="FILE.png", help="save the last step's pictures")
    parser.add_argument("--save-depth", metavar="FILE.npy", help="save the last step's depths")
    return parser


def time_steps(step: Callable[[int], Result], count: int) -> tuple[float, Result]:
    """The median milliseconds of a step, and what the last one gave."""
    times = []
    for index in range(WARM_UP_STEPS + count):
        start = time.perf_counter()
        result = step(index)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[WARM_UP_STEPS:]), result


def save(pictures: Pictures, file: str) -> None:
    """The cameras' pictures as tiles of one image. With no color, it shows the depth."""
    if pictures.color is None:
        tiles = (255 * pictures.depth / pictures.depth.max()).astype(np.uint8)
    else:
        tiles = pictures.color[..., :3]
    rows = np.split(tiles, math.isqrt(len(tiles)))
    Image.fromarray(np.vstack([np.hstack(list(row)) for row in rows])).save(file)


def id_edges(pictures: Pictures) -> int:
    """How many pixels have another id than the next, which is the same for any numbering."""
    return int(np.count_nonzero(pictures.ids[..., 1:] != pictures.ids[..., :-1]))


def report(options: argparse.Namespace, pictures: Pictures, **figures: float) -> None:
    if options.save:
        save(pictures, options.save)
    if options.save_depth:
        np.save(options.save_depth, pictures.depth)
    print(json.dumps(figures))
