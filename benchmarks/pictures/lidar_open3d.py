"""Open3D's side of the `lidar` workload."""

import numpy as np

import stages
import timing
from lidar_beams import AZIMUTHS, COLUMNS, ELEVATIONS, ROWS, pose_on
from open3d_main import Caster, report_steps
from peer_bodies import bodies_of
from shapes import Array
from stages import Body, Stage


class LidarCaster(Caster):
    def __init__(self, stage: Stage, bodies: list[Body]) -> None:
        super().__init__(stage, bodies)
        pose = pose_on(stage)
        self.lidar_from_world = np.linalg.inv(pose)
        azimuth, elevation = np.meshgrid(AZIMUTHS, ELEVATIONS)
        beams = np.stack([np.cos(elevation) * np.cos(azimuth), np.cos(elevation) * np.sin(azimuth),
                          np.sin(elevation)], axis=-1)
        self.rays = np.empty((1, ROWS, COLUMNS, 6), np.float32)
        self.rays[..., :3] = pose[:3, 3]
        self.rays[..., 3:] = beams @ pose[:3, :3].T
        self.lefts = np.tan(AZIMUTHS)
        self.ups = beams[..., 2] / beams[..., 0]

    def pixels_around(self, corners: Array) -> Array:
        """The flat indices of the beams that pass through the rectangle that holds these points."""
        x, y, z, _ = self.lidar_from_world @ corners.T
        left, up = y / x, z / x
        columns = np.flatnonzero((left.min() <= self.lefts) & (self.lefts <= left.max()))
        ups = self.ups[:, columns]
        row, column = np.nonzero((up.min() <= ups) & (ups <= up.max()))
        beams: Array = row * COLUMNS + columns[column]
        return beams


def main() -> None:
    options = timing.parser_for(__doc__, ["lidar"]).parse_args()
    stage = stages.arm()
    bodies = bodies_of(stage, options.steps)
    report_steps(options, LidarCaster(stage, bodies), bodies)


if __name__ == "__main__":
    main()
