"""Which edits of a script count as a change of its frame function."""

import importlib
import sys
from pathlib import Path

import pytest

from coppice.batch._fingerprint import Fingerprint

START = """
import argparse, collections, dataclasses, functools, os, random
import numpy as np
args = argparse.Namespace(z={z}, count={count})
count = {count}
"""


@pytest.fixture
def fingerprint(monkeypatch):
    """Of `f`, in a new process as it were. It should read `z`, and not `count`."""
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("rig/arm").mkdir(parents=True)

    def of(source, z=1, count=1):
        Path("rig/arm/sizes.py").write_text(f"def height(): return {z}\ndef other(): {count}")
        Path("rig/relative.py").write_text("def f():\n  from .arm import sizes\n  sizes.height()")
        importlib.invalidate_caches()
        names = {"__name__": "__main__"}
        try:
            exec((START + source).replace("{z}", str(z)).replace("{count}", str(count)), names)
            return Fingerprint(names["f"])
        finally:
            for name in [name for name in sys.modules if name.partition(".")[0] == "rig"]:
                del sys.modules[name]

    return of


@pytest.mark.parametrize("source, name", [
    ("import rig.arm.sizes\nf = lambda: rig.arm.sizes.height()", "rig.arm.sizes.height"),
    ("def f():\n  from rig.arm.sizes import other, height\n  height()", "rig.arm.sizes.height"),
    ("def f():\n  import rig.arm.sizes as s\n  [s.height() for _ in 'a']", "rig.arm.sizes.height"),
    ("def f():\n  import rig.arm.sizes\n  rig.arm.sizes.height()", "rig.arm.sizes.height"),
    ("from rig.relative import f", "arm.sizes.height"),
    ("import rig.arm.sizes\ndef g(m): m.arm.sizes.height()\nf = lambda: g(rig)",
     "rig.arm.sizes.height"),
    ("f = lambda: (args.z, [].count(1))", "args.z"),
    ("def g(a): return a.z\nf = lambda: g(args)", "Namespace.z"),
    ("f = functools.partial(lambda a: a.z, a=args)", "Namespace.z"),
    ("def outer(a): return lambda: a.z\nf = outer(args)", "a.z"),
    ("c = vars(args)\nf = lambda: c['z']", "c['z']"),
    ("c = vars(args)\nf = lambda: c.get('z', 0)", "c['z']"),
    ("c = collections.namedtuple('C', 'z count')(**vars(args))\nf = lambda: c.z", "c.z"),
    ("@dataclasses.dataclass(frozen=True, slots=True)\nclass C:\n  z: int = {z}\n"
     "  count: int = {count}\nf = lambda c=C(): c.z", "C.z"),
    ("class Job:\n  def __init__(self): self.z, self.count = args.z, args.count\n"
     "  def run(self): return self.count\n  @property\n  def height(self): return self.z\n"
     "  def frame(self): return self.height\nf = Job().frame", "Job.z"),
    ("def g():\n  'About {count}.'\n  return np.full(3, {z})\nf = lambda: g()", "g"),
    ("from random import uniform\nfrom numpy.random import rand\nrandom.seed(count)\n"
     "np.random.seed(count)\nf = lambda: uniform(rand(), args.z)", "args.z"),
    ("def f():\n  import only_on_workers\n  return args.z", "args.z"),
])
def test_only_what_is_read_counts_and_a_change_is_named(fingerprint, source, name):
    first, changed = fingerprint(source), fingerprint(source, z=2)
    assert first.text == fingerprint("# A comment\n\n" + source, count=2).text != changed.text
    assert next(key for key in first.parts if first.parts[key] != changed.parts[key]) == name


@pytest.mark.parametrize("source", [
    "f = lambda: dict(**vars(args))",
    "f = lambda name: getattr(args, name)",
    "f = lambda: np.sum(0, **{'ab'[count - 1]: 0})",
    "class Rig:\n  def go(self): return np.ones(3), {'a', count}\nf = lambda: Rig().go()",
    "f = lambda: dict(key{count}=0)",
])
def test_what_may_be_read_counts(fingerprint, source):
    assert fingerprint(source).text != fingerprint(source, count=2).text


def test_an_attribute_is_not_taken_for_a_global(fingerprint):
    start = "import coppice\nroot = coppice.Group()\n"
    assert fingerprint(start + "f = lambda scene: scene.root").engine_types == []
    assert fingerprint(start + "f = lambda scene: root.children").engine_types == ["Group"]
