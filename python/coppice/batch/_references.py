"""Finds in a function's bytecode what it reads from outside itself."""

import dis
import importlib.util
import re
import sys
import sysconfig
import types
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_ATTRIBUTE_LOADS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR")
_CONSTANT_LOADS = ("LOAD_CONST", "LOAD_SMALL_INT")
_MISSING = object()

# An instruction's name and its argument.
Step = tuple[str, Any]
# The values of variables, with what a message calls them.
Scope = dict[str, tuple[str, Any]]


def is_installed(module: str | None) -> bool:
    """Whether it is a library's, and so is known by its name. This does not import it."""
    top = (module or "__main__").partition(".")[0]
    if top in ("coppice", *sys.builtin_module_names):
        return True
    try:
        spec = None if top == "__main__" else importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return False
    if spec is None:
        return False
    places = [Path(each or "") for each in [spec.origin, *(spec.submodule_search_locations or ())]]
    return spec.origin == "frozen" or any(
        {"site-packages", "dist-packages"} & {*each.parts} or each.is_relative_to(_STANDARD_LIBRARY)
        for each in places
    )


def steps_of(code: types.CodeType) -> list[Step]:
    """They leave out line numbers and the docstring."""
    steps: list[Step] = []
    for each in dis.get_instructions(code):
        if len(pair := re.findall("(?:LOAD|STORE)_FAST", each.opname)) == 2:
            steps += zip(pair, each.argval)
        elif each.opname == "BINARY_OP" and each.argrepr == "[]":
            steps.append(("BINARY_SUBSCR", None))
        elif each.opname == "KW_NAMES":  # Python 3.11's `dis` does not look it up.
            steps.append((each.opname, code.co_consts[each.arg or 0]))
        elif each.opname not in ("EXTENDED_ARG", "NOP"):
            steps.append((each.opname, None if each.opcode in dis.hasjrel else each.argval))
            if each.opcode in dis.hasjrel:
                steps.append(("TARGET", each.arg))
    return steps


def _stored_attribute(value: Any, name: str) -> Any:
    """Runs none of the user's code, and does not look into libraries."""
    if isinstance(value, type):
        return _MISSING
    if isinstance(value, types.ModuleType):
        return _MISSING if is_installed(value.__name__) else vars(value).get(name, _MISSING)
    is_slot = isinstance(getattr(type(value), name, None), types.MemberDescriptorType)
    if is_slot or name in getattr(type(value), "_fields", ()):
        return getattr(value, name, _MISSING)
    return own_attributes(value).get(name, _MISSING)


def own_attributes(value: Any) -> dict[str, Any]:
    with suppress(AttributeError):
        return dict(object.__getattribute__(value, "__dict__"))
    return {}


def _item(value: Any, key: Any) -> Any:
    if isinstance(value, dict):
        return dict.get(value, key, _MISSING)
    if type(value) in (list, tuple) and isinstance(key, int) and -len(value) <= key < len(value):
        return value[key]
    return _MISSING


def _follow(label: str, value: Any, steps: list[Step], at: int) -> tuple[str, Any, int]:
    """Goes along a chain such as `a.b["c"]`. Also returns the first step that is not part of it."""
    while True:
        (kind, argument), (next_kind, next_argument), (last_kind, _) = steps[at:at + 3]
        found, length = _MISSING, 2
        if kind in _CONSTANT_LOADS and next_kind == "BINARY_SUBSCR":
            found, text = _item(value, argument), f"[{argument!r}]"
        elif kind in _ATTRIBUTE_LOADS and argument == "get" and isinstance(value, dict):
            if next_kind in _CONSTANT_LOADS and last_kind.startswith(("PRECALL", "CALL", "LOAD_C")):
                return f"{label}[{next_argument!r}]", dict.get(value, next_argument), at + 2
        elif kind in _ATTRIBUTE_LOADS:
            found, text, length = _stored_attribute(value, argument), f".{argument}", 1
        if found is _MISSING:
            return label, value, at
        label, value, at = label + text, found, at + length


def _imported(name: str, level: int, members: Any, namespace: dict[str, Any]) -> Any:
    """Only the user's own modules are imported. One that only the workers have is passed over."""
    if level > 0 or not is_installed(name):
        with suppress(Exception, SystemExit):
            return __import__(name, namespace, None, members, level)
    return _MISSING


class References:
    def __init__(self, function: types.FunctionType) -> None:
        # By expressions such as `args.height`.
        self.values: dict[str, Any] = {}
        # The attributes that it reads of objects that are not known until it runs.
        self.attributes: set[str] = set()
        self._globals = function.__globals__
        closure: Scope = {}
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            with suppress(ValueError):  # It has not been assigned yet.
                closure[name] = name, cell.cell_contents
        self._scan(function.__code__, closure)

    def _imports(self, steps: list[Step]) -> Iterator[tuple[str, tuple[str, Any]]]:
        label, value, module = "", _MISSING, None
        for at, (kind, argument) in enumerate(steps):
            if kind == "IMPORT_NAME":
                level, members = steps[at - 2][1], steps[at - 1][1]
                value = _imported(argument, level, members, self._globals)
                label = argument if members else argument.partition(".")[0]
                module = (label, value) if members else None
            elif kind == "IMPORT_FROM":
                label, value = module or (label, value)
                label, value = f"{label}.{argument}", getattr(value, argument, _MISSING)
            elif kind.startswith("STORE_") and steps[at - 1][0].startswith("IMPORT_"):
                if value is not _MISSING:
                    yield argument, (label, value)

    def _scan(self, code: types.CodeType, outer: Scope) -> None:
        steps = steps_of(code) + [("", None)] * 3
        scope = {name: outer[name] for name in code.co_freevars if name in outer}
        scope |= dict(self._imports(steps))
        cells = code.co_cellvars + code.co_freevars  # A plain load of one only passes it on.
        at = 0
        while at < len(steps) - 3:
            kind, argument = steps[at]
            at += 1
            found = None
            if kind in ("LOAD_GLOBAL", "LOAD_NAME"):
                found = scope.get(argument, (argument, self._globals.get(argument, _MISSING)))
                if argument in ("vars", "getattr"):
                    self.attributes.add("__dict__" if argument == "vars" else argument)
            elif kind == "LOAD_DEREF" or (kind.startswith("LOAD_FAST") and argument not in cells):
                found = scope.get(argument)
            elif kind in _ATTRIBUTE_LOADS:
                self.attributes.add(argument)
            elif isinstance(argument, types.CodeType):
                self._scan(argument, scope)
            if found is not None and found[1] is not _MISSING:
                label, value, at = _follow(*found, steps, at)
                self.values[label] = value
