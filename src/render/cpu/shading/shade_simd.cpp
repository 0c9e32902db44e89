// Sorts a tile's visible fragments by draw, so that every vector is full and has one material.

#include "core/math/reproducible_targets.h"
#include "render/cpu/shading/shade.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/shading/shade_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/cpu/shading/shader_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {
namespace {

using Queue = ShadeQueues::Queue;

bool isExtended(const ShadeContext& context, std::uint32_t draw) {
  return featuresIn(context, *context.tile->bins->draws[draw].material) != 0;
}

/// The only two copies of the whole shader. The colour is premultiplied.
template <bool Extended>
HWY_NOINLINE HWY_FLATTEN void shadeColor(Shader<Extended>& shader, int first, bool opaque,
                                         Real4& color) {
  shader.moveTo(first);
  const Real4 light = shader.radiance();
  color = {shader.postProcessed(light.rgb), 1.0F};
  if (!opaque) color = color * light.a;
}

/// Calls `shade(queue, count)` for the first `count` fragments of a draw, padded to whole vectors.
template <class Shade>
class Sorter {
 public:
  HWY_INLINE Sorter(const Tile& tile, ShadeQueues& queues, const Shade& shade)
      : tile_(tile), queues_(queues), shade_(shade) {
    queues.queues.clear();
    queues.queueOfDraw.resize(std::max(queues.queueOfDraw.size(), tile.bins->draws.size()));
  }

  HWY_INLINE void add(int firstPixel, Int ids, Real weights, Mask chosen) {
    const Int draws = bitsOf(quadsAt(tile_.meshletRefs.data(), ids >> MeshletRef::shift).rgb.z);
    const Spilled<std::int32_t> each(draws);
    for (unsigned left = laneBits(chosen); left != 0;) {
      const std::int32_t draw = each[std::countr_zero(left)];
      const Mask own = chosen && draws == draw;
      left &= ~laneBits(own);
      Queue& queue = queueOf(draw);
      const int first = queue.count;
      pack(laneNumbers() + firstPixel, own, &queue.pixels[first]);
      pack(ids, own, &queue.ids[first]);
      pack(weights, own, &queue.weights[first]);
      queue.count += countOf(own);
      if (queue.count < Queue::batch) continue;
      shade_(queue, Queue::batch);
      queue.count -= Queue::batch;
      store(load(&queue.pixels[Queue::batch]), queue.pixels.data());
      store(load(&queue.ids[Queue::batch]), queue.ids.data());
      store(load(&queue.weights[Queue::batch]), queue.weights.data());
    }
  }

  HWY_INLINE void finish() {
    for (Queue& queue : queues_.queues) {
      if (queue.count == 0) continue;
      pad(queue);
      store(Real(0.0F), &queue.weights[queue.count]);
      shade_(queue, queue.count);
    }
  }

 private:
  HWY_INLINE Queue& queueOf(std::uint32_t draw) {
    std::uint32_t& number = queues_.queueOfDraw[draw];
    RawVector<Queue>& all = queues_.queues;
    if (number >= all.size() || all[number].draw != draw) {
      number = static_cast<std::uint32_t>(all.size());
      Queue& added = all.emplace_back();
      added.draw = draw;
      added.count = 0;
    }
    return all[number];
  }

