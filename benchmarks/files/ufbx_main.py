"""Loads the file of `load-fbx` once with ufbx, at its default options.

usage: ufbx_main.py FILE COMMAND...

COMMAND writes the file if it is not there yet.
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import ufbx


def main() -> None:
    file, *command = sys.argv[1:]
    if not Path(file).exists():
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    start = time.perf_counter()
    scene = ufbx.load_file(file)
    seconds = time.perf_counter() - start
    kilobytes = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    print(json.dumps({"value": 1000 * seconds,
                      "count": sum(mesh.num_triangles for mesh in scene.meshes),
                      "peak_mb": 1024 * int(kilobytes) / 1e6}), flush=True)
    os._exit(0)  # The package can crash as it frees a scene.


if __name__ == "__main__":
    main()
