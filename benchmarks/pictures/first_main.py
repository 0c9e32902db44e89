"""Times a new process that loads the arm's URDF and renders it once, from its start to its end."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import timing
from arm_files import arm_urdf


def main() -> None:
    parser = timing.parser_for(__doc__, ["first-picture"])
    parser.add_argument("--pybullet", action="store_true", help="run PyBullet, not Coppice")
    parser.add_argument("--device", default="cpu", help="Coppice's device")
    options = parser.parse_args()
    script = Path(__file__).with_name("first_pybullet.py" if options.pybullet else
                                      "first_coppice.py")
    command = [sys.executable, str(script), str(arm_urdf())]
    environment = os.environ | {"MESA_SHADER_CACHE_DISABLE": "true",
                                "COPPICE_DEVICE": options.device}

    def run(*arguments: str) -> None:
        subprocess.run([*command, *arguments], env=environment, check=True)

    value, _ = timing.time_steps(lambda _: run(), options.steps)
    # One more run, which is not timed, saves what the others drew.
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        run(file.name)
        saved = np.load(file.name)
        pictures = timing.Pictures(saved["color"][None], saved["depth"][None], saved["ids"][None])
    timing.report(options, pictures, value=value, count=int(np.count_nonzero(pictures.depth)))


if __name__ == "__main__":
    main()
