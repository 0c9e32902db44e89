"""How an array says that it holds data, and not colour."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np


class DataImage(np.ndarray[Any, Any]):
    """An array of heights, normals or other data, which no colour curve may change.

    `array.view(DataImage)` marks one, and `np.asarray` takes the mark off. Slices, arithmetic and
    NumPy's functions keep it, unless one channel of data is applied to a colour image.
    """

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array.ndim == 0:
            return np.asarray(array)[()]
        return _marked(array, context[1] if context else [self])

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        result = super().__array_function__(func, types, args, kwargs)
        if type(result) not in (np.ndarray, DataImage) or result.ndim == 0:
            return result
        if result is kwargs.get("out") or kwargs.get("subok") is False:
            return result
        # A condition chooses values, and supplies none.
        return _marked(result, [args[1:] if func in (np.where, np.select) else args,
                                list(kwargs.values())])


def _arrays_in(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, np.ndarray):
            yield value
        elif isinstance(value, (list, tuple)):
            yield from _arrays_in(value)


def _has_rgb(array: Any) -> bool:
    return bool(array.ndim >= 3 and array.shape[-1] in (3, 4) and array.dtype != bool)


def _marked(result: Any, operands: Iterable[Any]) -> Any:
    """Data, unless it is a mask, or has its colour channels from ordinary images alone."""
    arrays = list(_arrays_in(operands))
    sources = [each for each in arrays if _has_rgb(each)] or arrays
    is_data = result.dtype != bool and any(isinstance(each, DataImage) for each in sources)
    wanted = DataImage if is_data else np.ndarray
    return result if type(result) is wanted else result.view(wanted)
