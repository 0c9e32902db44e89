"""Steps a MuJoCo simulation, and draws its cameras with Coppice.

usage: mujoco_cameras.py [MODEL.xml]
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import mujoco

import coppice


def film(file: Path, frames: int) -> Iterator[tuple[mujoco.MjData, coppice.Pictures]]:
    """Gives the simulation and the pictures of all its cameras, every 0.1 s."""
    model = mujoco.MjModel.from_xml_path(str(file))
    data = mujoco.MjData(model)

    scene = coppice.Scene(up_axis="z")
    robot = coppice.Robot(scene.add(coppice.load(file).root))
    cameras = scene.root.find_all(type=coppice.Camera)
    renderer = coppice.Renderer()

    for _ in range(frames):
        mujoco.mj_step(model, data, nstep=round(0.1 / model.opt.timestep))
        robot.set_joint_values(data.qpos)
        views = [coppice.View.from_camera(camera) for camera in cameras]
        yield data, renderer.render_many(scene, views, size=(320, 240), depth=True)


if __name__ == "__main__":
    usual = Path(__file__).with_name("mujoco_scene.xml")
    chosen = Path(sys.argv[1]) if len(sys.argv) > 1 else usual
    for frame, (_, pictures) in enumerate(film(chosen, frames=10)):
        for camera, color in enumerate(pictures.color):
            coppice.write_image(f"camera{camera}_{frame:02}.png", color)
