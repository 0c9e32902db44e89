#include <algorithm>

#include <fmt/core.h>

#include "core/math/finite.h"
#include "core/memory/filled_vector.h"
#include "core/memory/memory_check.h"
#include "core/memory/prefetch.h"
#include "core/text/numbers.h"
#include "core/text/suggest.h"
#include "geometry/assembly/joining.h"
#include "geometry/assembly/kits.h"
#include "modeling/base/filter.h"
#include "modeling/points/placement.h"
#include "modeling/points/realize.h"
#include "points/nodes.h"

namespace coppice::modules::points {
namespace {

enum class Pick { Whole, ByIndex, ByName };

modeling::VectorLanes lanesFrom(const proc::Block& block, std::size_t first) {
  return {block.in(first), block.in(first + 1), block.in(first + 2)};
}

/// One instance of `source`, as an item that stands where that does.
Geometry itemOfInstance(const Geometry& source, const Array<Rgba>& tints, std::uint32_t index) {
  const InstanceTransform& place = source.instances.transforms[index];
  const Geometry& item = source.instances.kit[source.instances.picks[index]];
  const bool tinted = !tints.empty() && tints[index] != Rgba(1);
  if (place == InstanceTransform() && source.origin == Vec3(0) && !tinted) return item;
  Geometry placed{.name = item.name,
                  .origin = source.origin,
                  .instances = detail::singleInstance({item}, place)};
  if (tinted) placed.instances.attributes.set("color", Array<Rgba>{tints[index]});
  return placed;
}

std::vector<Geometry> itemsNamed(const Geometry& source, std::string_view list) {
  std::vector<std::string> names;
  for (const std::uint32_t pick : source.instances.picks)
    names.push_back(source.instances.kit[pick].name);
  const Array<Rgba> tints = detail::tintsOf(source.instances);
  std::vector<Geometry> items;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    const std::string_view name = detail::trim(list.substr(start, end - start));
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw Error(
          fmt::format("the kit has no item named '{}'{}", name, detail::didYouMean(name, names)));
    }
    items.push_back(
        itemOfInstance(source, tints, static_cast<std::uint32_t>(found - names.begin())));
    start = end + 1;
  }
  return items;
}

std::vector<Geometry> kitFrom(const Geometry& source, Pick pick, std::string_view names) {
  if (detail::isEmpty(source)) return {};
  detail::checkNesting(detail::nestingDepth(source) + 1);
  if (pick == Pick::Whole) return {source};
  const std::size_t count = source.instances.picks.size();
  if (count == 0)
    throw Error(
        "there is nothing to pick from: a kit is a join of instances, such as named objects");
  if (pick == Pick::ByName) return itemsNamed(source, names);
  detail::checkMemory(static_cast<double>(count), 3 * sizeof(Geometry), "items of the kit");
  std::vector<Geometry> items;
  items.reserve(count);
  const Array<Rgba> tints = detail::tintsOf(source.instances);
  for (std::uint32_t index = 0; index < count; ++index)
    items.push_back(itemOfInstance(source, tints, index));
  return items;
}

struct PlacementFields {
  Field<Vec3f> rotation;
  Field<Vec3f> scale;
  Field<int> index;
  Field<float> align;
  Field<Vec3f> direction;
};

/// An instance on each of the points.
InstanceSet placeOn(const proc::FieldDomain& domain, std::span<const Vec3f> positions,
                    const Array<Geometry>& kit, const PlacementFields& placement) {
  detail::checkMemory(static_cast<double>(positions.size()), sizeof(InstanceTransform),
                      "instances");
  const auto items = static_cast<int>(kit.size());
  const bool tilts = !placement.align.isConstant() || placement.align.constant() > 0;
  auto transforms = detail::filledVector<InstanceTransform>(positions.size());
  auto picks = detail::filledVector<std::uint32_t>(positions.size());
  const auto channels =
      proc::channelsOf(placement.rotation, placement.scale, items > 1 ? placement.index : 0,
                       placement.align, tilts ? placement.direction : Vec3f(0));
  proc::evaluateChannels(domain, channels, [&](const proc::Block& block) {
    const std::span run(transforms.data() + block.begin, block.count);
    detail::prefetchRange(run.data(), run.size_bytes());  // They arrive during the arithmetic.
    modeling::setRotationsAndScales(run, lanesFrom(block, 0), lanesFrom(block, 3));
    for (std::size_t at = 0; at < run.size(); ++at)
      run[at].translation = positions[block.begin + at];
    for (std::size_t at = 0; items > 1 && at < run.size(); ++at) {
      const int rest = block.read<int>(6, at) % items;
      picks[block.begin + at] = rest < 0 ? rest + items : rest;
    }
    for (std::size_t at = 0; tilts && at < run.size(); ++at) {
      run[at].rotation = modeling::tiltTowards(block.read<Vec3f>(8, at), block.read<float>(7, at)) *
                         run[at].rotation;
    }
  });
  return {.kit = kit, .transforms = std::move(transforms), .picks = std::move(picks)};
}

