"""Our KTX2 decoder must give exactly the RGBA32 of Binomial's transcoder.

The `basisu` program unpacks RGBA32 only from its own container, so each image is encoded into both.
"""

import binascii
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from converted import Converted

TRIANGLE = (np.eye(3), np.eye(3), np.eye(3)[:, :2], [0, 1, 2])
# The code of each UASTC mode, and its length. The last mode is reserved.
MODE_CODES = [
    (0x01, 4), (0x35, 6), (0x1D, 5), (0x03, 5), (0x13, 5), (0x0B, 5), (0x1B, 5), (0x07, 5),
    (0x17, 5), (0x0F, 5), (0x02, 3), (0x00, 2), (0x06, 3), (0x1F, 5), (0x0D, 5), (0x05, 7),
    (0x15, 6), (0x25, 6), (0x09, 4),
]
# For the modes with subsets: the first bit of the partition's number, its bits, and how many exist.
PARTITIONS = {2: (20, 5, 30), 3: (20, 4, 11), 4: (20, 5, 30), 7: (20, 5, 19), 9: (28, 5, 30),
              16: (29, 5, 30)}


def basisu(folder, *arguments):
    subprocess.run(["basisu", *arguments], cwd=folder, check=True, capture_output=True)


def picture(width, height, channels):
    """Smooth, flat, sharp and noisy parts, with runs long enough for every kind of symbol."""
    random = np.random.default_rng(width)
    y, x, channel = np.indices((height, width, 4))
    smooth = 128 + 127 * np.sin(x / (9 + 7 * channel) + y / (31 - 6 * channel))
    tiles = random.integers(256, size=(height, width, 4))[y // 5, (x + y) // 7, channel]
    noise = random.integers(256, size=x.shape)
    pixels = np.choose(4 * y // height, [smooth, tiles, 60 * channel + 20, noise]).astype("u1")
    return Image.fromarray(pixels).convert(channels)


def encode(folder, image, options):
    image.save(folder / "image.png")
    for container in ([], ["-ktx2"]):
        basisu(folder, "-no_multithreading", *container, *options.split(), "image.png")


def transcoded(folder):
    basisu(folder, "-unpack", "-no_ktx", "image.basis")
    color, alpha = (Image.open(folder / f"image_unpacked_{part}_RGBA32_0_0000.png").convert("RGB")
                    for part in ("rgb", "a"))
    return np.dstack([color, alpha.getchannel("G")])


def decoded(folder):
    converted = Converted(folder, TRIANGLE, (folder / "image.ktx2").read_bytes())
    assert converted.warnings == ""
    return converted


@pytest.mark.parametrize("channels", ["L", "LA", "RGB", "RGBA"])
@pytest.mark.parametrize("size, options", [
    ((1, 1), ""),
    ((131, 70), "-q 1"),
    ((130, 69), "-q 255 -mipmap"),
    ((256, 256), "-linear -comp_level 0"),
    ((64, 64), "-comp_level 3 -no_selector_rdo -no_endpoint_rdo"),
    ((1, 1), "-uastc"),
    ((131, 70), "-uastc -mipmap"),
    ((65, 34), "-uastc -uastc_level 3 -linear -ktx2_no_zstandard"),
    ((64, 64), "-uastc -uastc_level 0 -uastc_rdo_l 2 -ktx2_zstandard_level 19"),
])
def test_encoded_images(tmp_path, size, options, channels):
    encode(tmp_path, picture(*size, channels), options)
    np.testing.assert_array_equal(decoded(tmp_path).pixels(), transcoded(tmp_path))


def test_the_largest_etc1s_codebooks(tmp_path):
    noise = np.random.default_rng(0).integers(256, size=(384, 384, 4), dtype="u1")
    options = "-comp_level 0 -max_endpoints 16128 -max_selectors 16128"
    encode(tmp_path, Image.fromarray(noise), options)
    np.testing.assert_array_equal(decoded(tmp_path).pixels(), transcoded(tmp_path))


def with_field(block, first, bits, value):
    return block & ~((1 << bits) - 1 << first) | value << first


def random_blocks(mode, count):
    """Each partition in turn, and all else at random."""
    random = np.random.default_rng(mode)
    code, length = MODE_CODES[mode]
    first, bits, partitions = PARTITIONS.get(mode, (0, 0, 1))
    blocks = (with_field(int.from_bytes(random.bytes(16), "little"), first, bits, at % partitions)
              for at in range(count))
    return b"".join(with_field(block, 0, length, code).to_bytes(16, "little") for block in blocks)


def with_checksums(basis, blocks):
    """Those of its one slice, of all that follows the header, and of the header."""
    file = bytearray(basis)
    for place, start, end in [(98, len(file) - len(blocks), None), (12, 77, None), (6, 8, 77)]:
        struct.pack_into("<H", file, place, binascii.crc_hqx(file[start:end], 0xFFFF) ^ 0xFFFF)
    return file


@pytest.mark.parametrize("mode", range(len(MODE_CODES)))
def test_random_uastc_blocks(tmp_path, mode):
    encode(tmp_path, Image.new("RGBA", (256, 256)), "-uastc -uastc_level 0 -ktx2_no_zstandard")
    blocks = random_blocks(mode, 64 * 64)
    ktx, basis = tmp_path / "image.ktx2", tmp_path / "image.basis"
    ktx.write_bytes(ktx.read_bytes()[:-len(blocks)] + blocks)
    basis.write_bytes(with_checksums(basis.read_bytes()[:-len(blocks)] + blocks, blocks))
    expected = transcoded(tmp_path)
    assert len(np.unique(expected.view("u4"))) > 4000  # They have replaced the blank ones.
    np.testing.assert_array_equal(decoded(tmp_path).pixels(), expected)


@pytest.mark.parametrize("options", ["", "-uastc -linear"])
def test_the_saved_file_is_valid(tmp_path, options):
    encode(tmp_path, picture(32, 32, "RGBA"), options)
    validator = Path(__file__).parents[2] / "scripts/validate_gltf.sh"
    subprocess.run([validator, decoded(tmp_path).file], check=True)


@pytest.mark.parametrize("kind, words", [
    ("cubemap", "a cube map"), ("2darray", "an array texture"), ("video", "a video"),
])
def test_several_images_are_refused_by_name(tmp_path, kind, words):
    picture(8, 8, "RGB").save(tmp_path / "image.png")
    basisu(tmp_path, "-ktx2", "-tex_type", kind, *["image.png"] * 6)
    assert words in Converted(tmp_path, TRIANGLE, (tmp_path / "image.ktx2").read_bytes()).warnings
