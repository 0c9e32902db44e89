"""Open3D's side of the `lidar` workload."""

import numpy as np

import stages
import timing
from lidar_beams import AZIMUTHS, COLUMNS, ELEVATIONS, ROWS, Scan, pose_on, report
from open3d_main import Caster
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
        self.rays = np.empty((ROWS * COLUMNS, 6), np.float32)
        self.rays[..., :3] = pose[:3, 3]
        self.rays[..., 3:] = beams.reshape(-1, 3) @ pose[:3, :3].T
        # By coordinate, which NumPy multiplies fastest.
        self.origin = pose[:3, 3:].astype(np.float32)
        self.directions = self.rays[:, 3:].T.copy()
        self.beams = beams.reshape(-1, 3).T.astype(np.float32, order="C")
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

    def scan(self, step: int) -> Scan:
        still = self.still.cast(self.rays)
        ranges, ids, normals = still["t_hit"], still["geometry_ids"], still["primitive_normals"]
        for link in self.links:
            beams, hits = self.cast_at(link, step)
            nearer = np.flatnonzero(hits["t_hit"] < ranges[beams])
            beams = beams[nearer]
            ranges[beams] = hits["t_hit"][nearer]
            ids[beams] = hits["geometry_ids"][nearer] + link.first_id
            normals[beams] = hits["primitive_normals"][nearer] @ link.poses[step][:3, :3].T
        points: Array = self.directions * ranges
        points += self.origin
        return Scan(ranges, ids, points.T, (self.beams * ranges).T, normals)


def main() -> None:
    options = timing.parser_for(__doc__, ["lidar"]).parse_args()
    stage = stages.arm()
    bodies = bodies_of(stage, options.steps)
    value, scan = timing.time_steps(LidarCaster(stage, bodies).scan, options.steps)
    report(options, scan, value=value, count=sum(len(body.mesh.triangles) for body in bodies))


if __name__ == "__main__":
    main()
