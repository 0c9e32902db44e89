"""Writes a robot arm of seven joints as URDF and OBJ: 135,000 triangles in 59 meshes."""

import os
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np

import shapes
from shapes import Mesh

FOLDER = Path(__file__).resolve().parents[2] / "build/pictures/arm"
COLORS = {"white": "0.85 0.85 0.85 1", "black": "0.05 0.05 0.05 1", "blue": "0.05 0.3 0.7 1"}
LENGTHS = [0.15, 0.18, 0.2, 0.2, 0.2, 0.18, 0.09, 0.07]
# Each joint's axis and limits. The middle of their ranges is a bent pose.
JOINTS = [("0 0 1", -2.9, 2.9), ("0 1 0", -1.2, 1.6), ("0 0 1", -2.9, 2.9), ("0 1 0", 0, 2.6),
          ("0 0 1", -2.9, 2.9), ("0 1 0", -0.6, 2.4), ("0 0 1", -2.9, 2.9)]
Z_TO_Y = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])

Visual = tuple[Mesh, str]


def link_visuals(length: float, radius: float) -> list[Visual]:
    """A shell, a motor housing with two caps, and three bands."""
    shell = shapes.capsule(radius, length * 0.7, 96, 48).placed((0, 0, length / 2))
    housing = shapes.capsule(radius * 1.05, radius * 0.8, 64, 36).placed((0, 0, 0), Z_TO_Y)
    cap = shapes.capsule(radius * 0.6, 0, 32, 16)
    band = shapes.torus(radius, np.full((6, 32), radius * 0.08))
    return [(shell, "white"), (housing, "white"),
            *((cap.placed((0, side * radius, 0), Z_TO_Y), "blue") for side in (-1, 1)),
            *((band.placed((0, 0, share * length)), "black") for share in (0.4, 0.55, 0.7))]


def hand_visuals(wrist: float) -> list[Visual]:
    palm = shapes.capsule(0.03, 0.14, 32, 24).placed((0, 0, wrist + 0.04), Z_TO_Y)
    finger = shapes.capsule(0.01, 0.06, 16, 15)
    return [(palm, "white"),
            *((finger.placed((0, y, wrist + 0.09)), "black") for y in (-0.04, 0.04))]


def write_obj(file: Path, mesh: Mesh) -> None:
    with file.open("w") as text:
        np.savetxt(text, mesh.positions, "v %.6f %.6f %.6f")
        np.savetxt(text, mesh.normals, "vn %.6f %.6f %.6f")
        np.savetxt(text, np.repeat(mesh.triangles + 1, 2, axis=1), "f %d//%d %d//%d %d//%d")


def add_link(robot: Element, name: str, visuals: list[Visual]) -> None:
    link = SubElement(robot, "link", name=name)
    inertial = SubElement(link, "inertial")
    SubElement(inertial, "mass", value="2")
    SubElement(inertial, "inertia", ixx="0.01", iyy="0.01", izz="0.01", ixy="0", ixz="0", iyz="0")
    for index, (mesh, color) in enumerate(visuals):
        file = FOLDER / f"{name}_{index}.obj"
        write_obj(file, mesh)
        visual = SubElement(link, "visual")
        SubElement(SubElement(visual, "geometry"), "mesh", filename=file.name)
        SubElement(SubElement(visual, "material", name=color), "color", rgba=COLORS[color])


def write_arm(file: Path) -> None:
    robot = Element("robot", name="arm")
    for index, length in enumerate(LENGTHS):
        hand = hand_visuals(length) if index == len(JOINTS) else []
        add_link(robot, f"link{index}", link_visuals(length, 0.075 - 0.005 * index) + hand)
    for index, (axis, lower, upper) in enumerate(JOINTS):
        joint = SubElement(robot, "joint", name=f"joint{index + 1}", type="revolute")
        SubElement(joint, "parent", link=f"link{index}")
        SubElement(joint, "child", link=f"link{index + 1}")
        SubElement(joint, "origin", xyz=f"0 0 {LENGTHS[index]}")
        SubElement(joint, "axis", xyz=axis)
        SubElement(joint, "limit", lower=str(lower), upper=str(upper), effort="80", velocity="2")
    indent(robot)
    ElementTree(robot).write(file)


def arm_urdf() -> Path:
    """The file that COPPICE_BENCH_URDF names, or else our own, written if it is out of date."""
    if chosen := os.environ.get("COPPICE_BENCH_URDF"):
        return Path(chosen)
    file = FOLDER / "arm.urdf"
    edited = max(os.path.getmtime(source) for source in (__file__, shapes.__file__))
    if not file.exists() or file.stat().st_mtime < edited:
        FOLDER.mkdir(parents=True, exist_ok=True)
        write_arm(file)
    return file
