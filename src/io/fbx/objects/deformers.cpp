#include "io/fbx/objects/deformers.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

namespace coppice::detail::fbx {
namespace {

/// The points of a cluster or a shape, each of which has `width` numbers in `values`.
std::vector<std::uint32_t> readDeformedPoints(const Document& document, const Element& geometry,
                                              const Record& owner, const char* values,
                                              std::size_t width, std::size_t pointCount) {
  const Record& list = owner.child("Indexes");
  if (owner.child(values).arraySize() != width * list.arraySize()) {
    document.fail(owner, fmt::format("it has {} indices, but {} numbers for them", list.arraySize(),
                                     owner.child(values).arraySize()));
  }
  document.reserve(owner, list.arraySize() + 16, sizeof(imported::PointInfluence));
  std::vector<std::uint32_t> points = document.array<std::uint32_t>(list);
  checkPointIndices(document, geometry, list, points, pointCount);
  return points;
}

class BlendShapeReader {
 public:
  BlendShapeReader(const Document& document, const Element& geometry,
                   imported::ControlPoints& points)
      : document_(document), geometry_(geometry), points_(points) {}

  std::vector<BlendChannel> read() && {
    for (const Element* morph : geometry_.sourcesOf("Deformer", "BlendShape")) {
      for (const Element* channel : morph->sourcesOf("Deformer", "BlendShapeChannel")) {
        addChannel(*channel);
      }
    }
    // FBX 2011 keeps shapes within the geometry, with a property for each.
    for (const Record& shape : geometry_.record->children) {
      if (shape.name != "Shape") continue;
      const std::string& name = shape.field(0).text;
      channels_.push_back({&geometry_,
                           name,
                           geometry_.number(name, 0),
                           {{0}, {100, addTarget(shape, toUtf8(name))}}});
    }
    for (const auto& [channel, shape, percent] : inBetweens_) {
      std::vector<BlendChannel::Key>& keys = channels_[channel].keys;
      const std::string name = fmt::format("{}@{}", points_.targets[channel].name, percent);
      keys.push_back({percent, addTarget(*shape->record, name)});
    }
    for (BlendChannel& channel : channels_) {
      std::ranges::sort(channel.keys, {},
                        [](const auto& key) { return std::pair(key.percent, key.target); });
    }
    return std::move(channels_);
  }

 private:
  struct InBetween {
    std::size_t channel;
    const Element* shape;
    double percent;
  };

  std::size_t addTarget(const Record& shape, std::string name) {
    imported::SparseTarget target{.name = std::move(name)};
    target.points =
        readDeformedPoints(document_, geometry_, shape, "Vertices", 3, points_.positions.size());
    target.positions = document_.array<Vec3f>(shape.child("Vertices"));
    if (shape.child("Normals").arraySize() == 3 * target.points.size()) {
      target.normals = document_.array<Vec3f>(shape.child("Normals"));
      const auto isZero = [](const Vec3f& offset) { return offset == Vec3f(0); };
      if (std::ranges::all_of(target.normals, isZero)) target.normals = std::vector<Vec3f>();
    }
    points_.targets.push_back(std::move(target));
    return points_.targets.size() - 1;
  }

