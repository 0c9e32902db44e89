import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import coppice


def decoded(file, size):
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo",
                                   "-pix_fmt", "rgba", "-"])
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4)


def probed(file):
    text = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", file])
    return json.loads(text)["streams"][0]


@pytest.fixture
def ball():
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.sphere_mesh(), coppice.PbrMaterial((0.8, 0.2, 0.1))))
    return scene


def test_a_video_takes_pictures_and_arrays(ball, renderer):
    picture = renderer.render(ball, size=(96, 64))
    flipped = picture.color[::-1, :, :3]
    with coppice.Video("ball.mp4", fps=12.5) as video:
        video.add(picture)
        video.add(flipped)
    assert video.frame_count == 2
    frames = decoded("ball.mp4", (96, 64)).astype(int)
    assert np.abs(frames[..., :3] - [picture.color[..., :3], flipped]).mean() < 3
    tags = {"r_frame_rate": "25/2", "pix_fmt": "yuv420p", "color_range": "tv",
            "color_space": "bt709", "color_primaries": "bt709", "color_transfer": "iec61966-2-1"}
    assert tags.items() <= probed("ball.mp4").items()


def test_an_exception_keeps_the_old_file():
    Path("a.mp4").write_text("old")
    with pytest.raises(coppice.UsageError, match="frame 1 is 4x2"), coppice.Video("a.mp4") as video:
        video.add(np.zeros((2, 2), np.uint8))
        video.add(np.zeros((2, 4), np.uint8))
    assert os.listdir() == ["a.mp4"] and Path("a.mp4").read_text() == "old"


def test_the_command_writes_the_frames_that_it_would_number(ball):
    ball.add(coppice.Transform((2, 0, 0))).add(coppice.Shape(coppice.box_mesh()))
    coppice.save(ball, "ball.glb")
    render = ["coppice", "render", "ball.glb", "--turntable", "--frames", "3", "--size", "33x21"]
    subprocess.run([*render, "-o", "turn.png"], check=True)
    subprocess.run([*render, "-o", "turn.mkv", "--fps", "5", "--depth", "d.npy"], check=True)
    numbered = [coppice.read_image(f"turn_{frame:04}.png") for frame in range(3)]
    assert np.array_equal(decoded("turn.mkv", (33, 21)), numbered)
    assert probed("turn.mkv")["r_frame_rate"] == "5/1" and Path("d_0002.npy").exists()