Geometry instancedOn(const Geometry& geometry, const Field<bool>& selection,
                     const Array<Geometry>& kit, const PlacementFields& placement) {
  std::vector<Geometry> parts{{.origin = geometry.origin,
                               .instances = geometry.instances,
                               .lights = geometry.lights,
                               .settings = geometry.settings}};
  if (kit.empty()) return parts[0];
  for (const detail::Elements points : detail::elementsOf(geometry, Domain::Point)) {
    const auto domain = detail::fieldDomainOf(geometry, points);
    InstanceSet instances =
        placeOn(*domain, detail::positionsOf(geometry, points.component), kit, placement);
    instances.attributes = attributesForPoints(geometry, points);
    if (!detail::selectsAll(selection)) {
      const auto selected = proc::evaluate(*domain, selection);
      instances = modeling::ElementFilter{.selected = selected}.of(instances);
    }
    parts.push_back({.origin = geometry.origin, .instances = std::move(instances)});
  }
  return detail::join(parts);
}

void declareInstance(NodeBuilder& node) {
  const auto input =
      node.input<Geometry>("geometry", "The points, which may be a surface's or a curve's.");
  const auto selection = node.input<Field<bool>>("selection", true, "The points that get a copy.");
  const auto source = node.input<Geometry>(
      "instance", "What to copy, or a kit: a join of instances, such as named objects.");
  const auto pick =
      node.choice<Pick>("pick", {"whole", "byIndex", "byName"},
                        "Whether each point gets all of it, or one of its instances.");
  const auto index = node.input<Field<int>>(
      "index", proc::attributeField<int>("id"),
      "Which instance, or which of the names. It wraps around. By default, the id.");
  const auto names =
      node.input<std::string>("names", "For byName: one name, or several with commas between.");
  const auto rotation =
      node.input<Field<Vec3f>>("rotation", Vec3f(0), "Radians about x, then y, then z.");
  const auto scale = node.input<Field<Vec3f>>("scale", Vec3f(1), "Along each copy's own axes.");
  const auto align = node.input<Field<float>>(
      "align", 0.0F,
      "How far +Y is then tilted towards the direction: 0 for not at all, 1 for fully.", {0, 1});
  const auto direction =
      node.input<Field<Vec3f>>("direction", proc::attributeField<Vec3f>("normal"),
                               "What to align to. By default, the normal.");
  const auto output = node.output<Geometry>(
      "geometry",
      "Instances in place of the points, with their attributes. A color that was stored on the "
      "points tints them, but not one that was picked up from faces.");
  node.run([=](Context& context) {
    context.set(output, instancedOn(context[input], context[selection],
                                    kitFrom(context[source], context[pick], context[names]),
                                    {context[rotation], context[scale], context[index],
                                     context[align], context[direction]}));
  });
}

enum class Space { Local, World };

/// From the channels of rotation, scale, translation and selection.
void changeTransforms(std::span<InstanceTransform> run, const proc::Block& block, Space space) {
  std::vector<InstanceTransform> changes(run.size());
  modeling::setRotationsAndScales(changes, lanesFrom(block, 0), lanesFrom(block, 3));
  for (std::size_t at = 0; at < run.size(); ++at) {
    if (!block.read<bool>(9, at)) continue;
    auto& [translation, rotation, scale] = run[at];
    const Quat old = glm::normalize(Quat(rotation));
    const Quat turn(changes[at].rotation);
    const Vec3 step(block.read<Vec3f>(6, at));
    translation += space == Space::Local ? old * step : step;
    rotation = Quatf(space == Space::Local ? old * turn : turn * old);
    scale *= changes[at].scale;
    if (!detail::isFinite(translation) || !detail::isFinite(scale)) {
      throw Error("an instance's transform is not finite");
    }
  }
}

void declareTransformInstances(NodeBuilder& node) {
  const auto input = node.input<Geometry>("geometry", "What has the instances.");
  const auto selection = node.input<Field<bool>>("selection", true, "The instances to change.");
  const auto translation = node.input<Field<Vec3f>>("translation", Vec3f(0),
                                                    "In metres, whatever the instance's scale.");
  const auto rotation = node.input<Field<Vec3f>>(
      "rotation", Vec3f(0), "Radians about x, then y, then z, through its own origin.");
  const auto scale =
      node.input<Field<Vec3f>>("scale", Vec3f(1), "Multiplies its scale, along its own axes.");
  const auto space = node.choice<Space>("space", {"local", "world"},
                                        "Whose axes the translation and the rotation use.");
  const auto output = node.output<Geometry>("geometry", "With the instances changed.");
  node.run([=](Context& context) {
    Geometry geometry = context[input];
    InstanceTransform* transforms = geometry.instances.transforms.edit().data();
    proc::evaluateChannels(proc::InstanceDomain(context[input]),
                           proc::channelsOf(context[rotation], context[scale], context[translation],
                                            context[selection]),
                           [transforms, axes = context[space]](const proc::Block& block) {
                             changeTransforms({transforms + block.begin, block.count}, block, axes);
                           });
    context.set(output, std::move(geometry));
  });
}

void declareRealize(NodeBuilder& node) {
  const auto input = node.input<Geometry>("geometry", "What has the instances, at any depth.");
  const auto output = node.output<Geometry>(
      "geometry",
      "With no instances. Their color multiplies that of their copies, and their other attributes "
      "go to the points, but for id, material, normal, radius and uv.");
  node.run([=](Context& context) { context.set(output, modeling::realize(context[input])); });
}

}  // namespace

void addInstanceNodes(proc::Module& module) {
  module.node({"Instance", NodeKind::Operator,
               "Puts a copy of a geometry on each point, and stores it only once."},
              declareInstance);
  module.node({"TransformInstances", NodeKind::Operator,
               "Moves, turns and scales each instance by fields."},
              declareTransformInstances);
  module.node({"Realize", NodeKind::Operator, "Turns instances into real geometry."},
              declareRealize);
}

}  // namespace coppice::modules::points
