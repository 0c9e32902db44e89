#include "io/mjcf/textures.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/core/limits.h"

#include "core/math/random.h"
#include "io/robot/surfaces.h"

namespace coppice::detail::mjcf {
namespace {

constexpr int cubeSides = 6;

/// The direction of a side's centre, and of its image's right and down, as in OpenGL.
Mat3 axesOfSide(int side) {
  static const std::array<Mat3, cubeSides> axes{
      Mat3({0, 0, -1}, {0, -1, 0}, {1, 0, 0}), Mat3({0, 0, 1}, {0, -1, 0}, {-1, 0, 0}),
      Mat3({1, 0, 0}, {0, 0, 1}, {0, 1, 0}),   Mat3({1, 0, 0}, {0, 0, -1}, {0, -1, 0}),
      Mat3({1, 0, 0}, {0, -1, 0}, {0, 0, 1}),  Mat3({-1, 0, 0}, {0, -1, 0}, {0, 0, -1})};
  return axes.at(static_cast<std::size_t>(side));
}

/// `colorAt(side, x, y)` is sRGB. As in MuJoCo, it is rounded down.
ImageData paint(Size size, int sides, RobotElement element, const auto& colorAt) {
  const double pixels = static_cast<double>(size.width) * size.height * sides;
  if (pixels > static_cast<double>(limits().imagePixels)) {
    element.fail("the texture has more pixels than the limit (Limits::imagePixels)");
  }
  element.reserve(static_cast<std::uint64_t>(pixels), 3);
  std::vector<std::uint8_t> bytes;
  bytes.reserve(3 * static_cast<std::size_t>(pixels));
  for (int y = 0; y < size.height * sides; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Vec3 color = glm::clamp(colorAt(y / size.height, x, y % size.height), 0.0, 1.0);
      for (int at = 0; at < 3; ++at)
        bytes.push_back(static_cast<std::uint8_t>(255 * color[at] + 1e-4));
    }
  }
  return {{size.width, size.height * sides}, 3, Array<std::uint8_t>(std::move(bytes))};
}

/// MuJoCo's built-in patterns.
class Pattern {
 public:
  Pattern(const Attributes& texture, bool isCube)
      : isCube_(isCube),
        kind_(texture.choice("builtin", {"flat", "checker", "gradient"})),
        mark_(texture.choice("mark", {"none", "edge", "cross", "random"})),
        first_(texture.vector("rgb1", Vec3(0.8))),
        second_(texture.vector("rgb2", Vec3(0.5))),
        markColor_(texture.vector("markrgb")),
        markChance_(texture.number("random", 0.01)) {
    constexpr int widest = 1 << 16;
    size_.width = texture.integer("width", 0, 1, widest);
    size_.height = isCube ? size_.width : texture.integer("height", 0, 1, widest);
  }

  Size size() const { return size_; }

  Vec3 operator()(int side, int x, int y) const {
    if (isMarked(side, x, y)) return markColor_;
    if (kind_ == "flat") return side == 3 ? second_ : first_;
    if (kind_ == "checker") {
      return ((x < size_.width / 2) == (y < size_.height / 2)) == (side < 4) ? first_ : second_;
    }
    const Vec2 at = 2.0 * Vec2(x, y) / glm::max(Vec2(size_.width, size_.height) - 1.0, 1.0) - 1.0;
    const double way = isCube_
                           ? -std::asin(glm::normalize(axesOfSide(side) * Vec3(at, 1)).y) / (pi / 2)
                           : 2 * glm::length(at) - 1;
    const double share = (1 + way * std::sqrt(2 / (1 + way * way))) / 2;
    return glm::mix(first_, second_, std::clamp(share, 0.0, 1.0));
  }

 private:
  bool isMarked(int side, int x, int y) const {
    if (mark_ == "edge") return x == 0 || y == 0 || x + 1 == size_.width || y + 1 == size_.height;
    if (mark_ == "cross") {
      return std::abs(2 * x + 1 - size_.width) <= 1 || std::abs(2 * y + 1 - size_.height) <= 1;
    }
    return mark_ == "random" &&
           randomFloat(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y),
                       static_cast<std::uint32_t>(side)) < markChance_;
  }

  bool isCube_;
  std::string_view kind_;
  std::string_view mark_;
  Vec3 first_;
  Vec3 second_;
  Vec3 markColor_;
  double markChance_;
  Size size_;
};

constexpr std::array<const char*, cubeSides> filesOfSides{"fileright", "fileleft",  "fileup",
                                                          "filedown",  "filefront", "fileback"};

