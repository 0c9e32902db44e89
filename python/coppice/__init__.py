"""A scene graph and procedural content engine.

It is right-handed, in metres, radians and seconds, with linear colours. Matrices are 4×4 arrays
that act on column vectors, quaternions are (x, y, z, w), and sizes are (width, height).
"""

import pathlib as _pathlib

from . import _native
from . import batch as batch  # noqa: F401
from ._errors import CoppiceWarning as CoppiceWarning  # noqa: F401
from ._errors import Error as Error  # noqa: F401
from ._errors import NodeError as NodeError  # noqa: F401
from ._errors import UsageError as UsageError
from ._images import DataImage as DataImage  # noqa: F401
from ._native import *  # noqa: F401, F403
from ._values import Result as Result  # noqa: F401

__version__: str = _native._VERSION


def example_graph(name: str) -> _pathlib.Path:
    """The file of a graph that comes with Coppice, such as `island`."""
    folder = (_pathlib.Path(__file__).resolve().parent / _native._GRAPHS_FROM_PACKAGE).resolve()
    files = {file.stem: file for file in sorted(folder.glob("*.xml"))}
    found = files.get(name.removesuffix(".xml"))
    if found is None:
        raise UsageError(f"there is no example '{name}' in {folder}: there are {', '.join(files)}")
    return found