  void addChannel(const Element& channel) {
    const std::vector<const Element*> shapes = channel.sourcesOf("Geometry", "Shape");
    if (shapes.empty()) return;
    document_.reserve(*channel.record, shapes.size(), sizeof(imported::SparseTarget));
    // These are the percentages at which the shapes are reached. But Blender gives one for each
    // vertex of its only shape, from the vertex group that masks it.
    std::vector<double> percents = document_.array<double>(channel.record->child("FullWeights"));
    std::vector<double> mask;
    if (document_.isFromBlender() || (shapes.size() == 1 && percents.size() > 1))
      mask.swap(percents);
    percents.resize(shapes.size(), 100);
    for (double& percent : percents) percent = std::isnormal(percent) ? percent : 100;

    const auto last =
        static_cast<std::size_t>(std::ranges::max_element(percents) - percents.begin());
    const std::size_t number =
        addTarget(*shapes[last]->record, channel.name.empty() ? shapes[last]->name : channel.name);
    if (imported::SparseTarget& target = points_.targets[number];
        mask.size() == target.points.size()) {
      for (std::size_t index = 0; index < mask.size(); ++index) {
        const auto share = static_cast<float>(mask[index] / 100);
        target.positions[index] *= share;
        if (!target.normals.empty()) target.normals[index] *= share;
      }
    }
    for (std::size_t index = 0; index < shapes.size(); ++index) {
      if (index != last) inBetweens_.push_back({number, shapes[index], percents[index]});
    }
    const Record* property = channel.ownProperty("DeformPercent");
    const Field& rest =
        property ? property->field(4) : channel.record->child("DeformPercent").field(0);
    channels_.push_back({&channel, "DeformPercent", rest.number, {{0}, {percents[last], number}}});
  }

  const Document& document_;
  const Element& geometry_;
  imported::ControlPoints& points_;
  std::vector<BlendChannel> channels_;
  std::vector<InBetween> inBetweens_;
};

}  // namespace

void BlendChannel::blend(double percent, std::span<double> weights) const {
  // Beyond the first and the last key, the nearest two go on.
  const auto above =
      std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, percent, {}, &Key::percent);
  const Key& below = *(above - 1);
  const double span = above->percent - below.percent;
  const double share = span > 0 ? (percent - below.percent) / span : 1;
  if (below.target) weights[*below.target] = 1 - share;
  if (above->target) weights[*above->target] = share;
}

void checkPointIndices(const Document& document, const Element& geometry, const Record& list,
                       std::span<const std::uint32_t> indices, std::size_t pointCount) {
  std::uint32_t highest = 0;
  for (const std::uint32_t index : indices) highest = std::max(highest, index);
  if (indices.empty() || highest < pointCount) return;
  document.fail(list,
                fmt::format("index {} is out of range: mesh {} has {} vertices",
                            static_cast<std::int32_t>(highest), quote(geometry.name), pointCount));
}

std::vector<Cluster> readSkin(const Document& document, const Element& geometry,
                              imported::ControlPoints& points) {
  const std::vector<const Element*> skins = geometry.sourcesOf("Deformer", "Skin");
  if (skins.empty()) return {};
  std::vector<Cluster> clusters;
  for (const Element* cluster : skins.front()->sourcesOf("Deformer", "Cluster")) {
    const Record& record = *cluster->record;
    if (record.child("Indexes").arraySize() == 0) continue;
    if (record.child("Transform").arraySize() != 16) {
      document.fail(record, "the cluster has no Transform of 16 numbers");
    }
    if (clusters.size() == imported::mostJoints) {
      document.fail(record, fmt::format("a skin may have at most {} joints", imported::mostJoints));
    }
    const std::vector<std::uint32_t> moved =
        readDeformedPoints(document, geometry, record, "Weights", 1, points.positions.size());
    const std::vector<float> weights = document.array<float>(record.child("Weights"));
    const auto joint = static_cast<std::uint32_t>(clusters.size());
    for (std::size_t index = 0; index < moved.size(); ++index) {
      points.influences.push_back({moved[index], {joint, weights[index]}});
    }
    const std::vector<double> numbers = document.array<double>(record.child("Transform"));
    Mat4& matrix = clusters.emplace_back(Cluster{cluster}).jointFromModel;
    for (int at = 0; at < 16; ++at) {
      if (at % 4 < 3) matrix[at / 4][at % 4] = numbers[static_cast<std::size_t>(at)];
    }
  }
  return clusters;
}

std::vector<BlendChannel> readBlendShapes(const Document& document, const Element& geometry,
                                          imported::ControlPoints& points) {
  return BlendShapeReader(document, geometry, points).read();
}

}  // namespace coppice::detail::fbx
