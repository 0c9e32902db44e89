"""Sweeps a procedure's inputs, cameras or random frames on Dask, and does only what is missing."""

from ._cameras import sweep_cameras
from ._frames import sweep_frames
from ._procedures import grid, sweep_procedure
from ._sweep import BatchError

__all__ = ["BatchError", "grid", "sweep_cameras", "sweep_frames", "sweep_procedure"]
