"""The graphs of benchmarks/graphs as Blender 3.4's Geometry Nodes, in which Z is up.

usage: blender --background --python procedures.py -- WORKLOAD REPEATS
"""

import json
import math
import os
import statistics
import sys
import time
from array import array
from typing import Any, Callable

import bpy

Figures = dict[str, float]
Socket = Any

POINTS = 1_000_000


class Graph:
    """A modifier whose one number, `amount`, is changed before each run."""

    def __init__(self) -> None:
        self.tree = bpy.data.node_groups.new("workload", "GeometryNodeTree")
        self.tree.inputs.new("NodeSocketGeometry", "geometry")
        self.key = self.tree.inputs.new("NodeSocketFloat", "amount").identifier
        self.tree.outputs.new("NodeSocketGeometry", "geometry")
        self.geometry, self.amount = self.tree.nodes.new("NodeGroupInput").outputs[:2]
        self.object = bpy.data.objects.new("workload", bpy.data.meshes.new("workload"))
        bpy.context.scene.collection.objects.link(self.object)

    def add(self, kind: str, inputs: dict[int | str, Any], **settings: str) -> list[Socket]:
        """Gives the outputs that the settings leave in use."""
        node = self.tree.nodes.new(kind)
        for name, setting in settings.items():
            setattr(node, name, setting)
        usable = [socket for socket in node.inputs if socket.enabled]
        sockets = dict(enumerate(usable)) | {socket.name: socket for socket in usable}
        for key, value in inputs.items():
            for source in value if isinstance(value, list) else [value]:
                if isinstance(source, bpy.types.NodeSocket):
                    self.tree.links.new(source, sockets[key])
                else:
                    sockets[key].default_value = source
        return [socket for socket in node.outputs if socket.enabled]

    def math(self, operation: str, first: Any, second: Any) -> Socket:
        return self.add("ShaderNodeMath", {0: first, 1: second}, operation=operation)[0]

    def part(self, kind: str, axis: int) -> Socket:
        return self.add("ShaderNodeSeparateXYZ", {0: self.add(kind, {})[0]})[axis]

    def grid(self, size: float, columns: int, rows: int) -> Socket:
        return self.add("GeometryNodeMeshGrid", dict(enumerate([size, size, columns, rows])))[0]

    def box(self) -> Socket:
        return self.add("GeometryNodeMeshCube", {})[0]

    def seconds(self, result: Socket, repeats: int) -> float:
        """The median time of an update. The first, which prepares the graph, is left out."""
        self.tree.links.new(result, self.tree.nodes.new("NodeGroupOutput").inputs[0])
        modifier = self.object.modifiers.new("workload", "NODES")
        modifier.node_group = self.tree
        self.depsgraph = bpy.context.evaluated_depsgraph_get()
        times = []
        for run in range(repeats + 1):
            modifier[self.key] = 1 + run / 1024
            self.object.update_tag(refresh={"DATA"})
            start = time.perf_counter()
            self.depsgraph.update()
            times.append(time.perf_counter() - start)
        return statistics.median_high(times[1:])

    def mesh(self) -> Any:
        return self.object.evaluated_get(self.depsgraph).data

    def mesh_figures(self) -> Figures:
        return {"count": len(self.mesh().vertices), "faces_check": len(self.mesh().polygons)}


def ground(graph: Graph, amount: Any) -> Socket:
    # A detail of 5 is six octaves. The result runs from 0 to 1, which is half of Coppice's range.
    noise = graph.add("ShaderNodeTexNoise", {"Scale": 0.01, "Detail": 5})[0]
    height = graph.math("MULTIPLY", noise, graph.math("MULTIPLY", amount, 100))
    offset = graph.add("ShaderNodeCombineXYZ", {"Z": height})[0]
    flat = graph.grid(1000, 1024, 1024)
    return graph.add("GeometryNodeSetPosition", {0: flat, "Offset": offset})[0]


