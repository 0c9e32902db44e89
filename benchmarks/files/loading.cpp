#include "files/loading.h"

#include <array>
#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "files/fbx_writer.h"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr int gridColumns = 1000;
constexpr int gridRowsInATenth = 100;
constexpr int nodesInATenth = 10'000;

/// Hills, as a scanner would see them.
template <class Write>
void forEachGridVertex(int rows, const Write& write) {
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= gridColumns; ++column) {
      const double x = 0.01 * column;
      const double y = 0.01 * row;
      write(x, y, std::sin(x) * std::cos(y));
    }
  }
}

std::array<double, 3> gridNormal(double x, double y) {
  const double alongX = -std::cos(x) * std::cos(y);
  const double alongY = std::sin(x) * std::sin(y);
  const double length = std::hypot(alongX, alongY, 1.0);
  return {alongX / length, alongY / length, 1 / length};
}

template <class Write>
void forEachGridTriangle(int rows, int firstIndex, const Write& write) {
  for (int cell = 0; cell < rows * gridColumns; ++cell) {
    const int low = firstIndex + cell + cell / gridColumns;
    const int high = low + gridColumns + 1;
    write(low, low + 1, high + 1);
    write(low, high + 1, high);
  }
}

void writeObj(std::ostream& out, int tenths) {
  const int rows = tenths * gridRowsInATenth;
  forEachGridVertex(rows, [&](double x, double y, double z) {
    out << fmt::format("v {:f} {:f} {:f}\n", x, y, z);
  });
  forEachGridVertex(rows, [&](double x, double y, double /*z*/) {
    out << fmt::format("vt {:f} {:f}\n", x / 10, y / 10);
  });
  forEachGridVertex(rows, [&](double x, double y, double /*z*/) {
    const std::array<double, 3> normal = gridNormal(x, y);
    out << fmt::format("vn {:f} {:f} {:f}\n", normal[0], normal[1], normal[2]);
  });
  forEachGridTriangle(rows, 1, [&](int a, int b, int c) {
    out << fmt::format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", a, b, c);
  });
}

/// As Maya and Blender write it: floats stored as doubles, a normal for each corner, and indexed
/// UVs.
void writeFbxGeometry(FbxWriter& file, int rows) {
  std::vector<double> positions;
  std::vector<double> uvs;
  std::vector<std::array<double, 3>> pointNormals;
  const auto append = [](std::vector<double>& to, const auto& numbers) {
    for (const double number : numbers) to.push_back(static_cast<float>(number));
  };
  forEachGridVertex(rows, [&](double x, double y, double z) {
    append(positions, std::array{x, y, z});
    append(uvs, std::array{x / 10, y / 10});
    pointNormals.push_back(gridNormal(x, y));
  });
  std::vector<std::int32_t> polygons;
  std::vector<std::int32_t> corners;
  forEachGridTriangle(rows, 0, [&](int a, int b, int c) {
    polygons.insert(polygons.end(), {a, b, ~c});
    corners.insert(corners.end(), {a, b, c});
  });
  std::vector<double> normals;
  for (const std::int32_t point : corners)
    append(normals, pointNormals[static_cast<std::size_t>(point)]);

  const auto mapping = [&](const char* reference) {
    file.record("MappingInformationType", {FbxWriter::text("ByPolygonVertex")});
    file.record("ReferenceInformationType", {FbxWriter::text(reference)});
  };
  file.record("Vertices", {FbxWriter::array(positions)});
  file.record("PolygonVertexIndex", {FbxWriter::array(polygons)});
  file.record("LayerElementNormal", {FbxWriter::id(0)}, [&] {
    mapping("Direct");
    file.record("Normals", {FbxWriter::array(normals)});
  });
  file.record("LayerElementUV", {FbxWriter::id(0)}, [&] {
    mapping("IndexToDirect");
    file.record("UV", {FbxWriter::array(uvs)});
    file.record("UVIndex", {FbxWriter::array(corners)});
  });
}

