"""Compares the MJCF reader with MuJoCo: on generated models, and on those that packages ship."""

import importlib.util
import os
import re
import warnings
from pathlib import Path

import numpy as np
import pybullet_data
import pytest
from random_mjcf import RandomModel

import coppice

os.environ.setdefault("MUJOCO_GL", "egl")
mujoco = importlib.import_module("mujoco")  # It reads that variable.

mujoco.set_mju_user_warning(lambda text: None)  # It would write a log into the current folder.

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
GEOM = mujoco.mjtGeom
SHIPPED = [
    *sorted(Path(mujoco.__file__).parent.glob("testdata/model.xml")),
    *sorted(Path(importlib.util.find_spec("gymnasium").origin).parent.glob("envs/mujoco/*/*.xml")),
    *sorted(Path(pybullet_data.getDataPath()).glob("mjcf/*.xml")),
]


def load(file):
    scene = coppice.Scene(up_axis="z")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", coppice.CoppiceWarning)
        return scene, coppice.Robot(scene.add(coppice.load(file).root))


def poses(positions, rotations):
    matrices = np.tile(np.eye(4), (len(positions), 1, 1))
    matrices[:, :3, 3] = positions
    matrices[:, :3, :3] = rotations.reshape(-1, 3, 3)
    return matrices


def at_random(model, seed):
    data = mujoco.MjData(model)
    data.qpos[:] = np.random.default_rng(seed).uniform(-2, 2, model.nq)
    mujoco.mj_normalizeQuat(model, data.qpos)
    mujoco.mj_kinematics(model, data)
    mujoco.mj_comPos(model, data)
    mujoco.mj_camlight(model, data)
    return data


def geom_bounds(model, data, geom):
    """By each shape's support function."""
    kind, size = model.geom_type[geom], model.geom_size[geom]
    axes, center = data.geom_xmat[geom].reshape(3, 3), data.geom_xpos[geom]
    if kind == GEOM.mjGEOM_MESH:
        mesh = model.mesh(model.geom_dataid[geom])
        points = model.mesh_vert[mesh.vertadr[0]:][:mesh.vertnum[0]] @ axes.T + center
        return np.array([points.min(axis=0), points.max(axis=0)])
    along = abs(axes[:, 2])
    reach = {
        GEOM.mjGEOM_SPHERE: size[0],
        GEOM.mjGEOM_CAPSULE: size[0] + size[1] * along,
        GEOM.mjGEOM_CYLINDER: size[0] * np.linalg.norm(axes[:, :2], axis=1) + size[1] * along,
        GEOM.mjGEOM_ELLIPSOID: np.linalg.norm(axes * size, axis=1),
        GEOM.mjGEOM_BOX: abs(axes) @ size,
        GEOM.mjGEOM_PLANE: abs(axes[:, :2]) @ size[:2],
    }[GEOM(kind)]
    return np.array([center - reach, center + reach])


