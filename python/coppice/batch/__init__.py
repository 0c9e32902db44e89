"""Sweeps a procedure's inputs or a scene's cameras on Dask, and does only what is missing."""

from ._cameras import sweep_cameras
from ._procedures import grid, sweep_procedure
from ._sweep import BatchError

__all__ = ["BatchError", "grid", "sweep_cameras", "sweep_procedure"]
