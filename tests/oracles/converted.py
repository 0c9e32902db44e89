"""Has the command convert a mesh with a normal map, and reads the plain glTF that it saves."""

import base64
import io
import json
import struct
import subprocess

import numpy as np
from PIL import Image

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
DTYPES = {5121: "u1", 5123: "u2", 5125: "u4", 5126: "f4"}


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def gltf_of(positions, normals, uvs, triangles, image):
    arrays = [np.asarray(values, "f4") for values in (positions, normals, uvs)]
    arrays.append(np.asarray(triangles, "u4").reshape(-1, 1))
    types = ["VEC3", "VEC3", "VEC2", "SCALAR"]
    attributes = {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}
    is_ktx = image.startswith(b"\xabKTX")
    return {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_texture_basisu"] * is_ktx,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 3, "material": 0}]}],
        "materials": [{"normalTexture": {"index": 0}}],
        "textures": [
            {"extensions": {"KHR_texture_basisu": {"source": 0}}} if is_ktx else {"source": 0}
        ],
        "images": [{"uri": data_uri(image)}],
        "buffers": [{"uri": data_uri(a.tobytes()), "byteLength": a.nbytes} for a in arrays],
        "bufferViews": [{"buffer": at, "byteLength": a.nbytes} for at, a in enumerate(arrays)],
        "accessors": [
            {"bufferView": at, "count": len(a), "type": types[at],
             "componentType": 5126 if at < 3 else 5125}
            for at, a in enumerate(arrays)
        ],
    }


class Converted:
    def __init__(self, folder, mesh, image):
        source, self.file = folder / "source.gltf", folder / "converted.glb"
        source.write_text(json.dumps(gltf_of(*mesh, image)))
        command = ["coppice", "convert", source, self.file]
        self.warnings = subprocess.run(command, check=True, capture_output=True, text=True).stderr
        glb = self.file.read_bytes()
        (length,) = struct.unpack_from("<I", glb, 12)
        self.json, self.binary = json.loads(glb[20:20 + length]), glb[28 + length:]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view.get("byteOffset", 0):][:view["byteLength"]]

    def accessor(self, index):
        accessor = self.json["accessors"][index]
        width = WIDTHS[accessor["type"]]
        return np.frombuffer(self.view(accessor["bufferView"]), DTYPES[accessor["componentType"]],
                             width * accessor["count"], accessor.get("byteOffset", 0)
                             ).reshape(-1, width)

    def at_corners(self, attribute):
        (primitive,) = self.json["meshes"][0]["primitives"]
        corners = self.accessor(primitive["indices"]).ravel()
        return self.accessor(primitive["attributes"][attribute])[corners]

    def pixels(self):
        png = self.view(self.json["images"][0]["bufferView"])
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
