// One rectilinear view of a wide field spends most of its samples near its edges, and cannot reach
// 180°. So this tries ways to split the picture on a few of its pixels, and takes the cheapest.
//
// A pinhole's sources are cells of the picture, and keep the camera's axes, so they share its
// depth and its clip planes. Other lenses' sources are aimed, and a pixel takes the one whose axis
// is nearest. Neighbours then agree on the depth along their border, so clip planes and shadow
// cascades meet there.

#include "render/lens/source_layout.h"

#include <algorithm>
#include <limits>

#include "coppice/core/parallel.h"

namespace coppice::detail::render {
namespace {

/// Samples around a source's own pixels, for the filters.
constexpr double filterMargin = 3;
/// A source's fixed cost, in samples.
constexpr double costOfSource = 6000;
/// An aimed source gives nothing from further off its axis.
constexpr double leastAimedCosine = 0.2;

/// A pixel's direction, and those a short step to the right and down.
struct PixelProbe {
  static constexpr double step = 0.01;

  Vec2 pixel;
  Vec3 direction;
  Vec3 right;
  Vec3 down;
};

/// One way to split a picture.
struct Split {
  std::size_t cellOf(const Vec2& pixel) const {
    const glm::ivec2 cell(glm::clamp((pixel - corner) / extent, 0.0, 0.999) * Vec2(cells));
    return cell.y * cells.x + cell.x;
  }

  std::size_t ownerOf(const Vec2& pixel, const Vec3& direction) const {
    if (!aimed) return cellOf(pixel);
    const auto away = [&](const Source& source) { return glm::dot(source.axes[2], direction); };
    return std::ranges::min_element(sources, {}, away) - sources.begin();
  }

  bool aimed = false;
  Vec2 corner{0};  // Of what lies inside the image circle.
  Vec2 extent{1};
  glm::ivec2 cells{1};
  std::vector<Source> sources{};
};

Split wholePicture(const Intrinsics& intrinsics, std::span<const Vec3f> directions) {
  Box seen;
  for (int y = 0; y < intrinsics.size.height; ++y) {
    const auto row = directions.subspan(static_cast<std::size_t>(y) * intrinsics.size.width,
                                        intrinsics.size.width);
    const auto hasRay = [](const Vec3f& direction) { return direction != Vec3f(0); };
    const auto first = std::ranges::find_if(row, hasRay);
    if (first == row.end()) continue;
    seen.extend(Vec3(first - row.begin(), y, 0));
    seen.extend(
        Vec3(row.rend() - std::ranges::find_if(row.rbegin(), row.rend(), hasRay) - 1, y, 0));
  }
  if (seen.empty()) seen.extend(Vec3(0));
  return {intrinsics.model != LensModel::Pinhole, Vec2(seen.min),
          glm::max(Vec2(seen.size()), 1e-3)};
}

glm::ivec2 probeStepsOf(const Split& split) { return glm::clamp(split.extent / 4.0, 11.0, 39.0); }

std::vector<PixelProbe> probesOf(const LensProjection& projection, const Split& whole) {
  const glm::ivec2 steps = probeStepsOf(whole);
  std::vector<PixelProbe> probes;
  for (int y = 0; y <= steps.y; ++y) {
    for (int x = 0; x <= steps.x; ++x) {
      const Vec2 pixel = whole.corner + whole.extent * Vec2(x, y) / Vec2(steps);
      const auto ray = projection.rayThrough(pixel);
      const auto right = projection.rayThrough(pixel + Vec2(PixelProbe::step, 0));
      const auto down = projection.rayThrough(pixel + Vec2(0, PixelProbe::step));
      if (ray && right && down)
        probes.push_back({pixel, ray->direction, right->direction, down->direction});
    }
  }
  return probes;
}

Source sourceAlong(const Vec3& direction) { return {.axes = Mat3(lookAlong(Vec3(0), direction))}; }

Split gridSplit(Split split, const glm::ivec2& cells, std::span<const PixelProbe> probes) {
  split.cells = cells;
  std::vector sums(static_cast<std::size_t>(cells.x) * cells.y, Vec3(0, 0, -1e-6));
  if (split.aimed) {
    for (const PixelProbe& probe : probes) sums[split.cellOf(probe.pixel)] += probe.direction;
  }
  for (const Vec3& sum : sums) split.sources.push_back(split.aimed ? sourceAlong(sum) : Source());
  return split;
}

Split cubeSplit(Split split) {
  for (int face = 0; face < 6; ++face) {
    split.sources.push_back(sourceAlong(Mat3(1)[2 - face / 2] * (face % 2 == 0 ? -1.0 : 1.0)));
  }
  return split;
}

/// Pixels grow ever narrower towards a panorama's poles, and towards the back of a fisheye. Sources
/// do not follow them beyond this.
double longestFocal(const Intrinsics& intrinsics) {
  const double own = std::max(intrinsics.fx, intrinsics.fy);
  if (intrinsics.model == LensModel::Panorama) return own;
  return own * (intrinsics.model == LensModel::Fisheye ? 1.5 : 8);
}

/// Fits the sources to the probes, and gives the cost of drawing them.
double fitSplit(Split& split, std::span<const PixelProbe> probes, double longest) {
  for (const PixelProbe& probe : probes) {
    Source& source = split.sources[split.ownerOf(probe.pixel, probe.direction)];
    if (split.aimed && -glm::dot(source.axes[2], probe.direction) < 1.5 * leastAimedCosine) {
      return std::numeric_limits<double>::infinity();
    }
    const Vec2 slopes = source.slopesOf(probe.direction);
    source.low = glm::min(source.low, slopes);
    source.high = glm::max(source.high, slopes);
    const glm::dmat2 pixelsFromSlopes =
        glm::inverse(glm::dmat2(source.slopesOf(probe.right) - slopes,
                                source.slopesOf(probe.down) - slopes)) *
        PixelProbe::step;
    for (int axis = 0; axis < 2; ++axis) {
      source.focal[axis] =
          std::max(source.focal[axis], std::fmin(glm::length(pixelsFromSlopes[axis]), longest));
    }
  }
  Vec2 size(0);
  int count = 0;
  for (const Source& source : split.sources) {
    if (source.low.x > source.high.x) continue;
    size = glm::max(size, (source.high - source.low) * source.focal + 2 * filterMargin);
    ++count;
  }
  // Sources reach about one probe further than their probes show, except at the picture's edges.
  if (count > 1) size += split.extent / Vec2(probeStepsOf(split)) * (count > 4 ? 1.0 : 0.5);
  return count * (size.x * size.y + costOfSource);
}

Split cheapestSplit(const LensProjection& projection, std::span<const Vec3f> directions,
                    bool preferOne) {
  const Split whole = wholePicture(projection.intrinsics(), directions);
  const std::vector<PixelProbe> probes = probesOf(projection, whole);
  std::vector<Split> splits;
  if (whole.aimed) splits.push_back(cubeSplit(whole));
  for (int rows = 1; rows <= 4; ++rows) {
    for (int columns = 1; columns <= 6; ++columns) {
      splits.push_back(gridSplit(whole, {columns, rows}, probes));
    }
  }
  std::vector<double> costs(splits.size());
  parallelFor(splits.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    costs[index] = fitSplit(splits[index], probes, longestFocal(projection.intrinsics()));
    if (splits[index].sources.size() == 1) costs[index] /= preferOne ? 3 : 1.1;
  });
  return splits[std::ranges::min_element(costs) - costs.begin()];
}

}  // namespace