def terrain(graph: Graph, repeats: int) -> Figures:
    return {"value": 1e3 * graph.seconds(ground(graph, graph.amount), repeats),
            **graph.mesh_figures()}


def forest(graph: Graph, repeats: int, tweak: bool = False) -> Figures:
    land = ground(graph, 1 if tweak else graph.amount)
    density = graph.math("MULTIPLY", graph.part("GeometryNodeInputNormal", 2), 0.5)
    points = graph.add("GeometryNodeDistributePointsOnFaces", {0: land, "Density": density})[0]
    rotation = graph.add("FunctionNodeRandomValue", {"Max": (0.1, 0.1, math.tau)},
                         data_type="FLOAT_VECTOR")[0]
    scale = graph.add("FunctionNodeRandomValue",
                      {"Min": 0.5, "Max": graph.amount if tweak else 1, "Seed": 1})[0]
    trees = graph.add("GeometryNodeInstanceOnPoints",
                      {0: points, "Instance": graph.box(), "Rotation": rotation, "Scale": scale})[0]
    seconds = graph.seconds(graph.add("GeometryNodeJoinGeometry", {0: [land, trees]})[0], repeats)
    return {"value": 1e3 * seconds,
            "count": sum(copy.is_instance for copy in graph.depsgraph.object_instances),
            "faces_check": len(graph.mesh().polygons)}


def field_chain(graph: Graph, repeats: int) -> Figures:
    line = array("f", bytes(12 * POINTS))
    line[::3] = array("f", (index / POINTS for index in range(POINTS)))
    graph.object.data.vertices.add(POINTS)
    graph.object.data.vertices.foreach_set("co", line)
    value = x = graph.part("GeometryNodeInputPosition", 0)
    for turn in range(10):
        value = graph.math("MULTIPLY", value, graph.amount)
        value = graph.math("ADD", value, x)
        value = graph.math("SUBTRACT", value, (turn + 1) / 100)
        value = graph.math("MAXIMUM", value, 0.25)
        value = graph.math("DIVIDE", value, 1.5)
    stored = graph.add("GeometryNodeStoreNamedAttribute",
                       {0: graph.geometry, "Name": "value", "Value": value})[0]
    seconds = graph.seconds(stored, repeats)
    values = array("f", bytes(4 * POINTS))
    graph.mesh().attributes["value"].data.foreach_get("value", values)
    return {"value": 1e3 * seconds, "count": len(graph.mesh().vertices), "sum_check": sum(values)}


def realize(graph: Graph, repeats: int) -> Figures:
    copies = graph.add("GeometryNodeInstanceOnPoints", {
        0: graph.grid(200, 100, 100), "Instance": graph.grid(1, 25, 20), "Scale": graph.amount})[0]
    whole = graph.add("GeometryNodeRealizeInstances", {0: copies})[0]
    return {"value": 1e3 * graph.seconds(whole, repeats), **graph.mesh_figures()}


def tiny(graph: Graph, repeats: int) -> Figures:
    moved = graph.add("GeometryNodeTransform", {
        0: graph.box(), "Translation": graph.amount, "Rotation": (0.1, 0.2, 0.3)})[0]
    return {"value": 1e6 * graph.seconds(moved, repeats), **graph.mesh_figures()}


WORKLOADS: dict[str, Callable[[Graph, int], Figures]] = {
    "terrain": terrain,
    "forest": forest,
    "forest-tweak": lambda graph, repeats: forest(graph, repeats, tweak=True),
    "field-chain": field_chain,
    "realize": realize,
    "tiny": tiny,
}


def main() -> None:
    name, repeats = sys.argv[sys.argv.index("--") + 1:]
    for default in list(bpy.data.objects):
        bpy.data.objects.remove(default)
    print(json.dumps(WORKLOADS[name](Graph(), int(repeats))), flush=True)
    os._exit(0)  # Blender would print more lines on its way out.


if __name__ == "__main__":
    main()
