// A saved graph must go on making the same bytes, on any number of threads and any vector width.

#include <fstream>

#include <fmt/core.h>
#include <hwy/targets.h>

#include "coppice/core/parallel.h"
#include "coppice/geometry/geometry.h"
#include "coppice/geometry/material_properties.h"
#include "coppice/proc/engine.h"

#include "procgeo/c/layout.h"
#include "support/expect.h"

namespace coppice::test {
namespace {

/// 64-bit FNV-1a, over words of four bytes.
class Fingerprint {
 public:
  std::string text() const { return fmt::format("{:016x}", hash_); }

  void add(const proc::DataType& type, const proc::Data& data) {
    if (data.is<Geometry>()) {
      add(data.as<Geometry>());
    } else if (data.is<ImageData>()) {
      add(data.as<ImageData>());
    } else if (data.is<MaterialData>()) {
      add(data.as<MaterialData>());
    } else {
      addBytes(type.functions.print(data));
    }
  }

 private:
  template <class Range>
  void addBytes(const Range& range) {
    const auto bytes = std::as_bytes(std::span(range));
    const std::size_t size = bytes.size();
    const std::byte* data = bytes.data();
    for (std::size_t at = 0; at < size; at += 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, data + at, size - at < 4 ? size - at : 4);
      hash_ = (hash_ ^ word) * 0x100000001B3;
    }
    hash_ = (hash_ ^ size) * 0x100000001B3;
  }

  template <class... Unpadded>
  void addValues(const Unpadded&... values) {
    (addBytes(std::span(&values, 1)), ...);
  }

  void add(const ImageData& image) {
    addValues(image.size());
    addBytes(image.bytes());
    addBytes(image.floats());
  }

  /// What lies beyond glTF's core counts only where it is used, so a new property moves no hash.
  void add(const MaterialData& material) {
    const PbrFactors& all = material.factors;
    const PbrFactors core{all.baseColor, all.metallic,    all.roughness,
                          all.emissive,  all.normalScale, all.occlusionStrength};
    addBytes(material.name);
    addBytes(std::as_bytes(std::span(&core, 1)).first(offsetof(PbrFactors, ior)));
    addValues(material.alphaMode, material.doubleSided, material.unlit);
    forEachFactor<PbrFactors>([&](const MaterialProperty& property, auto member) {
      if (all.*member == core.*member) return;
      addBytes(property.name);
      addValues(all.*member);
    });
    for (std::size_t slot = 0; slot < textureSlotCount; ++slot) {
      const ImageData& image = material.textures[slot].image;
      if (slot >= coreTextureSlotCount && image.empty()) continue;
      if (slot >= coreTextureSlotCount) addBytes(textureProperties[slot].name);
      add(image);
    }
  }

  void add(const Geometry& geometry) {
    const auto& [name, origin, surface, curves, points, instances, lights, settings] = geometry;
    addValues(origin);
    [this](const auto&... arrays) {
      (addBytes(arrays), ...);
    }(name, surface.positions, surface.corners, surface.faceStarts, curves.positions, curves.starts,
      curves.closed, points.positions, instances.picks);
    if (!instances.levelSizes.empty()) addBytes(instances.levelSizes);
    for (const auto& entry : instances.transforms)
      addValues(entry.translation, entry.rotation, entry.scale);
    for (const LightData& light : lights) addValues(light.position, light.direction, light.color);
    for (const SceneSetting& setting : settings) {
      if (const auto* camera = std::get_if<CameraData>(&setting)) {
        addValues(camera->position, camera->direction);
      }
    }
    for (const Attributes* attributes : detail::attributeSetsOf(geometry)) {
      for (const Attribute& attribute : *attributes) {
        if (attribute.name.starts_with('.')) continue;
        addBytes(attribute.name);
        std::visit([this](const auto& array) { addBytes(array); }, attribute.values);
      }
    }
    for (const MaterialData& material : surface.materials) add(material);
    for (const Geometry& item : instances.kit) add(item);
  }

  std::uint64_t hash_ = 0xCBF29CE484222325;
};

const std::filesystem::path exampleGraphs = COPPICE_SOURCE "/examples/graphs";

std::vector<std::string> exampleNames() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(exampleGraphs)) {
    if (entry.path().extension() == ".xml") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string keptFingerprint(const std::string& example) {
  std::ifstream list(COPPICE_SOURCE "/tests/procscene/example_hashes.txt");
  for (std::string name, hash; list >> name >> hash;) {
    if (name == example) return hash;
  }
  return "none";
}

std::string fingerprintOf(const std::string& example, const proc::Inputs& inputs = {},
                          const std::filesystem::path& folder = exampleGraphs) {
  const proc::Procedure procedure = proc::Engine().load(folder / (example + ".xml"));
  const proc::Result result = procedure.run(inputs);
  EXPECT_THAT(procedure.warnings(), testing::IsEmpty());
  EXPECT_THAT(result.warnings, testing::IsEmpty());
  Fingerprint fingerprint;
  for (const proc::Socket& row : procedure.outputs()) fingerprint.add(*row.type, result[row.name]);
  return fingerprint.text();
}

class ExampleGraph : public testing::TestWithParam<std::string> {};

TEST_P(ExampleGraph, MakesWhatItAlwaysHas) {
  EXPECT_EQ(fingerprintOf(GetParam()), keptFingerprint(GetParam()));
}

#ifndef COPPICE_SANITIZED  // There, each run takes ten times as long.

// Users have copies of these, from when they were the examples.
TEST(PlainIsland, MakesWhatItAlwaysHas) {
  const std::filesystem::path folder = COPPICE_SOURCE "/benchmarks/graphs/island";
  EXPECT_EQ(fingerprintOf("island", {}, folder), "47121a0d188d7428");
  EXPECT_EQ(fingerprintOf("terrain", {}, folder), "3258d9ad71a5aabd");
}

TEST_P(ExampleGraph, MakesTheSameOnOneThreadAndOnEachVectorWidth) {
  setThreadCount(1);
  const std::string serial = fingerprintOf(GetParam());
  setThreadCount(0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(fingerprintOf(GetParam()), serial) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_NE(fingerprintOf(GetParam(), {{"seed", 12345}}), serial);
}

#endif

INSTANTIATE_TEST_SUITE_P(Each, ExampleGraph, testing::ValuesIn(exampleNames()),
                         [](const auto& example) { return example.param; });

}  // namespace
}  // namespace coppice::test
