"""Assets, and pictures of them, from one procedure with many inputs."""

import itertools
import os
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from .. import _native
from .._errors import CoppiceWarning, Error, UsageError
from ._dependencies import listed
from ._item_manifest import ItemManifest
from ._job import Item, Job, Product, digest_of_json, plain
from ._pictures import (
    disable_hysteresis, fingerprint_of_options, picture_product, portable_options,
    render_keywords, renderer_for,
)
from ._sweep import File, Progress, by_name, safe_name, sweep

Inputs = Mapping[str, Any]
Prepared = tuple[_native.Procedure, _native.Renderer | None]
GEOMETRY, IMAGE = "Geometry::Geometry", "Geometry::Image"
# The first is the default.
FORMATS = {
    GEOMETRY: tuple(_native._save_extensions()),
    IMAGE: ("png", "jpg", "hdr", "exr", "npy"),
}


def grid(**choices: Iterable[Any]) -> dict[str, dict[str, Any]]:
    """Every combination of the inputs' values, named as in `seed=7_height=2.5`."""

    def text(value: Any) -> str:
        return ",".join(map(text, value)) if isinstance(value, list) else str(value)

    variants: dict[str, dict[str, Any]] = {}
    for name, values in choices.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise UsageError(f"'{name}' needs a list of values, such as [{values!r}]")
    for values in itertools.product(*choices.values()):
        inputs = dict(zip(choices, values))
        name = safe_name("_".join(f"{key}={text(plain(each))}" for key, each in inputs.items()))
        name = name or "defaults"
        if name in variants:
            raise UsageError(f"two variants would both be named {name}")
        variants[name] = inputs
    return variants


@dataclass
class _ProcedureJob(Job):
    graph: Path
    formats: dict[str, str | None]
    picture: dict[str, Any] | None

    def prepare(self, worker: int | None) -> Prepared:
        renderer = None if self.picture is None else renderer_for(self.picture, worker)
        return _native.Procedure(self.graph), renderer

    def make(self, prepared: Prepared, item: Item) -> Product:
        # A model's sidecars are known only once it has been saved.
        scratch = os.environ.get("COPPICE_WORKER_SCRATCH")
        with tempfile.TemporaryDirectory(prefix="coppice-", dir=scratch) as folder:
            try:
                product = self._make_in(Path(folder), prepared, item)
            except Error as error:
                raise Error(str(error).replace(folder + os.sep, "")) from None
            product.files |= {file.name: file.read_bytes() for file in Path(folder).iterdir()}
        return Product(dict(sorted(product.files.items())), product.record)

    def _make_in(self, folder: Path, prepared: Prepared, item: Item) -> Product:
        procedure, renderer = prepared
        result = procedure.run(item.request, outputs=list(self.formats))
        record: dict[str, Any] = {"files": {}, "values": {}, "warnings": result.warnings}
        record["dependencies"] = listed(result._dependencies, self.base)
        for output, value in result.items():
            if self.formats[output] is None or value is None:
                record["values"][output] = (
                    str(value) if isinstance(value, _native.Data) else plain(value)
                )
                continue
            file = folder / f"{item.name}.{safe_name(output)}.{self.formats[output]}"
            record["files"][output] = file.name
            if file.suffix == ".npy":
                np.save(file, value)
                continue
            is_model = isinstance(value, _native.Geometry)
            texts = value.save(file) if is_model else _native.write_image(file, value)
            # Without the file's name, they read the same for each variant.
            causes = [text.removeprefix(f"{file}: ") for text in texts]
            record["warnings"] += [f"output '{output}': {cause}" for cause in causes]

        if renderer is None or self.picture is None:
            return Product({}, record)
        shown = next(v for v in result.values() if isinstance(v, _native.Geometry))
        scene = _native.Scene()
        scene.add(shown.to_nodes())
        disable_hysteresis(scene)
        picture = renderer.render(scene, **render_keywords(self.picture))
        made = picture_product(picture, f"{item.name}.picture")
        return Product(made.files, record | {"picture": made.record})


