import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose

import coppice

SCRIPT = Path(__file__).resolve().parents[1] / "compat/1.0/data_set/make_data_set.py"


def test_the_data_sets_depth_and_masks_agree_with_its_poses():
    subprocess.run([sys.executable, "-B", SCRIPT, "out", "1", "2"], check=True)
    items = json.loads(Path("out/scene0/manifest.json").read_text())["items"]
    balls = [each for each in json.loads(Path("out/annotations.json").read_text())
             if each["kind"] == "ball"]
    assert len(balls) >= 2
    for ball in balls:
        item = items[int(ball["view"])]
        rows, columns = np.nonzero(coppice.read_image(Path("out/scene0", ball["mask"])))
        depth = np.load(Path("out/scene0", item["files"]["depth"]))[rows, columns]
        lens = item["intrinsics"]
        local = [(columns - lens["cx"]) * depth / lens["fx"],
                 (rows - lens["cy"]) * depth / lens["fy"], depth, np.ones_like(depth)]
        in_ball = np.linalg.solve(ball["world_from_thing"],
                                  item["pose"]["world_from_opencv_camera"] @ np.array(local))
        assert_allclose(np.linalg.norm(in_ball[:3], axis=0), 0.5, atol=0.005)
