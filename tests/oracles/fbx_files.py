"""Builds FBX scenes, and writes them as text or as binary in either byte order."""

import struct
import zlib

import numpy as np

TICKS_A_SECOND = 46186158000
FORMS = ("text", "binary", "big-endian")
ARRAY_TYPES = {"float64": b"d", "float32": b"f", "int64": b"l", "int32": b"i"}


class Letter(str):
    """Bare in a text file, and one byte in a binary one."""


def record(name, *fields, children=()):
    return name, fields, list(children)


def properties(values):
    return record("Properties70", children=[
        record("P", name, "", "", "A", *np.atleast_1d(value).tolist())
        for name, value in values.items()])


def array(name, values, dtype):
    return record(name, np.asarray(values, dtype).ravel())


def text_of(name, fields, children):
    if fields and isinstance(fields[0], np.ndarray):
        numbers = fields[0].view("i4") if name == "KeyAttrDataFloat" else fields[0]
        return f"{name}: *{len(numbers)} {{\na: {','.join(map(repr, numbers.tolist()))}\n}}\n"
    words = [f'"{field}"' if type(field) is str else str(field) for field in fields]
    body = " {\n" + "".join(text_of(*child) for child in children) + "}" if children else ""
    return f"{name}: {', '.join(words)}{body}\n"


def field_bytes(field, order):
    if isinstance(field, np.ndarray):
        packed = zlib.compress(field.astype(field.dtype.newbyteorder(order)).tobytes())
        sizes = struct.pack(order + "III", len(field), 1, len(packed))
        return ARRAY_TYPES[field.dtype.name] + sizes + packed
    if isinstance(field, Letter):
        return b"C" + field.encode()
    if isinstance(field, str):
        text = "\0\1".join(reversed(field.split("::"))).encode()
        return b"S" + struct.pack(order + "I", len(text)) + text
    if isinstance(field, int):
        return b"L" + struct.pack(order + "q", field)
    return b"D" + struct.pack(order + "d", field)


def append_records(out, records, order):
    for name, fields, children in records:
        start, data = len(out), b"".join(field_bytes(field, order) for field in fields)
        out += struct.pack(order + "QQQB", 0, len(fields), len(data), len(name))
        out += name.encode() + data
        if children:
            append_records(out, children, order)
        struct.pack_into(order + "Q", out, start, len(out))
    out += bytes(25)


class Scene:
    """Its unit is the metre. Objects are known by their ids, and the root's is 0."""

    def __init__(self):
        self.objects, self.connections = [], []

    def add(self, kind, subkind, owner, *children, to_property=None):
        number = 100 + len(self.objects)
        self.objects.append(record(kind, number, f"{kind}::n{number}", subkind,
                                   children=[record("Version", 100), *children]))
        if owner is not None:
            self.connect(number, owner, to_property)
        return number

    def connect(self, source, owner, to_property=None):
        self.connections.append(record("C", "OP", source, owner, to_property) if to_property
                                else record("C", "OO", source, owner))

    def model(self, parent, values):
        return self.add("Model", "Mesh", parent, properties(values))

    def mesh(self, model, points, faces, *layers):
        indices = [index for face in faces for index in (*face[:-1], ~face[-1])]
        return self.add("Geometry", "Mesh", model, array("Vertices", points, "f8"),
                        array("PolygonVertexIndex", indices, "i4"), *layers)

    def stack(self, seconds):
        return self.add("AnimationStack", "", None,
                        properties({"LocalStart": 0, "LocalStop": seconds * TICKS_A_SECOND}))

    def layer(self, stack, **values):
        return self.add("AnimationLayer", "", stack, properties({"Lock": 0, **values}))

    def animate(self, layer, target, name, curves):
        """`curves` has the records of one curve, or of three."""
        channels = ["d|X", "d|Y", "d|Z"] if len(curves) == 3 else [f"d|{name}"]
        node = self.add("AnimationCurveNode", "", layer, properties(dict.fromkeys(channels, 0.0)))
        self.connect(node, target, name)
        for channel, records in zip(channels, curves):
            self.add("AnimationCurve", "", node, *records, to_property=channel)

    def bytes(self, form):
        records = [record("FBXHeaderExtension", children=[record("FBXVersion", 7500)]),
                   record("GlobalSettings", children=[properties({"UnitScaleFactor": 100.0})]),
                   record("Objects", children=self.objects),
                   record("Connections", children=self.connections)]
        if form == "text":
            return ("; FBX 7.5.0 project file\n" + "".join(text_of(*r) for r in records)).encode()
        order = ">" if form == "big-endian" else "<"
        out = bytearray(b"Kaydara FBX Binary  \0\x1a")
        out += struct.pack(order + "?I", order == ">", 7500)
        append_records(out, records, order)
        return bytes(out)


def curve(times, values, flags=None, data=None, **extrapolations):
    """Linear, unless it has flags. `Pre` and `Post` are each a letter and a count."""
    count = len(times)
    return [array("KeyTime", np.round(np.multiply(times, TICKS_A_SECOND)), "i8"),
            array("KeyValueFloat", values, "f4"),
            array("KeyAttrFlags", [4] * count if flags is None else flags, "i4"),
            array("KeyAttrDataFloat", np.zeros((count, 4)) if data is None else data, "f4"),
            array("KeyAttrRefCount", [1] * count, "i4"),
            *(record(f"{side}-Extrapolation",
                     children=[record("Type", Letter(mode)), record("Repetition", repetitions)])
              for side, (mode, repetitions) in extrapolations.items())]
