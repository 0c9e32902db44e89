#include "render/lens/lens_map.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "coppice/core/parallel.h"

#include "render/lens/resample.h"
#include "render/lens/source_layout.h"

namespace coppice::detail::render {
namespace {

constexpr std::size_t resampleGrain = 512 * tablePadding;

/// A value that is made when it is first needed. No lock is held meanwhile, since making it runs a
/// `parallelFor`, which may be cancelled or take up other work.
template <class T>
class OnDemand {
 public:
  template <class Make>
  const T& get(const Make& make) {
    {
      const std::scoped_lock lock(mutex_);
      if (value_) return *value_;
    }
    T made = make();
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(std::move(made));
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<T> value_;
};

std::size_t paddedLength(std::size_t pixels) {
  return (pixels + tablePadding - 1) / tablePadding * tablePadding;
}

/// Calls `visit(pixel, source)` in parallel for the pixels that have a source.
template <class Visit>
void forEachOwned(const SourceLayout& layout, const Visit& visit) {
  parallelFor(layout.owners.size(), resampleGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t pixel = begin; pixel < end; ++pixel) {
      if (layout.owners[pixel] != SourceLayout::noSource) visit(pixel, layout.owners[pixel]);
    }
  });
}

/// From the stacked samples that pixels read, with those `before` and `after` them on each axis.
std::vector<UsedPixels> useOf(const SourcePictures& sources, std::span<const std::int32_t> samples,
                              int before, int after) {
  const Size size = sources.size;
  std::vector use(sources.intrinsics.size(), UsedPixels(size));
  use[0].add({0, 0}, {4, 4});  // Pixels with no source read these, and drop them.
  for (const std::int32_t sample : samples) {
    if (sample < 0) continue;
    const int row = sample / size.width;
    const glm::ivec2 place(sample % size.width, row % size.height);
    use[row / size.height].add(place - before, place + after);
  }
  return use;
}

}  // namespace

struct LensMap::State {
  State(const Intrinsics& intrinsics, Size picture)
      : lens{.intrinsics = intrinsics}, size(picture), projection(lens, size) {}

  const SourceLayout& layoutFor(bool forEffects) {
    return layouts[forEffects ? 1 : 0].get(
        [&] { return chooseLayout(projection, directions, forEffects); });
  }

  const SourcePictures& dataSources() {
    return dataPictures.get([&] { return SourcePictures(layoutFor(false), size, dataDensity, 0); });
  }

  const SourcePictures& colorSources(bool forEffects) {
    return colorPictures[forEffects ? 1 : 0].get(
        [&] { return SourcePictures(layoutFor(forEffects), size, 1, forEffects ? 0.15 : 0); });
  }

  const DataTable& data() {
    return dataTable.get([&] { return makeDataTable(dataSources()); });
  }

  const ColorTable& color(bool forEffects) {
    return colorTables[forEffects ? 1 : 0].get(
        [&] { return makeColorTable(colorSources(forEffects)); });
  }

  DataTable makeDataTable(const SourcePictures& sources) const {
    const std::size_t length = paddedLength(directions.size());
    DataTable table{sources.size.width, std::vector<std::int32_t>(length, -1),
                    std::vector<std::int32_t>(length), std::vector<float>(length)};
    forEachOwned(*sources.layout, [&](std::size_t pixel, std::size_t source) {
      const Vec3 direction(directions[pixel]);
      const Vec2 place = sources.placeOf(source, direction);
      const Vec2 sample(glm::ivec2(place + 0.5));
      const glm::ivec2 offset((place - sample) / double{DataTable::offsetUnit});
      table.nearest[pixel] = sources.indexOf(source, sample);
      table.offsets[pixel] = offset.y * 65536 + (offset.x & 65535);
      const double cosine = -glm::dot(sources.layout->sources[source].axes[2], direction);
      table.scales[pixel] = measuresDistance(lens) ? static_cast<float>(1 / cosine) : 1;
    });
    table.use = useOf(sources, table.nearest, 2, 2);
    return table;
  }

  /// The square of how many samples a pixel spans, along each of its source's axes.
  Vec2 squaredSpan(const SourcePictures& sources, std::size_t pixel, std::size_t source,
                   const Vec2& place) const {
    const auto width = static_cast<std::size_t>(size.width);
    Vec2 sum(0);
    for (const std::size_t next : {pixel % width + 1 < width ? pixel + 1 : pixel - 1,
                                   pixel >= width ? pixel - width : pixel + width}) {
      if (next >= directions.size() || directions[next] == Vec3f(0)) continue;
      const Vec2 step = sources.placeOf(source, directions[next]) - place;
      sum += step * step;
    }
    return sum;
  }