def expect_same_robot(file):
    model = mujoco.MjModel.from_xml_path(str(file))
    scene, robot = load(file)
    assert list(robot.links) == [model.body(at).name or f"body {at}" for at in range(model.nbody)]
    assert list(robot.joints) == [model.joint(at).name or f"joint {at}" for at in range(model.njnt)]
    rest = mujoco.MjData(model)
    mujoco.mj_kinematics(model, rest)
    np.testing.assert_allclose(robot.link_poses(), poses(rest.xpos, rest.xmat), atol=1e-9)
    np.testing.assert_allclose(abs(robot.joint_values()), abs(model.qpos0), atol=1e-9)

    data = at_random(model, 1)
    robot.set_joint_values(data.qpos)
    np.testing.assert_allclose(robot.link_poses(), poses(data.xpos, data.xmat), atol=1e-9)
    np.testing.assert_allclose(robot.joint_values(), data.qpos, atol=1e-9)

    data = at_random(model, 2)
    robot.set_link_poses(data.xpos, data.xquat, scalar_first=True)
    np.testing.assert_allclose(robot.link_poses(), poses(data.xpos, data.xmat), atol=1e-9)
    for at in range(model.ncam):
        if model.cam(at).name and model.cam_mode[at] in (0, 1, 3):  # Others go by centres of mass.
            camera = scene.root.find(model.cam(at).name, type=coppice.Camera)
            want = poses(data.cam_xpos, data.cam_xmat)[at]
            np.testing.assert_allclose(camera.world_transform(), want, atol=1e-8)
    for at in range(model.ngeom):
        if model.geom(at).name and model.geom_type[at] != GEOM.mjGEOM_HFIELD:
            [node] = [found for found in scene.root.find_all(model.geom(at).name)
                      if type(found) is coppice.Transform and found.parents[0].name != "sites"]
            assert node.parents[0].visible == (model.geom_group[at] < 3)
            np.testing.assert_allclose(node.world_bounds(tight=True), geom_bounds(model, data, at),
                                       atol=1e-5 + 0.005 * model.geom_size[at].max(),
                                       err_msg=model.geom(at).name)
    for at in range(model.nkey):
        if model.key(at).name:
            robot.set_keyframe(model.key(at).name)
            np.testing.assert_allclose(robot.joint_values(), model.key_qpos[at], atol=1e-5)


@pytest.mark.parametrize("seed", range(60))
def test_a_generated_model(seed, tmp_path):
    (tmp_path / "part.xml").write_text(RandomModel(1000 + seed).text())
    (tmp_path / "model.xml").write_text(RandomModel(seed, "part.xml").text())
    expect_same_robot(tmp_path / "model.xml")


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_a_shipped_model(file, tmp_path):
    """PyBullet's are from an older MuJoCo. They are mended for it, where no pose depends on it."""
    load(file)
    text = re.sub(r'coordinate="global"|material="(geom|MatPlane)"', "", file.read_text())
    (tmp_path / file.name).write_text(text)
    try:
        mujoco.MjModel.from_xml_path(str(tmp_path / file.name))
    except ValueError as refusal:
        assert "pybullet" in str(file)
        pytest.skip(f"MuJoCo refuses it: {refusal}")
    expect_same_robot(tmp_path / file.name)


def test_the_packages_still_ship_models():
    assert len(SHIPPED) > 30


def test_a_frame_scales_its_contents(tmp_path):
    (tmp_path / "model.xml").write_text("""<mujoco>
      <asset><mesh name="m" vertex="0 0 0 1 0 0 0 1 0 0 0 1"/></asset>
      <worldbody><frame pos="1 2 3" euler="10 20 30" scale="2 3 4" scaling="geometry">
        <body pos="1 1 1" euler="0 0 90"><joint type="slide" axis="1 0 0" ref="0.5" pos="0 1 0"/>
          <geom name="box" type="box" size="0.1 0.2 0.3" pos="1 0 1"/>
          <frame scale="0.5"><geom name="mesh" type="mesh" mesh="m" pos="0 2 0"/></frame>
      </body></frame></worldbody></mujoco>""")
    expect_same_robot(tmp_path / "model.xml")


def one_geom(folder, assets, geom):
    file = folder / "model.xml"
    file.write_text(f"""<mujoco><asset>{assets}</asset><worldbody><geom name="g" {geom}/>
      </worldbody></mujoco>""")
    return file


@pytest.mark.parametrize("kind, params", [
    ("sphere", "2"), ("cone", "5 0.4"), ("cone", "3 0"), ("supersphere", "9 0.5 1.5"),
    ("supertorus", "7 0.3 0.6 1.4")])
def test_a_built_in_mesh(kind, params, tmp_path):
    expect_same_robot(one_geom(tmp_path, f'<mesh name="m" builtin="{kind}" params="{params}"/>',
                               'type="mesh" mesh="m" euler="20 30 40"'))


