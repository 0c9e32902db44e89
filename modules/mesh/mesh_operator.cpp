#include "mesh/mesh_operator.h"

#include <algorithm>

#include "coppice/procgeo/domains.h"

#include "geometry/tabulate.h"
#include "modeling/base/each_item.h"
#include "procgeo/skipped_instances.h"

namespace coppice::modules::mesh {

std::vector<float> Target::each(FloatInput input, Domain domain) const {
  return proc::evaluate(proc::SurfaceDomain(geometry, domain), context[input]);
}

MeshOperator::MeshOperator(proc::NodeBuilder& node, std::string selection, Domain domain)
    : node_(node),
      sockets_{.domain = domain,
               .geometry = node.input<Geometry>("geometry", "The mesh to change."),
               .selection = node.input<proc::Field<bool>>("selection", true, std::move(selection)),
               .result = node.output<Geometry>("geometry", "With its mesh changed.")} {}

void MeshOperator::partsOutput(std::string name, std::string description, std::vector<int> parts) {
  sockets_.parts.push_back(
      {node_.fieldOutput<bool>(std::move(name), std::move(description)), std::move(parts)});
}

void MeshOperator::numberOutput(std::string name, std::string description,
                                int modeling::FaceLabel::* number) {
  sockets_.numbers.push_back(
      {node_.fieldOutput<int>(std::move(name), std::move(description)), number});
}

void MeshOperator::run(std::function<modeling::Remade(const Target&)> change, Reach reach) {
  sockets_.change = std::move(change);
  node_.run([sockets = sockets_, reach](proc::Context& context) {
    Geometry geometry = context[sockets.geometry];
    std::size_t failures = 0;
    const auto apply = [&](Geometry& item) { failures += sockets.apply(context, item); };
    if (reach == Reach::WithKits) {
      geometry = modeling::withEachItem(std::move(geometry), apply);
    } else {
      detail::warnOfSkippedInstances(context, geometry);
      apply(geometry);
    }
    if (failures > 0) {
      context.warn("faces that have no area or cross themselves were left as they were: " +
                   std::to_string(failures));
    }
    context.set(sockets.result, std::move(geometry));
    for (const PartOutput& part : sockets.parts) {
      context.set(part.output, proc::attributeField<bool>(context.hiddenName(part.output)));
    }
    for (const NumberOutput& number : sockets.numbers) {
      context.set(number.output, proc::attributeField<int>(context.hiddenName(number.output)));
    }
  });
}

std::size_t MeshOperator::Sockets::apply(const proc::Context& context, Geometry& item) const {
  if (item.surface.faceCount() == 0) return 0;
  const auto flags = proc::evaluate(proc::SurfaceDomain(item, domain), context[selection]);
  modeling::Remade remade = std::ranges::find(flags, 1) == flags.end()
                                ? modeling::Remade{item.surface}
                                : change({context, item, item.surface, flags});
  storeLabels(context, remade);
  item.surface = std::move(remade.surface);
  return remade.failures;
}

void MeshOperator::Sockets::storeLabels(const proc::Context& context,
                                        modeling::Remade& remade) const {
  const auto store = [&](auto output, const auto& valueOf) {
    if (!context.wanted(output)) return;
    remade.labels.resize(remade.surface.faceCount());
    remade.surface.faceAttributes.set(
        context.hiddenName(output),
        Array(detail::tabulate(remade.labels.size(),
                               [&](std::size_t face) { return valueOf(remade.labels[face]); })));
  };
  for (const PartOutput& part : parts) {
    store(part.output, [&](const modeling::FaceLabel& label) -> std::uint8_t {
      return std::ranges::find(part.parts, label.part) != part.parts.end();
    });
  }
  for (const NumberOutput& number : numbers) {
    store(number.output, [&](const modeling::FaceLabel& label) { return label.*number.number; });
  }
}

}  // namespace coppice::modules::mesh
