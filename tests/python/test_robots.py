import numpy as np
import pytest

import coppice


@pytest.fixture
def crane():
    """A free base, an arm of 2 m that turns about Z, and a hook that slides twice as far."""
    top = coppice.Joint("floating", name="free")
    base = top.add(coppice.RobotLink(name="base"))
    turn = base.add(coppice.Joint("revolute", axis=(0, 0, 1), lower=-2, upper=2, name="turn"))
    arm = turn.add(coppice.RobotLink(name="arm"))
    slide = arm.add(coppice.Joint("prismatic", translation=(2, 0, 0), axis=(0, 0, -1),
                                  mimics="turn", multiplier=2, name="slide"))
    for link in (base, arm, slide.add(coppice.RobotLink(name="hook"))):
        link.add(coppice.Shape(coppice.box_mesh()))
    return top


def test_a_robot_that_python_built_moves(crane):
    robot = coppice.Robot(crane)
    robot.set_joints({"turn": np.pi / 2, "free": (1, 0, 0, 1, 0, 0, 0)})
    np.testing.assert_allclose(robot.link_poses()[:, :3, 3],
                               [(1, 0, 0), (1, 0, 0), (1, 2, -np.pi)], atol=1e-12)
    np.testing.assert_allclose(robot.joint_values(), [1, 0, 0, 1, 0, 0, 0, np.pi / 2, np.pi])
    assert robot.joints["slide"].mimics == "turn"
    with pytest.raises(coppice.UsageError, match="9 values, not 2"):
        robot.set_joint_values([1, 2])
    with pytest.raises(coppice.UsageError, match="'free' takes 7 values"):
        robot.set_joints({"turn": 0, "free": (1, 2)})
    assert robot.joints["turn"].value == np.pi / 2


def test_links_are_driven_by_matrices_or_by_quaternions_in_either_order(crane):
    robot = coppice.Robot(crane)
    positions = np.arange(9.0).reshape(3, 3)
    want = np.tile(np.diag([1.0, -1, -1, 1]), (3, 1, 1))
    want[:, :3, 3] = positions
    for drive in (lambda: robot.set_link_poses(want),
                  lambda: robot.set_link_poses(positions, [(1, 0, 0, 0)] * 3),
                  lambda: robot.set_link_poses(positions, [(0, 1, 0, 0)] * 3, scalar_first=True)):
        robot.set_joint_values([0, 0, 0, 1, 0, 0, 0, 0, 0])
        drive()
        np.testing.assert_allclose([link.world_transform() for link in robot.links.values()], want,
                                   atol=1e-12)
    with pytest.raises(coppice.UsageError, match=r"\(n, 4, 4\)"):
        robot.set_link_poses(positions)


def test_a_link_is_hidden_alone(crane):
    coppice.Robot(crane).links["arm"].show_visuals(False)
    assert crane.contents()["shapes"] == 2


def test_xacro_takes_arguments():
    text = b"""<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro"><link name="a"/>
      <xacro:if value="$(arg more)"><link name="b$(arg number)"/><joint name="j" type="fixed">
      <parent link="a"/><child link="b$(arg number)"/></joint></xacro:if></robot>"""
    model = coppice.load_from_memory(text, "r.xacro", arguments={"more": True, "number": 7})
    assert list(coppice.Robot(model.root).links) == ["a", "b7"]
