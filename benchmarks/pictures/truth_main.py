"""Times a picture with its labels, its flow or a distorted lens, or with none of them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

import coppice
import stages
import timing
from coppice_scenes import Shot, shot_of
from untuned import UNTUNED

EXTRAS = ("none", "labels", "flow")


def give_classes(scene: coppice.Scene) -> None:
    """Each child of the root is an object, and so is each link of a robot."""
    nodes = [*scene.root.children, *scene.root.find_all(type=coppice.RobotLink)]
    for index, node in enumerate(nodes):
        node.class_id = 1 + index % 10


def step_function(shot: Shot, extra: str) -> Callable[[int], coppice.Picture]:
    renderer = coppice.Renderer(device="cpu")
    last: list[coppice.Picture] = []

    def step(index: int) -> coppice.Picture:
        if shot.move:
            shot.move(index)
        # The camera moves too, so that every pixel has flow.
        view = shot.views[0]
        pose = view.pose.copy()
        pose[:3, 3] += 0.002 * index * pose[:3, 0]
        view = coppice.View(pose, field_of_view=view.field_of_view, intrinsics=view.intrinsics)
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
