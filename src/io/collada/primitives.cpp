#include "io/collada/primitives.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <fmt/core.h>

namespace coppice::detail::collada {
namespace {

constexpr std::array<std::string_view, 7> primitiveTags{
    "triangles", "polylist", "polygons", "tristrips", "trifans", "lines", "linestrips"};

using Indices = std::vector<std::int32_t>;

class PrimitiveReader {
 public:
  PrimitiveReader(Library& library, pugi::xml_node element, const Table& positions)
      : library_(library), element_(element), result_{.symbol = xmlAttribute(element, "material")} {
    const pugi::xml_node vertex = Library::input(element, "VERTEX");
    if (!vertex) fail(element, fmt::format("<{}> has no VERTEX input", element.name()));
    const std::size_t vertexOffset = library.integer(vertex, "offset", 0);
    result_.inputs.push_back({"POSITION", &positions, vertexOffset});
    for (const pugi::xml_node input : element.children("input")) {
      const std::size_t offset = library.integer(input, "offset", 0);
      stride_ = std::max(stride_, offset + 1);
      addInput(input, offset);
    }
    for (const pugi::xml_node input : element.parent().child("vertices").children("input")) {
      addInput(input, vertexOffset);
    }
  }

  Primitive read() && {
    std::size_t count = 0;
    if (isElement(element_, "triangles") || isElement(element_, "lines")) {
      count = readEqualFaces(isElement(element_, "lines") ? 2 : 3);
    } else if (isElement(element_, "polylist")) {
      count = readPolylist();
    } else {
      for (const pugi::xml_node list : element_.children()) {
        if (!isElement(list, "p") && !isElement(list, "ph")) continue;
        readRun(list);
        ++count;
      }
    }
    library_.checkCount(element_, count);
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(pugi::xml_node element, std::string cause) const {
    library_.xml().fail(element, std::move(cause));
  }

  void addInput(pugi::xml_node input, std::size_t offset) {
    const std::string_view semantic = xmlAttribute(input, "semantic");
    const bool isUv = semantic == "TEXCOORD";
    if (!isUv && semantic != "NORMAL" && semantic != "COLOR") return;
    if (result_.inputCount(semantic) == (isUv ? 2 : 1)) {
      if (semantic == "NORMAL") return;
      library_.xml().warn(input, isUv ? "the UV sets after the second are left out"
                                      : "the colour sets after the first are left out");
      return;
    }
    if (!library_.find("source", xmlAttribute(input, "source"))) {
      library_.follow(input, "source", "source");
      return;
    }
    const Table& table = library_.table(library_.require(input, "source", "source"), isUv ? 2 : 3);
    if (table.size() == 0) return;  // Blender names normals that a mesh of lines lacks.
    result_.inputs.push_back({semantic, &table, offset, xmlAttribute(input, "set")});
  }

  /// Keeps, for each corner of a `<p>`, the indices of the inputs that are used.
  void appendCorners(pugi::xml_node list, Indices& corners) const {
    const Indices all = library_.integers(list, -1);
    if (all.size() % stride_ != 0) {
      fail(list,
           fmt::format("{} indices do not make whole corners of {} each", all.size(), stride_));
    }
    library_.reserve(list, all.size() / stride_, 128);
    for (std::size_t first = 0; first < all.size(); first += stride_) {
      for (const Primitive::Input& input : result_.inputs) {
        // Exporters write −1 for a corner that has no texture coordinates or colour.
        std::int32_t index = all[first + input.offset];
        if (input.semantic != "POSITION") index = std::max(index, 0);
        if (static_cast<std::size_t>(index) >= input.table->size()) {
          fail(list, fmt::format("index {} is out of range: the {} source has {} elements", index,
                                 input.semantic, input.table->size()));
        }
        corners.push_back(index);
      }
    }
  }

  std::size_t readEqualFaces(std::uint32_t size) {
    for (const pugi::xml_node list : element_.children("p")) appendCorners(list, result_.indices);
    if (result_.cornerCount() % size != 0) {
      fail(element_,
           fmt::format("{} corners do not make whole {}", result_.cornerCount(), element_.name()));
    }
    result_.faceSizes.assign(result_.cornerCount() / size, size);
    return result_.faceSizes.size();
  }

  std::size_t readPolylist() {
    for (const pugi::xml_node list : element_.children("p")) appendCorners(list, result_.indices);
    const Indices sizes = library_.integers(element_.child("vcount"));
    const auto total = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    if (total != result_.cornerCount()) {
      fail(element_, fmt::format("<vcount> adds up to {} corners, but <p> has {}", total,
                                 result_.cornerCount()));
    }
    for (const std::int32_t size : sizes) {
      if (size > 0) result_.faceSizes.push_back(static_cast<std::uint32_t>(size));
    }
    return sizes.size();
  }

  /// One polygon, strip or fan.
  void readRun(pugi::xml_node list) {
    Indices corners;
    appendCorners(isElement(list, "ph") ? list.child("p") : list, corners);
    std::vector<std::size_t> outline(corners.size() / result_.inputs.size());
    std::iota(outline.begin(), outline.end(), 0);
    if (outline.empty()) return;
    if (isElement(element_, "polygons")) {
      for (const pugi::xml_node hole : list.children("h")) joinHole(hole, corners, outline);
      addFace(corners, outline);
      return;
    }
    for (std::size_t last = 1; last < outline.size(); ++last) {
      if (isElement(element_, "linestrips")) {
        addFace(corners, std::array{last - 1, last});
      } else if (last >= 2 && isElement(element_, "trifans")) {
        addFace(corners, std::array{std::size_t{0}, last - 1, last});
      } else if (last >= 2) {
        addFace(corners, std::array{last - 2 + last % 2, last - 1 - last % 2, last});
      }
    }
  }

  void addFace(const Indices& corners, std::span<const std::size_t> face) {
    const std::size_t width = result_.inputs.size();
    for (const std::size_t corner : face) {
      const auto indices = std::span(corners).subspan(corner * width, width);
      result_.indices.insert(result_.indices.end(), indices.begin(), indices.end());
    }
    result_.faceSizes.push_back(static_cast<std::uint32_t>(face.size()));
  }

  /// Makes a hole a part of the outline, through a cut between their nearest corners.
  void joinHole(pugi::xml_node element, Indices& corners, std::vector<std::size_t>& outline) const {
    const std::size_t width = result_.inputs.size();
    const std::size_t first = corners.size() / width;
    appendCorners(element, corners);
    std::vector<std::size_t> hole(corners.size() / width - first);
    std::iota(hole.begin(), hole.end(), first);
    if (hole.size() < 3) return;
    library_.reserve(element, hole.size(), outline.size());  // This bounds the time below.

    const auto position = [&](std::size_t corner) {
      return result_.inputs[0].table->point(corners[corner * width]);
    };
    const auto normal = [&](const std::vector<std::size_t>& ring) {
      Vec3 sum(0);
      for (std::size_t at = 0; at < ring.size(); ++at) {
        sum += glm::cross(position(ring[at]), position(ring[(at + 1) % ring.size()]));
      }
      return sum;
    };
    if (glm::dot(normal(hole), normal(outline)) > 0) std::ranges::reverse(hole);

    double nearest = std::numeric_limits<double>::infinity();
    auto outer = outline.begin();
    auto inner = hole.begin();
    for (auto from = outline.begin(); from != outline.end(); ++from) {
      for (auto to = hole.begin(); to != hole.end(); ++to) {
        const double distance = glm::distance(position(*from), position(*to));
        if (distance < nearest) std::tie(nearest, outer, inner) = std::tuple(distance, from, to);
      }
    }
    std::ranges::rotate(hole, inner);
    hole.push_back(hole.front());
    hole.insert(hole.begin(), *outer);
    outline.insert(outer, hole.begin(), hole.end());
  }

  Library& library_;
  pugi::xml_node element_;
  Primitive result_;
  std::size_t stride_ = 1;
};

}  // namespace

std::size_t Primitive::inputCount(std::string_view semantic) const {
  return static_cast<std::size_t>(std::ranges::count(inputs, semantic, &Input::semantic));
}

const Table& positionsOf(Library& library, pugi::xml_node geometry) {
  const pugi::xml_node vertices = geometry.child("mesh").child("vertices");
  if (!vertices) library.xml().fail(geometry, "the geometry has no <mesh> with <vertices>");
  return library.table(library.sourceOf(vertices, "POSITION"), 3);
}

std::vector<Primitive> readPrimitives(Library& library, pugi::xml_node geometry) {
  if (!geometry.child("mesh")) {
    library.xml().warn(geometry, fmt::format("geometry {} is no <mesh>, and is left out",
                                             quote(labelOf(geometry))));
  }
  std::vector<Primitive> primitives;
  for (const pugi::xml_node element : geometry.child("mesh").children()) {
    if (std::ranges::count(primitiveTags, element.name()) == 0) continue;
    if (!element.child("p").text() && !element.child("ph")) {
      library.checkCount(element, 0);
      continue;
    }
    Primitive primitive = PrimitiveReader(library, element, positionsOf(library, geometry)).read();
    if (!primitive.faceSizes.empty()) primitives.push_back(std::move(primitive));
  }
  return primitives;
}

}  // namespace coppice::detail::collada
