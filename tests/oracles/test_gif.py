"""A GIF texture must have the pixels that Pillow finds in its first frame."""

import io

import numpy as np
import pytest
from PIL import Image

from converted import Converted

TRIANGLE = (np.eye(3), np.eye(3), np.eye(3)[:, :2], [0, 1, 2])


@pytest.mark.parametrize("size, colors, options", [
    ((1, 1), 2, {}),
    ((203, 117), 256, {"interlace": False}),
    ((37, 19), 5, {"interlace": True, "comment": b"A note"}),
    ((64, 64), 16, {"transparency": 3}),
    ((40, 30), 64, {"save_all": True, "append_images": [Image.new("RGB", (40, 30), "red")]}),
    ((900, 700), 1, {}),
])
def test_pixels(tmp_path, size, colors, options):
    random = np.random.default_rng(colors)
    image = Image.fromarray(random.integers(colors, size=size[::-1], dtype="u1"))
    image.putpalette(random.integers(256, size=3 * colors, dtype="u1").tobytes())
    file = io.BytesIO()
    image.save(file, "GIF", **options)
    expected = np.array(Image.open(file).convert("RGBA"))
    expected[expected[..., 3] == 0] = 0

    converted = Converted(tmp_path, TRIANGLE, file.getvalue())
    assert converted.warnings == ""
    assert np.array_equal(converted.pixels(), expected)