void writeFbx(std::ostream& out, int tenths) {
  FbxWriter file(out);
  const auto text = FbxWriter::text;
  const auto id = FbxWriter::id;
  file.record("Objects", {}, [&] {
    file.record("Model", {id(1), text("hills"), text("Mesh")});
    file.record("Geometry", {id(2), text("hills"), text("Mesh")},
                [&] { writeFbxGeometry(file, tenths * gridRowsInATenth); });
  });
  file.record("Connections", {}, [&] {
    file.record("C", {text("OO"), id(1), id(0)});
    file.record("C", {text("OO"), id(2), id(1)});
  });
  file.endList();
}

void writePly(std::ostream& out, int tenths) {
  const int rows = tenths * gridRowsInATenth;
  out << fmt::format(
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
      "property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
      (rows + 1) * (gridColumns + 1), 2 * rows * gridColumns);
  forEachGridVertex(
      rows, [&](double x, double y, double z) { out << fmt::format("{:f} {:f} {:f}\n", x, y, z); });
  forEachGridTriangle(rows, 0,
                      [&](int a, int b, int c) { out << fmt::format("3 {} {} {}\n", a, b, c); });
}

/// A tree with ten children to a node. Each node has a name, a pose and one of 16 meshes.
void writeGltf(std::ostream& out, int tenths) {
  const int nodes = tenths * nodesInATenth;
  out << R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[)";
  for (int node = 0; node < nodes; ++node) {
    const double angle = 0.001 * node;
    out << fmt::format(R"({}{{"name":"part {}","mesh":{},"translation":[{:g},{:g},0.5],)"
                       R"("rotation":[0,{:g},0,{:g}])",
                       node == 0 ? "" : ",", node, node % 16, node % 10 - 4.5, 0.37 * (node % 97),
                       std::sin(angle), std::cos(angle));
    const int first = 10 * node + 1;
    for (int child = first; child < first + 10 && child < nodes; ++child) {
      out << (child == first ? R"(,"children":[)" : ",") << child;
    }
    out << (first < nodes ? "]}" : "}");
  }
  out << R"(],"meshes":[)";
  for (int mesh = 0; mesh < 16; ++mesh) {
    out << (mesh == 0 ? "" : ",") << R"({"primitives":[{"attributes":{"POSITION":0}}]})";
  }
  out << R"(],"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3",)"
         R"("min":[0,0,0],"max":[1,1,0]}],"bufferViews":[{"buffer":0,"byteLength":36}],)"
         R"("buffers":[{"byteLength":36,"uri":"data:application/octet-stream;base64,)"
         R"(AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
}

using Writer = void (*)(std::ostream& out, int tenths);

fs::path sampleFile(const std::string& extension, Writer write, int tenths) {
  fs::path file = fs::path(BENCH_FILES) / fmt::format("{}-tenths.{}", tenths, extension);
  if (fs::exists(file)) return file;
  fs::create_directories(file.parent_path());
  const fs::path draft = fs::path(file).replace_extension("part");
  std::ofstream out(draft, std::ios::binary);
  write(out, tenths);
  out.close();
  if (!out) throw std::runtime_error("cannot write " + draft.string());
  fs::rename(draft, file);
  return file;
}

double peakResidentBytes() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:" && status >> kilobytes) return 1024 * kilobytes;
  }
  throw std::runtime_error("cannot read /proc/self/status");
}

/// For a tenth of the file, it gives ten times what the load took.
Figures measureLoad(const Loader& load, const fs::path& file, int tenths) {
  const double before = residentBytes();
  std::function<double()> countTriangles;
  const double time = millisecondsOf([&] { countTriangles = load(file); });
  const double added = peakResidentBytes() - before;
  const double scale = 10.0 / tenths;
  return {{"value", scale * time},
          {"count", scale * countTriangles()},
          {"peak_mb", (before + scale * added) / 1e6}};
}

}  // namespace

Workloads loadingWorkloads(const Loader& load) {
  const std::map<std::string, Writer> writers{
      {"fbx", writeFbx}, {"gltf", writeGltf}, {"obj", writeObj}, {"ply", writePly}};
  Workloads workloads;
  for (const auto& writer : writers) {
    for (const int tenths : {1, 10}) {
      const auto name = fmt::format("load-{}{}", writer.first, tenths == 1 ? "-tenth" : "");
      workloads[name] = [=](int /*repeats*/) {
        return measureLoad(load, sampleFile(writer.first, writer.second, tenths), tenths);
      };
    }
  }
  return workloads;
}

}  // namespace bench
