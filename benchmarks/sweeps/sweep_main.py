"""Makes 1,000 pictures of a tray of parts: by a sweep on two workers, or by a loop on one thread.

The time of a sweep includes the start and the end of its cluster.
"""

import argparse
import json
import tempfile
import time
import zlib
from pathlib import Path
from typing import Any

import numpy as np

import coppice

Tray = tuple[coppice.Scene, list[tuple[coppice.Transform, coppice.PbrMaterial]]]


def build() -> Tray:
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.plane_mesh((2, 2))))
    meshes = [coppice.box_mesh((0.08, 0.03, 0.05)), coppice.cylinder_mesh(0.02, 0.1),
              coppice.torus_mesh(0.035, 0.012), coppice.cone_mesh(0.03, 0.08)]
    parts = []
    for index in range(20):
        part, material = scene.add(coppice.Transform()), coppice.PbrMaterial()
        part.add(coppice.Shape(meshes[index % 4], material))
        part.class_id = 1 + index % 4
        parts.append((part, material))
    return scene, parts


def frame(tray: Tray, seed: int) -> coppice.View:
    random = np.random.default_rng(seed)
    for part, material in tray[1]:
        part.translation = random.uniform((-0.2, 0.05, -0.15), (0.2, 0.15, 0.15))
        part.set_rotation(random.uniform(0, np.pi), random.normal(size=3))
        material.color = random.random(3)
    return view_of(seed)


def view_of(seed: int) -> coppice.View:
    eye = np.random.default_rng(seed).uniform((-0.2, 0.6, 0.2), (0.2, 0.7, 0.3))
    return coppice.View(coppice.look_at(eye, (0, 0.05, 0)))


def frames(folder: Path, format_: str, count: int, loop: bool, options: dict[str, Any]) -> None:
    if not loop:
        coppice.batch.sweep_frames(build, frame, count, folder, format=format_, workers=2,
                                   progress=False, **options)
        return
    tray, renderer = build(), coppice.Renderer()
    with coppice.CocoWriter(folder) if format_ == "coco" else coppice.BopWriter(folder) as writer:
        for seed in range(count):
            writer.add(renderer.render(tray[0], frame(tray, seed), labels=True, **options))


def cameras(folder: Path, count: int, loop: bool, options: dict[str, Any]) -> None:
    tray = build()
    frame(tray, 0)
    views = [view_of(seed) for seed in range(count)]
    if not loop:
        coppice.batch.sweep_cameras(tray[0], views, folder, workers=2, progress=False, **options)
        return
    renderer = coppice.Renderer()
    for index, view in enumerate(views):
        picture = renderer.render(tray[0], view, **options)
        # `save` would wait for the disk, which the sweep does not.
        (folder / f"{index:04}.color.png").write_bytes(coppice._native._encode_png(picture.color))
        np.save(folder / f"{index:04}.depth.npy", picture.depth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=["sweep-coco", "sweep-bop", "sweep-cameras"])
    parser.add_argument("--loop", action="store_true")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--width", type=int, default=480)
    given = parser.parse_args()
    kind = given.workload.removeprefix("sweep-")
    options = {"size": (given.width, given.width * 3 // 4), "depth": True}
    coppice.set_thread_count(1 if given.loop else 2)  # A sweep shares them out.
    with tempfile.TemporaryDirectory() as name:
        folder, start = Path(name), time.perf_counter()
        if kind == "cameras":
            cameras(folder, given.count, given.loop, options)
        else:
            frames(folder, kind, given.count, given.loop, options)
        seconds = time.perf_counter() - start
        bookkeeping = "manifest.json", ".annotations.sha256"
        files = sorted(file for file in folder.rglob("*.*")
                       if file.is_file() and file.name not in bookkeeping)
        depths = [file for file in files if "depth" in str(file.relative_to(folder))]
        checksum = 0
        for file in depths:
            checksum = zlib.crc32(file.read_bytes(), checksum)
        print(json.dumps({"value": seconds, "count": len(files), "depth_check": checksum,
                          "bytes_check": sum(file.stat().st_size for file in files)}))


if __name__ == "__main__":
    main()
