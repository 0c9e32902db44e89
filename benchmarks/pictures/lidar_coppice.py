"""Coppice's side of the `lidar` workload."""

import numpy as np

import coppice
import lidar_beams
import stages
import timing
from coppice_scenes import shot_of
from shapes import Array


def main() -> None:
    options = timing.parser_for(__doc__, ["lidar"]).parse_args()
    coppice.set_thread_count(timing.THREADS)
    stage = stages.arm()
    shot = shot_of(stage, "depth")
    lidar = shot.scene.add(coppice.Lidar(
        rows=lidar_beams.ROWS, columns=lidar_beams.COLUMNS,
        vertical_range=lidar_beams.VERTICAL_RANGE, horizontal_range=lidar_beams.HORIZONTAL_RANGE))
    lidar.set_pose(lidar_beams.pose_on(stage))

    def step(index: int) -> tuple[Array, ...]:
        assert shot.move
        shot.move(index)
        scan = lidar.scan()
        return scan.ranges, scan.ids, scan.points, scan.normals

    value, (ranges, ids, *_) = timing.time_steps(step, options.steps)
    pictures = timing.Pictures(None, np.where(np.isfinite(ranges), ranges, 0)[None], ids[None])
    timing.report(options, pictures, value=value, ids_check=timing.id_edges(pictures),
                  count=shot.scene.root.contents()["triangles"])


if __name__ == "__main__":
    main()
