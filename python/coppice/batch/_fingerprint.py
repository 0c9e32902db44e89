"""Tells whether a user's function is the one that an earlier process ran.

A pickle would not do: it holds an importable function by its name alone, and any other with its
file's name and its line numbers.
"""

import sys
import sysconfig
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ._job import digest

_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_GREATEST_DEPTH = 100  # Well within the limit on recursion.


def _is_installed(module: str | None) -> bool:
    """Whether it is a library's, and so is known by its name."""
    if module in sys.builtin_module_names or (module or "").partition(".")[0] == "coppice":
        return True
    file = Path(getattr(sys.modules.get(module or ""), "__file__", None) or "")
    in_packages = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return module != "__main__" and (in_packages or file.is_relative_to(_STANDARD_LIBRARY))


def _names_in(code: types.CodeType) -> list[str]:
    inner = [each for each in code.co_consts if isinstance(each, types.CodeType)]
    return sorted({*code.co_names, *(name for each in inner for name in _names_in(each))})


class Fingerprint:
    """Of a function's code, and of the functions and values that it refers to."""

    def __init__(self, function: object) -> None:
        # The types of the nodes, meshes and so on that it refers to. Their state is left out.
        self.engine_types: list[str] = []
        self._seen: dict[int, object] = {}
        self._texts: dict[int, str] = {}
        self._depth = 0
        self.text = self._of(function)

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

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, (list, tuple, set, frozenset)):
            return list(value)
        if isinstance(value, dict):
            return list(value.items())
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return [value.dtype.str, value.shape, digest(value.tobytes())]
        if isinstance(value, types.ModuleType):
            return [value.__name__]
        if isinstance(value, types.CodeType):
            return [value.co_code, value.co_consts, value.co_names]
        if isinstance(value, (type, types.FunctionType)) and _is_installed(value.__module__):
            return [value.__qualname__, getattr(value, "__wrapped__", None)]
        if isinstance(value, type):
            members = {name: each for name, each in vars(value).items() if callable(each)
                       or not name.startswith(("__", "_abc_"))}
            return [value.__bases__, members]
        if isinstance(value, types.FunctionType):
            return [value.__code__, value.__defaults__, value.__kwdefaults__,
                    *self._referred_to_by(value)]
        if isinstance(value, types.MethodType):
            return [value.__func__, value.__self__]
        return self._state_of(value)

    @staticmethod
    def _referred_to_by(function: types.FunctionType) -> Iterator[Any]:
        names = _names_in(function.__code__)
        values = [function.__globals__[name] for name in names if name in function.__globals__]
        for cell in function.__closure__ or ():
            try:
                values.append(cell.cell_contents)
            except ValueError:
                pass  # It has not been assigned yet.
        for value in values:
            yield value
            if isinstance(value, types.ModuleType) and not _is_installed(value.__name__):
                yield [vars(value)[name] for name in names if name in vars(value)]

    def _state_of(self, value: Any) -> list[Any]:
        try:
            state = value.__reduce_ex__(4)
        except Exception:
            if any(each.__module__ == "coppice" for each in type(value).__mro__):
                self.engine_types.append(type(value).__name__)
            state = ""
        if isinstance(state, str):  # Such as a cached function, a static method or a property.
            return [state, *(getattr(value, name, None) for name in ("__wrapped__", "fget"))]
        return [*state[:3], *(list(items or ()) for items in state[3:5])]
