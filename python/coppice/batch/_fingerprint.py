"""Tells whether a user's function is the one that an earlier process ran.

A pickle would not do: it holds an importable function by its name alone, and any other with its
file's name and its line numbers. It also holds much that the function never reads, and a change to
that must not keep a sweep from going on.
"""

import functools
import types
from typing import Any

import numpy as np

from ._job import digest, global_generators
from ._references import References, is_installed, own_attributes, steps_of

_GREATEST_DEPTH = 100  # Well within the limit on recursion.
# Code that uses one of these may read any attribute.
_REFLECTION = {"__dict__", "getattr", "asdict", "astuple"}
# What an object's constructor did shows in its attributes. The others read all of a dataclass's.
_CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}
_INCIDENTAL = {f"__{name}__" for name in
               "eq ge gt hash le lt repr str getstate setstate setattr delattr replace".split()}
_NAMESPACES = {"argparse.Namespace", "types.SimpleNamespace"}


class Fingerprint:
    """Of a function's code, and of the functions and values that it reads.

    Of a module, a class or a plain object that is passed around whole, only those attributes count
    whose names the code reads somewhere.
    """

    def __init__(self, function: object) -> None:
        self._is_installed = functools.cache(is_installed)
        self._read: set[str] = set()
        while True:
            # The types of the nodes, meshes and so on that it refers to. Their state is left out.
            self.engine_types: list[str] = []
            # Short checksums of what it reads, by name. Each follows those that it depends on.
            self.parts: dict[str, str] = {}
            self._seen: dict[int, object] = {}
            self._texts: dict[int, str] = {}
            self._passed_over: set[str] = set()
            self._depth = 0
            self.text = self._of(function)
            if not any(map(self._is_read, self._passed_over)):
                return

    def _is_read(self, attribute: str) -> bool:
        return attribute in self._read or not _REFLECTION.isdisjoint(self._read)

    def _of(self, value: Any) -> str:
        if value is None or isinstance(value, (int, float, complex, str, bytes)):
            return repr(value)
        if id(value) not in self._seen and self._depth < _GREATEST_DEPTH:
            self._depth += 1
            self._seen[id(value)] = value  # So that its id is not used again.
            parts = [type(value).__qualname__, *map(self._of, self._parts(value))]
            if isinstance(value, (set, frozenset)):
                parts.sort()
            self._texts[id(value)] = digest(",".join(parts).encode())
            self._depth -= 1
        return self._texts.get(id(value), "in a cycle, or too deep")

    def _named(self, label: str, value: Any) -> str:
        text = self._of(value)
        if not self._is_a_librarys(value):
            self.parts.setdefault(label, digest(text.encode())[:8])
        return text

    def _is_a_librarys(self, value: Any) -> bool:
        if isinstance(value, types.ModuleType):
            return self._is_installed(value.__name__)
        is_code = isinstance(value, (type, types.FunctionType))
        return is_code and self._is_installed(value.__module__)

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, (list, tuple, set, frozenset)):
            return list(value)
        if isinstance(value, dict):
            return list(value.items())
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return [value.dtype.str, value.shape, digest(value.tobytes())]
        if isinstance(value, types.CodeType):
            return [part for step in steps_of(value) for part in step]
        if self._is_a_librarys(value):
            return [value.__name__, own_attributes(value).get("__wrapped__")]
        if isinstance(value, types.ModuleType):
            members = {name: each for name, each in vars(value).items() if name[:2] != "__"}
            return self._members(value.__name__, members)
        if isinstance(value, type):
            return self._class(value, _INCIDENTAL)
        if isinstance(value, types.FunctionType):
            return self._function(value)
        if isinstance(value, types.MethodType):
            return [value.__func__, value.__self__]
        if any(value is each for each in global_generators()):
            return []  # The sweep seeds them.
        return self._object(value)

    def _function(self, function: types.FunctionType) -> list[Any]:
        references = References(function)
        self._read |= references.attributes
        self._read |= _REFLECTION.intersection(references.values)
        return [function.__code__, function.__defaults__, function.__kwdefaults__,
                *(self._named(*each) for each in references.values.items())]

    def _members(self, owner: str, members: dict[str, Any]) -> list[Any]:
        read = [name for name in sorted(members) if name[:2] == "__" or self._is_read(name)]
        self._passed_over |= members.keys() - read
        return [(name, self._named(f"{owner}.{name}", members[name])) for name in read]

    def _class(self, kind: type, ignored: set[str]) -> list[Any]:
        own = [each for each in reversed(kind.__mro__) if not self._is_a_librarys(each)]
        parts: list[Any] = [each.__name__ for each in kind.__mro__]
        for each in own:
            members = {name: member for name, member in vars(each).items() if name not in ignored
                       and (callable(member) or not name.startswith(("__", "_abc_")))}
            if not self._is_plain(kind):  # A library may call any method.
                self._read |= {name for name, member in members.items() if callable(member)}
            parts += self._members(each.__name__, members)
        return parts

    def _is_plain(self, kind: type) -> bool:
        return f"{kind.__module__}.{kind.__name__}" in _NAMESPACES or all(
            each is object or each.__module__ in ("abc", "typing") or not self._is_a_librarys(each)
            for each in kind.__mro__
        )

    def _object(self, value: Any) -> list[Any]:
        kind = type(value)
        if kind is not object and self._is_plain(kind):
            slots = {name: getattr(value, name, None) for each in kind.__mro__
                     for name, member in vars(each).items()
                     if isinstance(member, types.MemberDescriptorType) and name[:2] != "__"}
            members = slots | own_attributes(value)
            return [*self._class(kind, _INCIDENTAL | _CONSTRUCTORS | members.keys()),
                    *self._members(kind.__name__, members)]
        try:
            state = value.__reduce_ex__(4)
        except Exception:
            if any(each.__module__ == "coppice" for each in kind.__mro__):
                self.engine_types.append(kind.__name__)
            state = ""
        if isinstance(state, str):  # Such as a cached function, a static method or a property.
            return [state, *(getattr(value, name, None) for name in ("__wrapped__", "fget"))]
        return [*state[:3], *(list(items or ()) for items in state[3:5])]