  const Tile& tile_;
  ShadeQueues& queues_;
  const Shade& shade_;
};

template <bool Extended>
HWY_NOINLINE void addColors(const ShadeContext& context, const Queue& queue, int count,
                            TileColors& colors) {
  Shader<Extended> shader(context, context.tile->bins->draws[queue.draw], Purpose::Color);
  shader.begin(queue, count);
  for (int first = 0; first < count; first += lanes) {
    Real4 color;
    shadeColor(shader, first, true, color);
    alignas(64) Vec4f each[lanes];
    storeQuads(color * load(&queue.weights[first]), &each[0].x);
    for (int lane = 0; lane < lanes; ++lane)
      addQuad(each[lane], colors.sums[queue.pixels[first + lane]]);
  }
}

template <bool Extended>
HWY_NOINLINE HWY_FLATTEN void writeNormals(const ShadeContext& context, const Queue& queue,
                                           int count, float* normals) {
  const Bins& bins = *context.tile->bins;
  Shader<Extended> shader(context, bins.draws[queue.draw], Purpose::Normal);
  shader.begin(queue, count);
  for (int first = 0; first < count; first += lanes) {
    shader.moveTo(first);
    alignas(64) Vec4f each[lanes];
    storeQuads({shader.normal(), 0.0F}, &each[0].x);
    const Spilled<std::int32_t> places(shader.at().y * bins.screen.size.width + shader.at().x);
    for (int lane = 0; lane < lanes; ++lane) {
      std::memcpy(normals + std::size_t{3} * places[lane], &each[lane], sizeof(Vec3f));
    }
  }
}

/// Hands on each primitive of a stamp's samples once, with its coverage of the pixel.
template <class Sort>
HWY_INLINE void sortSamples(const Tile& tile, TileColors& colors, int pixel, bool occludes,
                            Sort& sorter) {
  const int samples = colors.samples;
  Int ids[maxSamples];
  Real transmittance[maxSamples];
  Mask waiting[maxSamples];
  for (int sample = 0; sample < samples; ++sample) {
    ids[sample] = load(&tile.ids[sample][pixel]);
    transmittance[sample] =
        colors.hasTransmittance ? load(&colors.transmittance[sample][pixel]) : Real(1.0F);
    waiting[sample] = ids[sample] != 0 && transmittance[sample] > 0.0F;
    if (occludes)
      store(select(waiting[sample], 0.0F, transmittance[sample]),
            &colors.transmittance[sample][pixel]);
  }
  for (int sample = 0; sample < samples; ++sample) {
    if (!anyLane(waiting[sample])) continue;
    Real weight = transmittance[sample];
    for (int other = sample + 1; other < samples; ++other) {
      const Mask same = waiting[sample] && ids[other] == ids[sample];
      weight = select(same, weight + transmittance[other], weight);
      waiting[other] = waiting[other] && !same;
    }
    sorter.add(pixel, ids[sample], weight * (1.0F / static_cast<float>(samples)), waiting[sample]);
  }
}

template <bool Extended>
void addLayers(const ShadeContext& context, Fragments& fragments, int samples,
               RawVector<Layer>& layers) {
  pad(fragments);
  Shader<Extended> shader(context, context.tile->bins->draws[fragments.draw], Purpose::Color);
  shader.begin(fragments, fragments.count);
  std::size_t count = layers.size();
  layers.resize(count + fragments.count);
  for (int first = 0; first < fragments.count; first += lanes) {
    Real4 color;
    shadeColor(shader, first, false, color);
    Int place = load(&fragments.pixels[first]);
    for (int sample = 0; sample < samples; ++sample) {
      const Mask covered = load(&fragments.z[sample][first]) > Fragments::uncovered;
      place = selectInt(covered, place | 0x10000 << sample, place);
    }
    alignas(64) Vec4f colors[lanes];
    alignas(64) Vec4f rest[lanes];
    storeQuads(color, &colors[0].x);
    // The `max` puts a depth that is not a number in order.
    storeQuads({{max(shader.depth(), -std::numeric_limits<float>::max()),
                 length(shader.relative()) * 4e-6F, realOfBits(load(&fragments.ids[first]))},
                realOfBits(place)},
               &rest[0].x);
    const Mask shows =
        color.a > clearAlpha && !shader.isHidden() && laneNumbers() < fragments.count - first;
    for (unsigned bits = laneBits(shows); bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      Layer& layer = layers[count++];
      layer.color = colors[lane];
      std::memcpy(reinterpret_cast<char*>(&layer) + offsetof(Layer, depth), &rest[lane],
                  sizeof(Vec4f));
    }
  }
  layers.resize(count);
}

}  // namespace

void shadeOpaque(const ShadeContext& context, ShadeQueues& queues, TileColors& colors,
                 bool occludes) {
  const Tile& tile = *context.tile;
  const auto shade = [&](const Queue& queue, int count) HWY_ATTR {
    (isExtended(context, queue.draw) ? addColors<true> : addColors<false>)(context, queue, count,
                                                                           colors);
  };
  Sorter sorter(tile, queues, shade);
  forEachStamp(tile.area,
               [&](int pixel) HWY_ATTR { sortSamples(tile, colors, pixel, occludes, sorter); });
  sorter.finish();
  colors.hasTransmittance |= occludes;
}

void shadeNormals(const ShadeContext& context, ShadeQueues& queues, int plane, float* normals) {
  const Tile& tile = *context.tile;
  const auto shade = [&](const Queue& queue, int count) HWY_ATTR {
    const bool layered = tile.bins->draws[queue.draw].material->has(feature::detail);
    (layered ? writeNormals<true> : writeNormals<false>)(context, queue, count, normals);
  };
  Sorter sorter(tile, queues, shade);
  forEachStamp(tile.area, [&](int pixel) HWY_ATTR {
    const Int ids = load(&tile.ids[plane][pixel]);
    if (anyLane(ids != 0)) sorter.add(pixel, ids, 1.0F, ids != 0);
  });
  sorter.finish();
}

void shadeLayers(const ShadeContext& context, Fragments& fragments, int samples,
                 RawVector<Layer>& layers) {
  (isExtended(context, fragments.draw) ? addLayers<true> : addLayers<false>)(context, fragments,
                                                                             samples, layers);
}

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render::cpu {

HWY_EXPORT(shadeOpaque);
HWY_EXPORT(shadeNormals);
HWY_EXPORT(shadeLayers);

void shadeOpaque(const ShadeContext& context, ShadeQueues& queues, TileColors& colors,
                 bool occludes) {
  HWY_DYNAMIC_DISPATCH(shadeOpaque)(context, queues, colors, occludes);
}

void shadeNormals(const ShadeContext& context, ShadeQueues& queues, int plane, float* normals) {
  HWY_DYNAMIC_DISPATCH(shadeNormals)(context, queues, plane, normals);
}

void shadeLayers(const ShadeContext& context, Fragments& fragments, int samples,
                 RawVector<Layer>& layers) {
  HWY_DYNAMIC_DISPATCH(shadeLayers)(context, fragments, samples, layers);
}

}  // namespace coppice::detail::render::cpu
#endif
