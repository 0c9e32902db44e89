"""Open3D's side of the depth workloads: a ray through each pixel, cast by Embree."""

from collections import defaultdict
from itertools import product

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


class Link:
    """Bodies that move as one, in a RaycastingScene of their own."""

    def __init__(self, bodies: list[Body], first_id: int) -> None:
        self.scene = open3d.t.geometry.RaycastingScene(nthreads=timing.THREADS)
        self.poses = np.asarray(bodies[0].poses, np.float32)
        self.first_id = first_id
        positions = [(body.mesh.positions + body.position).astype(np.float32) for body in bodies]
        for body, points in zip(bodies, positions):
            self.scene.add_triangles(Tensor(points), Tensor(body.mesh.triangles.astype(np.uint32)))
        points = np.vstack(positions)
        self.corners = np.array(list(product(*zip(points.min(axis=0), points.max(axis=0)), [1])))

    def cast(self, rays: Array) -> dict[str, Array]:
        hits = self.scene.cast_rays(Tensor.from_numpy(rays), nthreads=timing.THREADS)
        return {name: values.numpy() for name, values in hits.items()}


class Caster:
    """A RaycastingScene cannot move a mesh, and building a new one takes longer than the rays do.

    So each link keeps its own, and gets the rays that may meet it, moved into its frame.
    """

    def __init__(self, stage: Stage, bodies: list[Body]) -> None:
        self.size = stage.size
        self.rays = rays_of(stage)
        self.camera_from_world = np.linalg.inv(stage.cameras)
        self.still = Link([body for body in bodies if body.poses is None], 0)
        by_motion = defaultdict(list)
        for body in bodies:
            if body.poses is not None:
                by_motion[(body.poses.round(6) + 0.0).tobytes()].append(body)
        self.links = [Link(rigid, (index + 1) * len(bodies))
                      for index, rigid in enumerate(by_motion.values())]

    def pixels_around(self, corners: Array) -> Array:
        """The flat indices of the rectangle that holds these points, in each picture."""
        x, y, z, _ = np.moveaxis(self.camera_from_world @ corners.T, 1, 0)
        scale = self.size[1] / (2 * np.tan(stages.FIELD_OF_VIEW / 2) * np.maximum(-z, 1e-6))
        spans = []
        for offsets, count in zip((x * scale, -y * scale), self.size):
            centers = np.arange(count) - (count - 1) / 2
            least, most = offsets.min(axis=1)[:, None], offsets.max(axis=1)[:, None]
            spans.append((least <= centers) & (centers <= most))
        return np.flatnonzero(spans[1][:, :, None] & spans[0][:, None, :])

    def cast_at(self, link: Link, step: int) -> tuple[Array, dict[str, Array]]:
        """The flat indices of the rays that may meet a link, and their hits on it."""
        pose = link.poses[step]
        pixels = self.pixels_around(link.corners @ pose.T)
        rays = self.rays.reshape(-1, 2, 3).take(pixels, axis=0)
        rays[:, 0] -= pose[:3, 3]
        return pixels, link.cast((rays.reshape(-1, 3) @ pose[:3, :3]).reshape(-1, 6))

    def draw(self, step: int) -> tuple[Array, Array]:
        still = self.still.cast(self.rays)
        depth, ids = still["t_hit"], still["geometry_ids"]
        for link in self.links:
            pixels, hits = self.cast_at(link, step)
            nearer = hits["t_hit"] < depth.take(pixels)
            depth.put(pixels[nearer], hits["t_hit"][nearer])
            ids.put(pixels[nearer], hits["geometry_ids"][nearer] + link.first_id)
        return depth, ids


def main() -> None:
    workloads = [name for name in stages.WORKLOADS if name.endswith("-depth")]
    options = timing.parser_for(__doc__, workloads).parse_args()
    stage, _ = stages.stage_and_setting(options.workload)
    bodies = bodies_of(stage, options.steps)
    caster = Caster(stage, bodies)
    value, (depth, ids) = timing.time_steps(caster.draw, options.steps)
    pictures = timing.Pictures(None, np.where(np.isfinite(depth), depth, 0), ids)
    timing.report(options, pictures, value=value, ids_check=timing.id_edges(pictures),
                  count=sum(len(body.mesh.triangles) for body in bodies))


if __name__ == "__main__":
    main()
