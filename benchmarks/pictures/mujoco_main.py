"""MuJoCo's side of the picture workloads: mjr_render, with the cameras as tiles of one buffer."""

import math
from typing import Any

import mujoco
import mujoco.egl
import numpy as np

import stages
import timing
from mujoco_model import model_of, quaternion_of
from peer_bodies import bodies_of
from shapes import Array
from stages import Body, Stage

Flag = mujoco.mjtRndFlag


class Painter:
    """Ids need a pass of their own, which gives the depth too."""

    def __init__(self, stage: Stage, bodies: list[Body], setting: str) -> None:
        self.model = model_of(stage, bodies, shadows=setting == "full")
        self.data = mujoco.MjData(self.model)
        motions = [body.poses for body in bodies if body.poses is not None]
        self.translations = np.array([poses[:, :3, 3] for poses in motions])
        self.rotations = np.array([[quaternion_of(pose) for pose in poses] for poses in motions])

        self.width, self.height = stage.size
        self.across = math.isqrt(len(stage.cameras))
        self.buffer = mujoco.MjrRect(0, 0, self.across * self.width, self.across * self.height)
        self.model.vis.global_.offwidth = self.buffer.width
        self.model.vis.global_.offheight = self.buffer.height
        self.gl = mujoco.egl.GLContext(self.buffer.width, self.buffer.height)
        self.gl.make_current()
        # Ids and depth are quicker in a buffer with one sample.
        self.id_context = self.context_with(samples=0)
        self.color_context = self.context_with(samples=4) if setting == "full" else self.id_context
        self.setting = setting

        self.camera = mujoco.MjvCamera()
        self.camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        self.camera.fixedcamid = 0
        self.scene = mujoco.MjvScene(self.model, maxgeom=len(bodies))
        for flag in (Flag.mjRND_REFLECTION, Flag.mjRND_SKYBOX, Flag.mjRND_HAZE):
            self.scene.flags[flag] = False
        self.update_scene()

    def context_with(self, *, samples: int) -> Any:
        self.model.vis.quality.offsamples = samples
        context = mujoco.MjrContext(self.model, mujoco.mjtFontScale.mjFONTSCALE_100)
        context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR
        return context

    def update_scene(self) -> None:
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)
        mujoco.mjv_updateScene(self.model, self.data, mujoco.MjvOption(), None, self.camera,
                               mujoco.mjtCatBit.mjCAT_ALL, self.scene)

    def render(self, context: Any, depth: Array | None) -> Array:
        """The colors of all the cameras, or their ids if `depth` is there to be filled."""
        for flag in (Flag.mjRND_SEGMENT, Flag.mjRND_IDCOLOR):
            self.scene.flags[flag] = depth is not None
        self.scene.flags[Flag.mjRND_SHADOW] = depth is None and self.setting == "full"
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, context)
        for index, (row, column) in enumerate(np.ndindex(self.across, self.across)):
            self.camera.fixedcamid = index
            mujoco.mjv_updateCamera(self.model, self.data, self.camera, self.scene)
            tile = mujoco.MjrRect(column * self.width, row * self.height, self.width, self.height)
            mujoco.mjr_render(tile, self.scene, context)
        # A spare byte lets each pixel be read as a 32-bit word.
        pixels = np.empty(3 * self.buffer.height * self.buffer.width + 1, np.uint8)
        mujoco.mjr_readPixels(pixels[:-1], depth, self.buffer, context)
        return pixels

    def split(self, pixels: Array, *channels: int) -> Array:
        tiles = pixels.reshape(self.across, self.height, self.across, self.width, *channels)
        return tiles[:, ::-1].swapaxes(1, 2).reshape(-1, self.height, self.width, *channels)

    def to_meters(self, depth: Array) -> None:
        """In place, from reversed Z. The background ends at the far plane."""
        near, far = self.scene.camera[0].frustum_near, self.scene.camera[0].frustum_far
        depth += near / (far - near)
        np.divide(near * far / (far - near), depth, out=depth)

    def draw(self, step: int) -> tuple[Array | None, Array, Array]:
        if self.model.nmocap:
            self.data.mocap_pos = self.translations[:, step]
            self.data.mocap_quat = self.rotations[:, step]
            self.update_scene()
        color = None
        if self.setting != "depth":
            color = self.split(self.render(self.color_context, None)[:-1], 3)
        depth = np.empty(self.buffer.height * self.buffer.width, np.float32)
        words: Array = np.ndarray(depth.shape, "<u4", self.render(self.id_context, depth), 0, (3,))
        self.to_meters(depth)
        return color, self.split(depth), self.split(words & 0xFFFFFF)


def main() -> None:
    options = timing.parser_for(__doc__, stages.WORKLOADS).parse_args()
    stage, setting = stages.stage_and_setting(options.workload)
    painter = Painter(stage, bodies_of(stage, options.steps), setting)
    value, (color, depth, ids) = timing.time_steps(painter.draw, options.steps)
    pictures = timing.Pictures(color, np.where(ids, depth, 0), ids)
    timing.report(options, pictures, value=value, ids_check=timing.id_edges(pictures),
                  count=painter.model.nmeshface)


if __name__ == "__main__":
    main()
