"""The example, as its page runs it."""

import json
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/bin_picking/bin_picking.py"


def test_it_labels_parts_that_lie_in_the_bin():
    assert len(EXAMPLE.read_text().splitlines()) < 60
    subprocess.run([sys.executable, "-B", EXAMPLE, "parts", "2"], check=True)
    [file] = Path("parts").rglob("scene_gt.json")
    poses = json.loads(file.read_text())
    assert len(poses) == 2 and poses["0"] != poses["1"]
    assert {each["obj_id"] for each in poses["0"]} == {1, 2, 3}
    assert all(330 < each["cam_t_m2c"][2] < 560 for each in poses["0"])
    seen = json.loads(file.with_name("scene_gt_info.json").read_text())["0"]
    assert min(each["visib_fract"] for each in seen) < 0.7
    assert max(each["visib_fract"] for each in seen) == 1
