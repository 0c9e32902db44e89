"""Lenses must put points where OpenCV does, in their formulas and in pictures."""

import cv2
import numpy as np
import pytest

import coppice
from coppice import Intrinsics

RVEC, TVEC = np.array([[0.3], [-1.1], [0.4]]), np.array([[0.5], [-2.0], [1.0]])

# The first six are like those of well-known cameras.
LENSES = {
    "drone": Intrinsics(458.7, 457.3, 367.2, 248.4, (752, 480), [-0.283, 0.074, 2e-4, 2e-5]),
    "car": Intrinsics(984, 981, 690, 233, (1392, 512), [-0.373, 0.204, 2e-3, 1.4e-3, -0.072]),
    "webcam": Intrinsics(517, 516, 318.6, 255.3, (640, 480), [0.262, -0.953, -5e-3, 3e-3, 1.163]),
    "action": Intrinsics(435, 436, 481, 268, (960, 540), [-0.25, 0.08, 1e-4, -1e-4, -0.012]),
    "rational": Intrinsics(252, 252, 259, 254, (512, 512),
                           [5.4, 3.4, 6e-5, -4e-5, 0.17, 5.73, 5.2, 0.92]),
    "tracker": Intrinsics(286, 286, 424, 396, (848, 800), [-0.007, 0.043, -0.041, 0.0077],
                          "fisheye"),
    "tilted": Intrinsics(400, 410, 300, 250, (640, 480), [0.2, -0.05, 0.004, -0.003, 0.01, 0.02,
                         0.01, 0.002, 0.003, -0.001, 0.002, 0.001, 0.05, -0.03]),
    "circular": Intrinsics(105, 105, 320, 240, (640, 480), [0.01, -0.004, 0, 0], "fisheye"),
    "panorama": Intrinsics.panorama((1024, 512)),
}
each_lens = pytest.mark.parametrize("lens", LENSES.values(), ids=LENSES)


def projected(lens, points):
    if lens.model == "pinhole":
        return cv2.projectPoints(points, RVEC, TVEC, lens.matrix, lens.distortion)[0][:, 0]
    x, y, z = cv2.Rodrigues(RVEC)[0] @ points.T + TVEC
    focal, center = np.array([lens.fx, lens.fy]), np.array([lens.cx, lens.cy])
    if lens.model == "panorama":
        return np.column_stack([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))]) * focal + center
    # OpenCV takes a point behind the camera for one before it.
    angle = np.arctan2(np.hypot(x, y), z)
    radius = angle * np.polyval([*lens.distortion[::-1], 1], angle**2)
    behind = np.column_stack([x, y]) * (radius / np.hypot(x, y))[:, None] * focal + center
    before = cv2.fisheye.projectPoints(points[None], RVEC, TVEC, lens.matrix, lens.distortion)[0][0]
    return np.where(z[:, None] > 0, before, behind)


@each_lens
def test_rays_and_pixels(lens):
    view = coppice.View.from_opencv(RVEC, TVEC, intrinsics=lens)
    origins, directions = view.rays(lens.size)
    pixels = np.stack(np.indices(lens.size[::-1])[::-1], -1)[::7, ::7]
    points = (origins + 3 * directions)[::7, ::7]
    seen = ~np.isnan(points[..., 0])
    assert seen.mean() > (0.5 if lens is LENSES["circular"] else 0.9)
    assert np.abs(projected(lens, points[seen]) - pixels[seen]).max() < 1e-6
    assert np.abs(view.pixels_of(points[seen], lens.size) - pixels[seen]).max() < 1e-6


def dots_for(view, lens):
    """Discs of about 9 pixels' radius in the picture, on a grid that reaches its corners."""
    width, height = lens.size
    turns = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    rim = 9.3 * np.column_stack([np.cos(turns), np.sin(turns)])
    triangles = [(0, 1 + k, 1 + (k + 1) % 32) for k in range(32)]
    # Beyond 60° of latitude, a panorama's pixels are far narrower than its samples.
    top = height / 6 if lens.model == "panorama" else 13.6
    for x in np.linspace(13.3, width - 14.6, 13):
        for y in np.linspace(top, height - top - 0.7, 9):
            try:
                rays = [view.ray_through(p, lens.size) for p in [(x, y), *(rim + (x, y))]]
            except coppice.UsageError:
                continue
            points = np.array([origin + 2 * direction for origin, direction in rays])
            yield points[0], coppice.Mesh(points, triangles)


@pytest.mark.filterwarnings("ignore:.*corners")
@each_lens
def test_centroids_in_color_and_ids(lens):
    view = coppice.View.from_opencv(rvec=RVEC, tvec=TVEC, intrinsics=lens)
    scene, white = coppice.Scene(), coppice.UnlitMaterial((1.0, 1.0, 1.0))
    centers, meshes = zip(*dots_for(view, lens), strict=True)
    for number, mesh in enumerate(meshes, 1):
        scene.add(coppice.Shape(mesh, white)).fixed_id = number
    picture = coppice.render(scene, view, ids=True, background=(0.0, 0.0, 0.0))
    srgb = picture.color[..., 0] / 255
    light = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)

    assert len(centers) > 50
    errors = []
    for number, expected in enumerate(projected(lens, np.array(centers)), 1):
        left, top = np.round(expected).astype(int) - 12
        window = np.s_[top:top + 25, left:left + 25]
        for weights in light[window], picture.ids[window] == number:
            rows, columns = np.indices(weights.shape)
            found = [np.average(columns, weights=weights), np.average(rows, weights=weights)]
            errors.append(np.hypot(*(np.add(found, (left, top)) - expected)))
    print(f"color {max(errors[::2]):.3f}, ids {max(errors[1::2]):.3f}")
    assert max(errors) < 0.3
