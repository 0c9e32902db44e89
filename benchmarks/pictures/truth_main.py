"""Times a picture with its labels, its flow or a distorted lens, or with none of them."""

from collections.abc import Callable
from typing import Any

import coppice
import stages
import timing
from coppice_scenes import Shot, shot_of
from untuned import UNTUNED

# The focal length, as a share of the picture's width, and the rest of the lens.
LENSES: dict[str, tuple[float, dict[str, Any]]] = {
    "distortion": (0.72, {"distortion": [-0.28, 0.074, 0.0002, 0.00002]}),
    "fisheye": (0.3, {"distortion": [-0.007, 0.043, -0.041, 0.008], "model": "fisheye"}),
}
EXTRAS = ("none", "labels", "flow", "panorama", *LENSES)


def lens_of(shot: Shot, extra: str) -> dict[str, Any]:
    width, height = shot.size
    if extra == "panorama":
        return {"intrinsics": coppice.Intrinsics.panorama(shot.size)}
    if extra not in LENSES:
        return {"field_of_view": shot.views[0].field_of_view}
    share, rest = LENSES[extra]
    return {"intrinsics": coppice.Intrinsics(share * width, share * width, (width - 1) / 2,
                                             (height - 1) / 2, shot.size, **rest)}


def give_classes(scene: coppice.Scene) -> None:
    """Each child of the root is an object, and so is each link of a robot."""
    nodes = [*scene.root.children, *scene.root.find_all(type=coppice.RobotLink)]
    for index, node in enumerate(nodes):
        node.class_id = 1 + index % 10


def step_function(shot: Shot, extra: str) -> Callable[[int], coppice.Picture]:
    renderer = coppice.Renderer(device="cpu")
    lens = lens_of(shot, extra)
    last: list[coppice.Picture] = []

    def step(index: int) -> coppice.Picture:
        if shot.move:
            shot.move(index)
        # The camera moves too, so that every pixel has flow.
        pose = shot.views[0].pose.copy()
        pose[:3, 3] += 0.002 * index * pose[:3, 0]
        view = coppice.View(pose, **lens)
        picture = renderer.render(shot.scene, view, size=shot.size, depth=True, ids=True,
                                  labels=extra == "labels", motion=extra == "flow", **shot.options)
        if extra == "labels":
            assert picture.labels.objects
        if extra == "flow" and last:
            assert coppice.optical_flow(last[0], picture).vectors.size
        last[:] = [picture]
        return picture

    return step


def main() -> None:
    parser = timing.parser_for(__doc__, [*stages.WORKLOADS, *UNTUNED])
    parser.add_argument("extra", choices=EXTRAS)
    options = parser.parse_args()
    coppice.set_thread_count(timing.THREADS)
    if options.workload in UNTUNED:
        shot = UNTUNED[options.workload]()
    else:
        shot = shot_of(*stages.stage_and_setting(options.workload))
    give_classes(shot.scene)
    value, picture = timing.time_steps(step_function(shot, options.extra), options.steps)
    pictures = timing.Pictures(None, picture.depth[None], picture.ids[None])
    timing.report(options, pictures, value=value, count=shot.scene.root.contents()["triangles"])


if __name__ == "__main__":
    main()