def _formats(
    procedure: _native.Procedure, outputs: Mapping[str, str | None] | Iterable[str] | None
) -> dict[str, str | None]:
    """Each wanted output's extension. One with None goes into the manifest itself."""
    table = procedure.outputs
    names = [outputs] if isinstance(outputs, str) else table if outputs is None else outputs
    formats = {}
    for name in names:
        if name not in table:
            raise UsageError(f"no output is '{name}', only {', '.join(table)}", procedure.file)
        known = FORMATS.get(table[name].type, ())
        chosen = outputs[name] if isinstance(outputs, Mapping) else None
        if chosen is not None and chosen.lstrip(".") not in known:
            raise UsageError(
                f"the output '{name}' cannot be saved as '{chosen}': "
                f"give {', '.join(known) or None}",
                procedure.file,
            )
        formats[name] = chosen.lstrip(".") if chosen else next(iter(known), None)
    if not formats:
        raise UsageError("the sweep has no output", procedure.file)
    return formats


def _fingerprint_of_graph(procedure: _native.Procedure) -> list[Any]:
    """Without its layout, which changes no result."""
    root = ElementTree.fromstring(_native._canonical_graph_xml(procedure.file))
    for graph in list(root.iter("graph")):
        for layout in graph.findall("layout"):
            graph.remove(layout)
    for loaded in procedure._dependencies:
        if not loaded.is_current():
            message = f"{loaded.file} has changed, and this process keeps the one that it loaded"
            warnings.warn(message, CoppiceWarning, stacklevel=3)
    logic = [[each.tag, each.attrib] for each in root.iter()]
    return [logic, [loaded.state for loaded in procedure._dependencies]]


def _item(procedure: _native.Procedure, name: str, given: Inputs) -> Item:
    table = procedure.inputs
    if not isinstance(given, Mapping):
        raise UsageError(f"variant {name} is {given!r}, and not a dict of inputs")
    inputs = {}
    for key, value in given.items():
        if key not in table:
            raise UsageError(f"no input is '{key}', only {', '.join(table)}", procedure.file)
        inputs[key] = Path(value).resolve() if isinstance(value, os.PathLike) else value
    described = plain(given)
    # A relative path means another file from another working folder.
    files = [value for value in inputs.values() if isinstance(value, Path)]
    places = [os.path.relpath(file, procedure.file.parent) for file in files]
    return Item(name, inputs, digest_of_json([dict(given), places]), {"inputs": described})


def sweep_procedure(
    graph: File,
    variants: Mapping[str, Inputs] | Iterable[Inputs],
    folder: File,
    *,
    outputs: Mapping[str, str | None] | Iterable[str] | None = None,
    picture: Mapping[str, Any] | None = None,
    scheduler: Any = None,
    workers: int | None = None,
    progress: Progress = True,
) -> list[dict[str, Any]]:
    """Runs a graph for each variant into `folder`, and returns the manifest's items.

    variants: the inputs of each run, by name as from `grid`, or in a list.
    outputs: those to make, or a dict of their extensions. By default all, as .glb and .png.
    picture: options of `coppice.render`, for a picture of each variant's first geometry.
    scheduler: the address of a Dask scheduler, or a client. Without it, a local cluster starts.
    workers: that cluster's processes: one a core by default. With 0, the work is done here.
    progress: whether to show a bar, or a function that takes the items done and their total.
    """
    file = Path(graph).resolve()
    procedure = _native.Procedure(file)
    formats = _formats(procedure, outputs)
    if picture is not None and all(procedure.outputs[name].type != GEOMETRY for name in formats):
        raise UsageError("a picture needs a geometry among the outputs", file)
    options = None if picture is None else portable_options(picture)
    settings = None if options is None else fingerprint_of_options(options)
    fingerprint = digest_of_json([_fingerprint_of_graph(procedure), formats, settings])
    job = _ProcedureJob(fingerprint, file, file.parent, file, formats, options)
    items = [_item(procedure, name, given) for name, given in by_name(variants).items()]
    return sweep(ItemManifest(Path(folder), job), items, scheduler, workers, progress)