  ColorTable makeColorTable(const SourcePictures& sources) const {
    const std::size_t length = paddedLength(directions.size());
    ColorTable table{sources.size.width, std::vector<std::int32_t>(length, -1),
                     std::vector<std::int32_t>(length)};
    forEachOwned(*sources.layout, [&](std::size_t pixel, std::size_t source) {
      const Vec2 place = sources.placeOf(source, directions[pixel]);
      const glm::ivec2 fixed(place * 256.0 + 0.5);
      table.corners[pixel] = sources.indexOf(source, Vec2((fixed >> 8) - 1));
      // This much of the B-spline widens a sample's variance to that of the pixel.
      const Vec2 share = (squaredSpan(sources, pixel, source, place) - 1.0) / 4.0;
      const auto byte = [](double part) {
        return static_cast<std::uint32_t>(part > 0 ? 255 * std::min(part, 1.0) : 0);
      };
      table.filters[pixel] = static_cast<std::int32_t>((fixed.x & 255) | (fixed.y & 255) << 8 |
                                                       byte(share.x) << 16 | byte(share.y) << 24);
    });
    table.use = useOf(sources, table.corners, 0, 3);
    return table;
  }

  Lens lens;
  Size size;
  LensProjection projection;
  std::vector<Vec3f> directions;
  std::size_t emptyPixels = 0;
  // Those in pairs are without and with screen effects.
  std::array<OnDemand<SourceLayout>, 2> layouts;
  OnDemand<SourcePictures> dataPictures;
  OnDemand<DataTable> dataTable;
  std::array<OnDemand<SourcePictures>, 2> colorPictures;
  std::array<OnDemand<ColorTable>, 2> colorTables;
};

std::shared_ptr<const LensMap> LensMap::of(const Lens& lens, Size size) {
  static std::mutex mutex;
  static std::vector<std::shared_ptr<const LensMap>> recent;  // The latest first.
  {
    const std::scoped_lock lock(mutex);
    const auto found = std::ranges::find_if(recent, [&](const auto& map) {
      return map->state_->size == size && map->state_->lens.intrinsics == lens.intrinsics;
    });
    if (found != recent.end()) {
      std::rotate(recent.begin(), found, found + 1);
      return recent.front();
    }
  }
  auto map = std::make_shared<const LensMap>(*lens.intrinsics, size);
  const std::scoped_lock lock(mutex);
  recent.insert(recent.begin(), map);
  // A pixel takes 33 bytes. A stereo pair stays whatever its size.
  constexpr std::size_t mostPixels = std::size_t{12} << 20;
  constexpr std::size_t mostMaps = 256;
  std::size_t kept = 0;
  for (std::size_t pixels = 0; kept < std::min(recent.size(), mostMaps); ++kept) {
    pixels += recent[kept]->directions().size();
    if (kept >= 2 && pixels > mostPixels) break;
  }
  recent.resize(kept);
  return map;
}

LensMap::LensMap(const Intrinsics& intrinsics, Size size)
    : state_(std::make_unique<State>(intrinsics, size)) {
  const auto width = static_cast<std::size_t>(size.width);
  std::vector<Vec3f>& directions = state_->directions;
  directions.resize(width * size.height);
  parallelFor(size.height, 8, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        const std::optional<Ray> ray = state_->projection.rayThrough(Vec2(x, y));
        directions[y * width + x] = ray ? Vec3f(ray->direction) : Vec3f(0);
      }
    }
  });
  state_->emptyPixels = std::ranges::count(directions, Vec3f(0));
}

LensMap::~LensMap() = default;

std::span<const Vec3f> LensMap::directions() const { return state_->directions; }

std::size_t LensMap::emptyPixels() const { return state_->emptyPixels; }

std::vector<View> LensMap::dataViews(const View& view) const {
  return state_->dataSources().viewsFor(view);
}

Size LensMap::dataSize() const { return state_->dataSources().size; }

std::span<const UsedPixels> LensMap::dataUse() const { return state_->data().use; }

std::span<const std::int32_t> LensMap::nearestSamples() const {
  return std::span(state_->data().nearest).first(state_->directions.size());
}

void LensMap::resampleDepth(std::span<const float> sources, std::span<float> depth) const {
  const DataTable& table = state_->data();
  parallelFor(depth.size(), resampleGrain, [&](std::size_t begin, std::size_t end) {
    correctDepths(table, sources.data(), begin, end, depth.data());
  });
}

std::vector<View> LensMap::colorViews(const View& view, bool forEffects) const {
  return state_->colorSources(forEffects).viewsFor(view);
}

Size LensMap::colorSize(bool forEffects) const { return state_->colorSources(forEffects).size; }

std::span<const UsedPixels> LensMap::colorUse(bool forEffects) const {
  return state_->color(forEffects).use;
}

void LensMap::resampleColor(std::span<const std::uint8_t> sources, bool forEffects,
                            std::uint8_t emptyAlpha, std::span<std::uint8_t> color) const {
  const ColorTable& table = state_->color(forEffects);
  parallelFor(color.size() / 4, resampleGrain, [&](std::size_t begin, std::size_t end) {
    filterColors(table, sources.data(), std::uint32_t{emptyAlpha} << 24, begin, end, color.data());
  });
}

}  // namespace coppice::detail::render
