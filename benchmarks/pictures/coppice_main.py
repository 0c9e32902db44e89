"""Coppice's side of the picture workloads."""

from typing import Any

import numpy as np

import coppice
import stages
import timing
from coppice_scenes import Shot, shot_of
from effects import EFFECTS
from timing import Pictures
from untuned import UNTUNED

OWN_SCENES = UNTUNED | EFFECTS


def draw(renderer: coppice.Renderer, shot: Shot, step: int) -> Pictures:
    if shot.move:
        shot.move(step)
    options: dict[str, Any] = {"size": shot.size, "color": True, "depth": True, "ids": True}
    options |= shot.options
    if len(shot.views) > 1:
        many = renderer.render_many(shot.scene, shot.views, **options)
        return Pictures(many.color if options["color"] else None, many.depth, many.ids)
    one = renderer.render(shot.scene, shot.views[0], **options)
    return Pictures(one.color[None] if options["color"] else None, one.depth[None], one.ids[None])


def main() -> None:
    parser = timing.parser_for(__doc__, [*stages.WORKLOADS, *OWN_SCENES])
    parser.add_argument("--device", default="cpu", help="cpu (the default), opengl, gpu or gpu:N")
    parser.add_argument("--threads", type=int, default=timing.THREADS)
    options = parser.parse_args()
    coppice.set_thread_count(options.threads)
    if options.workload in OWN_SCENES:
        shot = OWN_SCENES[options.workload]()
    else:
        shot = shot_of(*stages.stage_and_setting(options.workload))
    renderer = coppice.Renderer(device=options.device)
    value, pictures = timing.time_steps(lambda step: draw(renderer, shot, step), options.steps)

    if options.workload in OWN_SCENES:
        # Not all of these have triangles, but both sides should give the same colors.
        figures = {"count": int(np.count_nonzero(pictures.depth)),
                   "color_check": float(np.asarray(pictures.color)[..., :3].mean())}
    else:
        figures = {"count": shot.scene.root.contents()["triangles"]}
    timing.report(options, pictures, value=value, ids_check=timing.id_edges(pictures), **figures)


if __name__ == "__main__":
    main()
