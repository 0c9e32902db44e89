"""Compares the link poses of URDF robots with Pinocchio's, at random joint values."""

import re
import warnings
from pathlib import Path

import numpy as np
import pinocchio
import pybullet_data
import pytest
import xacro

import coppice

FOLDER = Path(pybullet_data.getDataPath())
SHIPPED = [file for file in sorted(FOLDER.rglob("*.urdf"))
           if "random_urdfs" not in file.parts and b"<link" in file.read_bytes()]


def load(file):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", coppice.CoppiceWarning)
        return coppice.Robot(coppice.load(file).root)


def our_values(kind, q):
    """Pinocchio keeps an endless angle as its cosine and sine, and a quaternion's w last."""
    if kind in ("continuous", "planar"):
        return [*q[:-2], np.arctan2(q[-1], q[-2])]
    return [*q[:3], q[6], *q[3:6]] if kind == "floating" else q


def expect_same_poses(robot, text):
    model = pinocchio.buildModelFromXML(text)
    data = model.createData()
    q = pinocchio.normalize(model, np.random.default_rng(1).uniform(-2, 2, model.nq))
    pinocchio.framesForwardKinematics(model, data, q)
    values = []
    for name, joint in robot.joints.items():
        if joint.kind != "fixed":
            theirs = model.joints[model.getJointId(name)]
            values.extend(our_values(joint.kind, q[theirs.idx_q:][:theirs.nq]))
    robot.set_joint_values(values)
    want = [data.oMf[model.getFrameId(name, pinocchio.BODY)].homogeneous for name in robot.links]
    np.testing.assert_allclose(robot.link_poses(), want, atol=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_a_generated_robot(seed, tmp_path):
    random = np.random.default_rng(seed)

    def vector():
        return " ".join(map(str, random.uniform(-3, 3, 3)))

    parts = ['<link name="l0"/>']
    for link in range(1, 25):
        kind = random.choice(["fixed", "revolute", "continuous", "prismatic", "planar", "floating"])
        axis = "0 0 1" if kind == "planar" else vector()  # Pinocchio knows no other plane.
        parts.append(f"""<link name="l{link}"/><joint name="j{link}" type="{kind}">
          <parent link="l{random.integers(link)}"/><child link="l{link}"/><axis xyz="{axis}"/>
          <origin xyz="{vector()}" rpy="{vector()}"/>
          <limit lower="-1" upper="1" effort="1" velocity="1"/></joint>""")
    text = f'<robot name="r">{"".join(random.permutation(parts))}</robot>'
    (tmp_path / "r.urdf").write_text(text)
    expect_same_poses(load(tmp_path / "r.urdf"), text)


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: str(file.relative_to(FOLDER)))
def test_one_of_pybullets_robots(file):
    """Pinocchio gets the kinematics alone, without the slips that it refuses."""
    robot = load(file)
    text = file.read_text("latin-1").rstrip("\0")
    if "$(optenv" in text:
        text = xacro.process_file(file).toxml()
    text = re.sub(r"(?s)<!--.*?-->|<(visual|collision|inertial)[ >].*?</\1>|<limit\b[^>]*/>",
                  "", text)
    text = re.sub(r"(<child\b)", r'<limit effort="1" velocity="1"/>\1', text)
    text = re.sub(r'(rpy="\S+ \S+ \S+) 0"', r'\1"', text).replace(",", " ")
    if 'type="spherical"' in text:
        pytest.skip("Pinocchio reads no spherical joints")
    expect_same_poses(robot, text)


def test_pybullet_still_ships_robots():
    assert len(SHIPPED) > 80
