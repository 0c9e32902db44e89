#pragma once

#include <array>
#include <span>
#include <string>
#include <unordered_map>

#include "io/gltf/extension/names.h"
#include "io/gltf/write/draft.h"
#include "io/gltf/write/plain_scene.h"

namespace coppice::detail::gltf {

/// Writes the extension. The draft's plain glTF must be complete.
class GraphWriter {
 public:
  GraphWriter(Destination& destination, Draft& draft) : destination_(destination), draft_(draft) {}

  /// Returns its JSON.
  std::string write(std::span<const SavedAnimator> animators, bool turned) &&;

  // These are for records.

  Destination& destination() { return destination_; }
  Draft& draft() { return draft_; }
  /// Null for a node that is not saved.
  Value indexOf(const Node* node);
  std::size_t indexOf(PartTable table, const Object& part);

 private:
  Value recordOf(const Node& node);

  Destination& destination_;
  Draft& draft_;
  std::unordered_map<const Object*, std::size_t> indices_;
  std::array<JsonTable, partTableNames.size()> parts_;
};

}  // namespace coppice::detail::gltf
