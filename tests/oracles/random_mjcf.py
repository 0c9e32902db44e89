"""Writes MJCF models that use the format's ways of placing things, mixed at random."""

import itertools

import numpy as np

PRIMITIVES = {"sphere": 1, "capsule": 2, "cylinder": 2, "box": 3, "ellipsoid": 3}


def words(numbers):
    return " ".join(f"{number:.6g}" for number in np.ravel(numbers))


class RandomModel:
    def __init__(self, seed, attachable=None):
        self.random = np.random.default_rng(seed)
        self.numbers = itertools.count()
        self.attachable = attachable
        self.in_degrees = self.chance(0.5)

    def chance(self, share):
        return self.random.random() < share

    def pick(self, choices):
        return list(choices)[self.random.integers(len(choices))]

    def vector(self, count=3, low=-1.0, high=1.0):
        return words(self.random.uniform(low, high, count))

    def angles(self, count):
        return self.vector(count, *((-170, 170) if self.in_degrees else (-3, 3)))

    def name(self, stem):
        return f'name="{stem}{next(self.numbers)}x"'

    def pose(self):
        turn = self.pick([
            "", f'quat="{self.vector(4)}"', f'euler="{self.angles(3)}"', f'zaxis="{self.vector()}"',
            f'axisangle="{self.vector()} {self.angles(1)}"', f'xyaxes="{self.vector(6)}"'])
        return f'pos="{self.vector()}" {turn}'

    def own_class(self, attribute="class"):
        return f'{attribute}="{self.pick("abc")}"' if self.chance(0.3) else ""

    def geom(self):
        kind = self.pick(PRIMITIVES)
        size = self.vector(self.random.integers(1, PRIMITIVES[kind] + 1), 0.05, 0.4)
        shape = self.pick([
            f'type="{kind}" size="{size}" {self.pose()}',
            f'type="{self.pick(list(PRIMITIVES)[1:])}" fromto="{self.vector(6)}" pos="0 0 0"',
            f'type="mesh" mesh="hull" {self.pose()}',
            f'type="{kind}" mesh="hull" fitscale="1.2" {self.pose()}',
            ""])
        group = f'group="{self.random.integers(6)}"' if self.chance(0.3) else ""
        return f'<geom {self.name("geom")} {self.own_class()} {shape} {group}/>'

    def joints(self):
        if self.chance(0.15):
            return f'<joint {self.name("ball")} type="ball" pos="{self.vector()}"/>'
        joints = []
        for _ in range(self.random.integers(4)):
            kind = self.pick(["hinge", "slide"])
            reference = self.angles(1) if kind == "hinge" else self.vector(1)
            joint = (f'<joint {self.name("joint")} {self.own_class()} type="{kind}" '
                     + self.pick(["", f'axis="{self.vector()}" pos="{self.vector()}"'])
                     + self.pick(["", f' ref="{reference}"']) + "/>")
            joints.append(f"<frame {self.pose()}>{joint}</frame>" if self.chance(0.2) else joint)
        return "".join(joints)

    def camera(self):
        mode = self.pick(['mode="fixed"', 'mode="track"', 'mode="targetbody" target="top"'])
        return f'<camera {self.name("camera")} {self.pose()} {mode}/>'

    def body(self, depth, joints=None, name=None):
        joints = self.joints() if joints is None else joints
        return (f'<body {name or self.name("body")} {self.pose()} {self.own_class("childclass")}>'
                f'{joints}{self.geom()}{self.contents(depth + 1)}</body>')

    def contents(self, depth):
        parts = []
        for _ in range(self.random.integers(1, 3) if depth < 4 else 0):
            kind = self.pick(["body", "body", "geom", "frame", "replicate", "attach", "camera"])
            if kind == "frame":
                parts.append(f'<frame {self.pose()} {self.own_class("childclass")}>'
                             f'{self.contents(depth + 1)}</frame>')
            elif kind == "replicate":
                parts.append(f'<replicate count="{self.pick([1, 3, 10])}" offset="{self.vector()}" '
                             f'euler="{self.angles(3)}" sep="{self.pick(["", "_"])}">'
                             f'{self.body(3)}</replicate>')
            elif kind == "attach" and self.attachable:
                parts.append(f'<frame {self.pose()}><attach model="part" body="top" '
                             f'prefix="p{next(self.numbers)}/"/></frame>')
            elif kind == "camera":
                parts.append(self.camera())
            else:
                parts.append(self.body(depth) if kind == "body" else self.geom())
        return "".join(parts)

    def defaults(self):
        def settings():
            return (f'<geom size="{self.vector(self.random.integers(1, 4), 0.05, 0.4)}" '
                    f'{self.pose()}/><joint axis="{self.vector()}"/>')
        return (f'<default><geom type="box" size="0.1 0.2 0.3"/><joint pos="{self.vector()}"/>'
                f'<default class="a"><default class="b">{settings()}</default>{settings()}'
                f'</default><default class="c">{settings()}</default></default>')

    def text(self):
        sequence = "".join(self.pick([axis, axis.upper()]) for axis in self.pick(["xyz", "zxz"]))
        part = f'<model name="part" file="{self.attachable}"/>' if self.attachable else ""
        loose = self.body(2, "<freejoint/>") if self.attachable else ""
        return (f'<mujoco><compiler angle="{"degree" if self.in_degrees else "radian"}" '
                f'eulerseq="{sequence}"/>{self.defaults()}<asset>{part}'
                f'<mesh name="hull" vertex="{self.vector(60)}" scale="{self.vector(3, 0.1, 0.5)}" '
                f'refpos="{self.vector()}" refquat="{self.vector(4)}"/></asset><worldbody>'
                + self.body(0 if self.attachable else 2, name='name="top"')
                + f'{loose}</worldbody></mujoco>')
