"""Coppice's side of the `lidar` workload."""

import coppice
import lidar_beams
import stages
import timing
from coppice_scenes import shot_of


def main() -> None:
    options = timing.parser_for(__doc__, ["lidar"]).parse_args()
    coppice.set_thread_count(timing.THREADS)
    stage = stages.arm()
    shot = shot_of(stage, "depth")
    lidar = shot.scene.add(coppice.Lidar(
        rows=lidar_beams.ROWS, columns=lidar_beams.COLUMNS,
        vertical_range=lidar_beams.VERTICAL_RANGE, horizontal_range=lidar_beams.HORIZONTAL_RANGE))
    lidar.set_pose(lidar_beams.pose_on(stage))

    def step(index: int) -> lidar_beams.Scan:
        assert shot.move
        shot.move(index)
        scan = lidar.scan()
        return lidar_beams.Scan(scan.ranges, scan.ids, scan.points, scan.local_points, scan.normals)

    value, last = timing.time_steps(step, options.steps)
    lidar_beams.report(options, last, value=value, count=shot.scene.root.contents()["triangles"])


if __name__ == "__main__":
    main()
