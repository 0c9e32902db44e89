"""pycocotools must read our COCO files, and OpenCV must find our BOP models where the masks are."""

import json

import cv2
import numpy as np
import pytest
from pycocotools import mask as rle
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import coppice

LENS = coppice.Intrinsics(fx=300, fy=280, cx=150.2, cy=125.7, size=(320, 240))


@pytest.fixture(scope="module")
def pictures():
    """Heaps of parts that hide each other and cross the edges. Some are stretched or mirrored."""
    scene, random = coppice.Scene(), np.random.default_rng(1)
    scene.add(coppice.Shape(coppice.plane_mesh((9, 9))))
    meshes = [coppice.box_mesh((0.1, 0.05, 0.2)), coppice.torus_mesh(0.06, 0.02),
              coppice.cone_mesh(0.05, 0.15), coppice.sphere_mesh(0.03)]
    parts = []
    for index in range(24):
        scale = [(1, 1, 1), (1, 1.5, 0.7), (1, -1, 1), (1, 1, 1)][index % 4]
        parts.append(scene.add(coppice.Transform(scale=scale)))
        parts[-1].class_id = 1 + index % 4
        parts[-1].add(coppice.Shape(meshes[index % 4]))
        parts[-1].add(coppice.Transform((0.03, 0.04, 0))).add(coppice.Shape(meshes[3]))
    renderer, made = coppice.Renderer("cpu"), []
    for _ in range(3):
        for part in parts:
            part.translation = random.uniform((-0.4, -0.1, -0.3), (0.4, 0.2, 0.3))
            part.set_rotation(random.uniform(0, 3), random.normal(size=3))
        eye = random.uniform(0.4, 0.6, 3)
        view = coppice.View(coppice.look_at(eye, (0, 0, 0)), intrinsics=LENS)
        made.append(renderer.render(scene, view, depth=True, labels=True))
    assert any(each.visible_area == 0 for picture in made for each in picture.labels.objects)
    return made


def write(writer, pictures):
    with writer:
        for picture in pictures:
            writer.add(picture)


def read(file):
    return cv2.imread(str(file), cv2.IMREAD_UNCHANGED)


def test_pycocotools_reads_our_masks_and_scores_them_as_perfect(tmp_path, pictures):
    write(coppice.CocoWriter(tmp_path), pictures)
    coco = COCO(tmp_path / "annotations.json")
    for number, picture in enumerate(pictures):
        image = coco.imgs[number]
        assert np.array_equal(read(tmp_path / image["file_name"]), picture.color[..., 2::-1])
        assert image["depth_scale"] == 1
        assert abs(read(tmp_path / image["depth_file_name"]) - 1000 * picture.depth).max() < 0.501
        shown = [each for each in picture.labels.objects if each.visible_area]
        for note, label in zip(coco.imgToAnns[number], shown, strict=True):
            assert np.array_equal(coco.annToMask(note), label.visible_mask)
            assert note["area"] == rle.area(note["segmentation"])
            assert note["category_id"] == label.class_id
            for kind, mask in [("", label.visible_mask), ("amodal_", label.amodal_mask)]:
                theirs = rle.encode(np.asfortranarray(mask, np.uint8))
                assert note[f"{kind}segmentation"]["counts"] == theirs["counts"].decode()
                assert note[f"{kind}bbox"] == rle.toBbox(theirs).tolist()

    for kind, key in [("segm", "segmentation"), ("bbox", "bbox")]:
        found = [{"score": 1, **{name: note[name] for name in ("image_id", "category_id", key)}}
                 for note in coco.anns.values()]
        scores = COCOeval(coco, coco.loadRes(found), kind)
        scores.evaluate()
        scores.accumulate()
        scores.summarize()
        assert scores.stats[0] == pytest.approx(1)


def read_ply(file):
    """With only the types that bop_toolkit's reader has."""
    header, _, body = file.read_bytes().partition(b"end_header\n")
    lines = [line.split() for line in header.decode().splitlines()]
    assert "property list uchar int vertex_indices".split() in lines
    types = {"float": "<f4", "double": "<f8", "uchar": "u1"}
    fields = [(line[2], types[line[1]]) for line in lines if line[0] == "property" and not line[3:]]
    vertices = np.frombuffer(body, fields, next(int(line[2]) for line in lines if "vertex" in line))
    faces = np.frombuffer(body, [("count", "u1"), ("corners", "<i4", 3)], offset=vertices.nbytes)
    points, normals = (np.stack([vertices[prefix + axis] for axis in "xyz"], -1).astype(float)
                       for prefix in ("", "n"))
    return points, normals, faces["corners"]


def test_each_bop_model_in_its_pose_covers_its_amodal_mask(tmp_path, pictures):
    write(coppice.BopWriter(tmp_path), pictures)
    scene = tmp_path / "train/000000"
    poses, infos, cameras = (json.loads((scene / f"scene_{name}.json").read_text())
                             for name in ("gt", "gt_info", "camera"))
    models = {}
    for key, info in json.loads((tmp_path / "models/models_info.json").read_text()).items():
        points, normals, faces = read_ply(tmp_path / f"models/obj_{int(key):06}.ply")
        models[int(key)] = points, faces
        assert info["diameter"] == pytest.approx(
            max(np.linalg.norm(points - point, axis=1).max() for point in points))
        assert [info[f"size_{axis}"] for axis in "xyz"] == pytest.approx(np.ptp(points, axis=0))
        a, b, c = points[faces.T]
        assert np.sum(a * np.cross(b, c)) > 0  # The volume, if the faces look outwards.
        assert np.sum(np.cross(b - a, c - a) * normals[faces].sum(1), axis=1).min() >= 0

    for number, picture in enumerate(pictures):
        camera = cameras[str(number)]
        depth = read(scene / f"depth/{number:06}.png") * camera["depth_scale"]
        assert abs(depth - 1000 * picture.depth).max() < 0.51 * camera["depth_scale"]
        rows = zip(poses[str(number)], infos[str(number)], picture.labels.objects, strict=True)
        for index, (pose, info, label) in enumerate(rows):
            amodal, visible = (read(scene / f"{kind}/{number:06}_{index:06}.png")
                               for kind in ("mask", "mask_visib"))
            assert np.array_equal(visible, 255 * label.visible_mask)
            assert info["px_count_visib"] == np.count_nonzero(visible)
            points, faces = models[pose["obj_id"]]
            turn = cv2.Rodrigues(np.reshape(pose["cam_R_m2c"], (3, 3)))[0]
            pixels = cv2.projectPoints(points, turn, np.array(pose["cam_t_m2c"]),
                                       np.reshape(camera["cam_K"], (3, 3)), None)[0][:, 0]
            # OpenCV also fills the pixels that an edge only touches, so it draws nine times finer.
            fine = np.zeros(np.multiply(amodal.shape, 9), np.uint8)
            for corners in np.rint(256 * (9 * pixels[faces] + 4)).astype(np.int32):
                cv2.fillConvexPoly(fine, corners, 255, shift=8)
            around = np.stack([fine[y::9, x::9] for y in range(3, 6) for x in range(3, 6)])
            assert not (amodal & ~around.max(axis=0)).any()
            assert np.count_nonzero(around.min(axis=0) & ~amodal) <= 2  # In a crack.