/// From a grid in one file, or from a file for each side.
ImageData assembleCube(const Description& model, const Attributes& texture) {
  struct Side {
    ImageData image{};
    int left = 0;
    int top = 0;
  };
  const auto readFile = [&](const char* attribute) {
    const auto file = texture.has(attribute) ? model.fileOfAsset(texture, attribute) : std::nullopt;
    return file ? readImageNow(*file, texture.element()) : ImageData();
  };
  std::array<Side, cubeSides> sides;
  int width = 0;
  if (const ImageData grid = readFile("file"); !grid.empty()) {
    const Vec2 cells = texture.pair("gridsize", Vec2(1));
    const std::string_view layout = texture.text("gridlayout");
    if (!(cells.x >= 1 && cells.y >= 1) ||
        cells.x * cells.y != static_cast<double>(layout.size())) {
      texture.element().fail("gridlayout needs a letter or a dot for each cell of gridsize");
    }
    const auto columns = static_cast<int>(cells.y);
    width = grid.size().width / columns;
    for (int cell = 0; cell < std::ssize(layout); ++cell) {
      const std::size_t side =
          std::string_view("RLUDFB").find(layout[static_cast<std::size_t>(cell)]);
      if (side < sides.size())
        sides.at(side) = {grid, cell % columns * width, cell / columns * width};
    }
  }
  for (std::size_t side = 0; side < sides.size() && !texture.has("file"); ++side) {
    sides.at(side).image = readFile(filesOfSides.at(side));
    width = std::max(width, sides.at(side).image.size().width);
  }
  const Vec3 filler = texture.vector("rgb1", Vec3(0.8));
  if (width == 0) return {};
  return paint({width, width}, cubeSides, texture.element(), [&](int side, int x, int y) {
    const auto& [image, left, top] = sides.at(static_cast<std::size_t>(side));
    const bool isInside = left + x < image.size().width && top + y < image.size().height;
    return isInside ? Vec3(image.pixel(left + x, top + y)) : filler;
  });
}

struct CubeCorner {
  Vec3 position;
  Vec3 normal;
  Vec3 ray;  // In the axes of one side.
};

/// Sutherland and Hodgman's clipping, to the pyramid in which a side is seen.
void clipToSide(std::vector<CubeCorner>& polygon, std::vector<CubeCorner>& scratch) {
  for (const Vec3& plane : {Vec3(1, 0, 1), Vec3(-1, 0, 1), Vec3(0, 1, 1), Vec3(0, -1, 1)}) {
    scratch.clear();
    bool reachesInside = false;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
      const CubeCorner& from = polygon[at];
      const CubeCorner& to = polygon[(at + 1) % polygon.size()];
      const double before = glm::dot(plane, from.ray);
      const double after = glm::dot(plane, to.ray);
      reachesInside |= before > 0;
      if (before >= 0) scratch.push_back(from);
      if (!(before * after < 0)) continue;
      const double share = before / (before - after);
      scratch.push_back({glm::mix(from.position, to.position, share),
                         glm::mix(from.normal, to.normal, share),
                         glm::mix(from.ray, to.ray, share)});
    }
    if (!reachesInside) scratch.clear();
    polygon.swap(scratch);
  }
}

}  // namespace

TextureAsset readTexture(const Description& model, RobotElement element, ImageQueue* queue) {
  const Attributes texture = model.attributesOfAsset(element);
  const bool isCube = texture.choice("type", {"cube", "2d", "skybox"}) != "2d";
  const Mapping mapping = isCube ? Mapping::SixSides : Mapping::Flat;
  if (const auto builtIn = texture.text("builtin"); !builtIn.empty() && builtIn != "none") {
    const Pattern pattern(texture, isCube);
    return {make<Image>(paint(pattern.size(), isCube ? cubeSides : 1, element, pattern)), mapping};
  }
  if (isCube && (!texture.has("file") || texture.pair("gridsize", Vec2(1)) != Vec2(1))) {
    return {make<Image>(assembleCube(model, texture)), mapping};
  }
  const auto file = model.fileOfAsset(texture);
  if (!file) return {};
  return {queue ? queue->fromFile(element.source(), *file, {})
                : make<Image>(readImageNow(*file, element)),
          isCube ? Mapping::SameOnEachSide : Mapping::Flat,
          {texture.flag("hflip") ? -1 : 1, texture.flag("vflip") ? -1 : 1}};
}

MeshData withCubeMapping(const MeshData& mesh, const Vec3& stretch, Mapping mapping,
                         int sideWidth) {
  MeshData mapped{.solid = mesh.solid};
  std::vector<CubeCorner> polygon;
  std::vector<CubeCorner> scratch;
  for (int side = 0; side < cubeSides; ++side) {
    const Mat3 sideFromMesh = glm::transpose(axesOfSide(side));
    for (const Triangle& triangle : mesh.triangles) {
      polygon.clear();
      for (const std::uint32_t vertex : triangle) {
        const Vec3 position = mesh.positions[vertex];
        polygon.push_back({position, mesh.normals[vertex], sideFromMesh * (position * stretch)});
      }
      clipToSide(polygon, scratch);
      if (polygon.size() < 3) continue;
      const auto first = static_cast<std::uint32_t>(mapped.positions.size());
      for (const auto& [position, normal, ray] : polygon) {
        Vec2 uv = 0.5 + 0.5 * glm::clamp(Vec2(ray) / std::max(ray.z, 1e-30), -1.0, 1.0);
        // It ends at the centres of the outer rows, or the next side's pixels would bleed in.
        if (mapping == Mapping::SixSides)
          uv.y = (side + (uv.y * (sideWidth - 1) + 0.5) / sideWidth) / cubeSides;
        mapped.positions.edit().emplace_back(position);
        mapped.normals.edit().emplace_back(normal);
        mapped.uv0.edit().emplace_back(uv);
      }
      for (std::uint32_t corner = 2; corner < polygon.size(); ++corner) {
        mapped.triangles.edit().push_back({first, first + corner - 1, first + corner});
      }
    }
  }
  return mapped;
}

}  // namespace coppice::detail::mjcf