SourceLayout chooseLayout(const LensProjection& projection, std::span<const Vec3f> directions,
                          bool preferOne) {
  const Intrinsics& intrinsics = projection.intrinsics();
  const Split split = cheapestSplit(projection, directions, preferOne);
  SourceLayout layout{.sources = {},
                      .owners = std::vector(directions.size(), SourceLayout::noSource)};
  std::vector numbers(split.sources.size(), SourceLayout::noSource);
  std::size_t index = 0;
  for (int y = 0; y < intrinsics.size.height; ++y) {
    for (int x = 0; x < intrinsics.size.width; ++x, ++index) {
      const Vec3 direction(directions[index]);
      const std::size_t owner = split.ownerOf(Vec2(x, y), direction);
      const double cosine = -glm::dot(split.sources[owner].axes[2], direction);
      if (cosine <= (split.aimed ? leastAimedCosine / 4 : 0)) continue;
      if (numbers[owner] == SourceLayout::noSource) {
        numbers[owner] = static_cast<std::uint8_t>(layout.sources.size());
        layout.sources.push_back(split.sources[owner]);
      }
      Source& source = layout.sources[layout.owners[index] = numbers[owner]];
      const Vec2 slopes = source.slopesOf(direction);
      source.low = glm::min(source.low, slopes);
      source.high = glm::max(source.high, slopes);
      layout.leastCosine = std::min(layout.leastCosine, cosine);
    }
  }
  if (layout.sources.empty()) layout.sources.push_back({.low = Vec2(0), .high = Vec2(0)});
  for (Source& source : layout.sources) {
    if (source.focal.x == 0) source.focal = {intrinsics.fx, intrinsics.fy};  // No probe met it.
  }
  return layout;
}

SourcePictures::SourcePictures(const SourceLayout& of, Size picture, double density, double overlap)
    : layout(&of) {
  Vec2 inner(1);
  for (const Source& source : of.sources) {
    inner = glm::max(inner, (source.high - source.low) * source.focal * density);
  }
  // Only the corners of an extreme lens meet these limits, and are then sampled less densely.
  const double reach = of.sources.size() > 1 ? 1 + 2 * overlap : 1;
  const double mostSamples =
      std::min(1e9, (12.0 * picture.width * picture.height + 1e5) * density * density) /
      (static_cast<double>(of.sources.size()) * reach * reach);
  inner *= std::min(1.0, std::sqrt(mostSamples / (inner.x * inner.y)));
  inner = glm::clamp(inner, 1.0, 16000 / reach);
  const Vec2 whole = glm::ceil(inner * reach + 2 * filterMargin);
  size = {static_cast<int>(whole.x), static_cast<int>(whole.y)};
  for (const Source& source : of.sources) {
    const Vec2 focal =
        glm::min(source.focal * density, inner / glm::max(source.high - source.low, 1e-30));
    const Vec2 center = (whole - 1.0) / 2.0 - (source.low + source.high) / 2.0 * focal;
    intrinsics.push_back({focal.x, focal.y, center.x, center.y, size});
  }
}

std::vector<View> SourcePictures::viewsFor(const View& view) const {
  std::vector views(intrinsics.size(), view);
  for (std::size_t index = 0; index < views.size(); ++index) {
    View& source = views[index];
    source.worldFromCamera *= Mat4(layout->sources[index].axes);
    source.lens.intrinsics = intrinsics[index];
    source.fitClipRange = false;
    // The plane stays inside the near sphere, which does the clipping.
    if (measuresDistance(view.lens)) source.lens.nearClip *= layout->leastCosine;
  }
  return views;
}

}  // namespace coppice::detail::render
