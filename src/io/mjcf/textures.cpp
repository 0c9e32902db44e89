#include "io/mjcf/textures.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/core/limits.h"

#include "core/math/random.h"
#include "io/robot/surfaces.h"

namespace coppice::detail::mjcf {
namespace {

/// `colorAt(side, x, y)` is sRGB. As in MuJoCo, it is rounded down.
ImageData paint(Size size, int sides, RobotElement element, const auto& colorAt) {
  const double pixels = static_cast<double>(size.width) * size.height * sides;
  if (pixels > static_cast<double>(limits().imagePixels)) {
    element.fail("the texture has more pixels than the limit (Limits::imagePixels)");
  }
  element.reserve(static_cast<std::uint64_t>(pixels), 3);
  std::vector<std::uint8_t> bytes(3 * static_cast<std::size_t>(pixels));
  std::uint8_t* next = bytes.data();
  for (int y = 0; y < size.height * sides; ++y) {
    const int side = y / size.height;
    for (int x = 0; x < size.width; ++x) {
      const Vec3 color = glm::clamp(colorAt(side, x, y - side * size.height), 0.0, 1.0);
      for (int at = 0; at < 3; ++at) *next++ = static_cast<std::uint8_t>(255 * color[at] + 1e-4);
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

}  // namespace coppice::detail::mjcf
