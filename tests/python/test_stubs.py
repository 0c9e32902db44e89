"""The stubs are written apart from the bindings, so they are held against them."""

import ast
import re
from pathlib import Path

from coppice import _native

STUBS = ast.parse(Path(_native.__file__).with_name("_native.pyi").read_text())


def declarations(scope):
    found = {}
    for node in scope.body:
        name = node.target.id if isinstance(node, ast.AnnAssign) else getattr(node, "name", "_")
        if not name.startswith("_") or name == "__init__":
            found[name] = node
    return found


def members(scope):
    return {name: getattr(scope, name) for name, value in vars(scope).items()
            if not name.startswith("_") or (name == "__init__" and hasattr(value, "__func__"))}


def declared_parameters(function):
    arguments = function.args
    required = len(arguments.args) - len(arguments.defaults)
    words = [each.arg + ("=" if at >= required else "") for at, each in enumerate(arguments.args)]
    if arguments.kwonlyargs:
        # One overload may need a keyword that another leaves out.
        words += ["*", *(each.arg + ("=" if default or function.decorator_list else "")
                         for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults))]
    return words


def real_parameters(function):
    text = function.__doc__.partition("(")[2].partition(") ->")[0]
    while (flat := re.sub(r"\[[^][]*\]|\([^()]*\)", "", text)) != text:
        text = flat
    parts = text.split(", ") if text else []
    return [part.partition(":")[0] + ("=" if "=" in part else "") for part in parts]


def compare(declared_scope, real_scope):
    declared, real = declarations(declared_scope), members(real_scope)
    assert sorted(declared) == sorted(real), real_scope
    for name, node in declared.items():
        if isinstance(node, ast.ClassDef):
            bases = [base.__name__ for base in real[name].__bases__ if base.__module__ == "coppice"]
            assert [base.id for base in node.bases] == bases, name
            compare(node, real[name])
        elif isinstance(real[name], property):
            assert isinstance(node, ast.AnnAssign) == (real[name].fset is not None), name
        else:
            assert declared_parameters(node) == real_parameters(real[name]), (real_scope, name)


def test_the_stubs_have_the_same_names_bases_and_parameters():
    compare(STUBS, _native)
