"""Lists and dicts that are copies of the engine's, and so refuse an edit that would be lost."""

from typing import Any, NoReturn


def _refuse(*_arguments: object, **_options: object) -> NoReturn:
    raise TypeError("this is a read-only copy: assign a whole new value")


class FrozenList(list[Any]):
    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class FrozenDict(dict[str, Any]):
    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


for _name in "__setitem__ __delitem__ append clear extend insert pop remove reverse sort".split():
    setattr(FrozenList, _name, _refuse)
for _name in "__setitem__ __delitem__ clear pop popitem setdefault update".split():
    setattr(FrozenDict, _name, _refuse)


def frozen(value: Any) -> Any:
    if isinstance(value, list):
        return FrozenList(map(frozen, value))
    if isinstance(value, dict):
        return FrozenDict({key: frozen(member) for key, member in value.items()})
    return value


class Result(dict[str, Any]):
    """A procedure's outputs, by name."""

    __module__ = "coppice"
    warnings: list[str]
    _dependencies: list[Any]