@pytest.mark.parametrize("kind", ["2d", "cube"])
@pytest.mark.parametrize("pattern", ["flat", "checker", "gradient"])
@pytest.mark.parametrize("mark, width", [("none", 9), ("edge", 8), ("cross", 8), ("cross", 9)])
def test_a_built_in_texture(kind, pattern, mark, width, tmp_path):
    file = one_geom(tmp_path, f"""<material name="m" texture="t"/>
      <texture name="t" type="{kind}" builtin="{pattern}" mark="{mark}" width="{width}" height="7"
        rgb1="0.9 0.1 0.3" rgb2="0.2 0.7 0" markrgb="0 0 1"/>""", 'size="1" material="m"')
    pixels = load(file)[0].root.find(type=coppice.Shape).material.texture().pixels
    want = mujoco.MjModel.from_xml_path(str(file)).tex_data.reshape(pixels.shape)
    np.testing.assert_allclose(pixels.astype(int), want, atol=1)


@pytest.mark.parametrize("size, uniform", [("0 0", "true"), ("3 2", "true"), ("3 2", "false")])
def test_a_floor_is_tiled_as_mujoco_draws_it(size, uniform, tmp_path):
    file = tmp_path / "model.xml"
    file.write_text(f"""<mujoco><statistic extent="2"/><asset>
      <texture name="t" type="2d" builtin="checker" width="64" height="64"
               rgb1="1 0 0" rgb2="0 0 1"/>
      <material name="m" texture="t" texrepeat="1.3 2.2" texuniform="{uniform}"/></asset>
      <worldbody><camera pos="0.2 0.1 4"/><geom type="plane" size="{size} 1" material="m"/>
      </worldbody></mujoco>""")
    model = mujoco.MjModel.from_xml_path(str(file))
    with mujoco.Renderer(model, 96, 96) as renderer:
        renderer.update_scene(at_random(model, 0), 0)
        want = renderer.render()
    scene = load(file)[0]
    view = coppice.View.from_camera(scene.root.find(type=coppice.Camera))
    got = coppice.render(scene, view, size=(96, 96), shading="base-color").color
    assert ((got[..., 0] > got[..., 2]) == (want[..., 0] > want[..., 2])).mean() > 0.95


def test_a_height_field_is_where_mujocos_rays_meet_it(tmp_path):
    random = np.random.default_rng(3)
    elevation = " ".join(map(str, random.uniform(2, 5, 20)))
    file = one_geom(tmp_path, f"""<hfield name="h" nrow="4" ncol="5" size="2 1 0.5 0.25"
      elevation="{elevation}"/>""", 'type="hfield" hfield="h"')
    model = mujoco.MjModel.from_xml_path(str(file))
    data = at_random(model, 0)
    scene = load(file)[0]
    for eye in random.normal(size=(200, 3)) * 5:
        way = random.uniform(-1, 1, 3) * [2, 1, 0.2] - eye
        way /= np.linalg.norm(way)
        if (abs(eye) > [2, 1, 0.5]).any():
            hit = scene.pick(eye, way)
            assert (hit.distance if hit else -1) == pytest.approx(
                mujoco.mj_rayHfield(model, data, 0, eye, way), abs=1e-4)


def test_the_examples_depth_is_mujocos():
    spec = importlib.util.spec_from_file_location("example", EXAMPLES / "mujoco_cameras.py")
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    file = EXAMPLES / "mujoco_scene.xml"
    model = mujoco.MjModel.from_xml_path(str(file))
    model.vis.quality.offsamples = 0
    names = [camera.name for camera in load(file)[0].root.find_all(type=coppice.Camera)]
    with mujoco.Renderer(model, 240, 320) as renderer:
        renderer.enable_depth_rendering()
        for data, pictures in example.film(file, frames=8):
            mujoco.mj_forward(model, data)
            assert len(pictures.depth) == model.ncam == 3
            for name, depth in zip(names, pictures.depth):
                renderer.update_scene(data, name)
                want = renderer.render()
                near = want < 10  # Farther off, each ends the floor in its own place.
                wrong = abs(depth - want)[near] > 0.005 * want[near]
                assert near.mean() > 0.2 and wrong.mean() < 0.005, (name, data.time)
