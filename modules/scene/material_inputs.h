#pragma once

#include <functional>
#include <string>
#include <vector>

#include "coppice/geometry/geometry.h"
#include "coppice/geometry/material_properties.h"
#include "coppice/proc/context.h"
#include "coppice/proc/node_builder.h"

namespace coppice::modules::scene {

/// A node's inputs for rows of `materialProperties`, with the table's types, ranges and
/// descriptions, and the defaults of `MaterialData`. An empty name stands for the table's.
class MaterialInputs {
 public:
  void addFactor(proc::NodeBuilder& node, const FactorMember& member, const std::string& name = {});
  void addMap(proc::NodeBuilder& node, TextureSlot slot, const std::string& name = {});
  void leaveOut(TextureSlot slot) { settledSlots_.push_back(slot); }
  /// Their maps and factors, which the node `DetailLayer` sets.
  void leaveOutDetailLayers();
  /// Adds each PBR factor and each map that was neither added nor left out.
  void addRemaining(proc::NodeBuilder& node);

  void read(proc::Context& context, MaterialData& material) const;

 private:
  std::vector<std::function<void(proc::Context&, MaterialData&)>> readers_;
  std::vector<FactorMember> settledFactors_;
  std::vector<TextureSlot> settledSlots_;
};

}  // namespace coppice::modules::scene
