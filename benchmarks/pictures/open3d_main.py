"""Open3D's side of the depth workloads: a ray through each pixel, cast by Embree."""

import numpy as np
import open3d

import stages
import timing
from peer_bodies import bodies_of
from shapes import Array
from stages import Body, Stage

Tensor = open3d.core.Tensor


def rays_of(stage: Stage) -> Array:
    """Each advances by 1 along its camera's axis, so the distance to a hit is its depth."""
    width, height = stage.size
    pixel = 2 * np.tan(stages.FIELD_OF_VIEW / 2) / height
    x, y = np.meshgrid(np.arange(width) - (width - 1) / 2, (height - 1) / 2 - np.arange(height))
    directions = np.stack([x * pixel, y * pixel, -np.ones_like(x)], axis=-1)
    rays = np.empty((len(stage.cameras), height, width, 6), np.float32)
    for camera_rays, pose in zip(rays, stage.cameras):
        camera_rays[..., :3] = pose[:3, 3]
        camera_rays[..., 3:] = directions @ pose[:3, :3].T
    return rays


class Caster:
    def __init__(self, stage: Stage, bodies: list[Body]) -> None:
        self.rays = Tensor(rays_of(stage))
        self.positions = [(body.mesh.positions + body.position).astype(np.float32)
                          for body in bodies]
        self.triangles = [Tensor(body.mesh.triangles.astype(np.uint32)) for body in bodies]
        self.poses = [None if body.poses is None else body.poses.astype(np.float32)
                      for body in bodies]
        self.moves = stage.has_arm
        self.build(0)

    def build(self, step: int) -> None:
        """A RaycastingScene cannot move a mesh, so each new pose needs a new one."""
        self.scene = open3d.t.geometry.RaycastingScene(nthreads=timing.THREADS)
        for positions, triangles, poses in zip(self.positions, self.triangles, self.poses):
            if poses is not None:
                positions = positions @ poses[step, :3, :3].T + poses[step, :3, 3]
            self.scene.add_triangles(Tensor.from_numpy(positions), triangles)

    def draw(self, step: int) -> tuple[Array, Array]:
        if self.moves:
            self.build(step)
        hits = self.scene.cast_rays(self.rays, nthreads=timing.THREADS)
        return hits["t_hit"].numpy(), hits["geometry_ids"].numpy()


def main() -> None:
    workloads = [name for name in stages.WORKLOADS if name.endswith("-depth")]
    options = timing.parser_for(__doc__, workloads).parse_args()
    stage, _ = stages.stage_and_setting(options.workload)
    caster = Caster(stage, bodies_of(stage, options.steps))
    value, (depth, ids) = timing.time_steps(caster.draw, options.steps)
    pictures = timing.Pictures(None, np.where(np.isfinite(depth), depth, 0), ids)
    timing.report(options, pictures, value=value, ids_check=timing.id_edges(pictures),
                  count=sum(len(triangles) for triangles in caster.triangles))


if __name__ == "__main__":
    main()
