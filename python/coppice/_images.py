"""How an array says that it holds data, and not colour."""

from typing import Any

import numpy as np


class DataImage(np.ndarray[Any, Any]):
    """An array of heights, normals or other data, which no colour curve may change.

    `array.view(DataImage)` marks one, and `np.asarray` takes the mark off. Slices, copies and
    arithmetic keep it, unless an image without it takes part.
    """

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)
        if plain.ndim == 0:
            return plain[()]
        operands = context[1] if context else ()
        mixed = any(np.ndim(each) >= 2 and not isinstance(each, DataImage) for each in operands)
        return plain if mixed else plain.view(DataImage)
