#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "coppice/io/node_types.h"
#include "coppice/scene/custom_node.h"
#include "coppice/scene/transform.h"

namespace coppice::test {

/// A program's own leaf: a mesh at two places, one of them sheared.
class Twins : public CustomNode {
 public:
  Twins(std::shared_ptr<Mesh> shown, double distance) : mesh(std::move(shown)), gap(distance) {}

  std::shared_ptr<Mesh> mesh;
  double gap;

 private:
  std::vector<Item> items() const override;
};

/// A program's own group.
class Beacon : public Transform {
 public:
  std::int64_t channel = 0;
};

/// As `test::Twins` and `test::Beacon`.
void registerTestNodeTypes();

/// A graph with every type of node and part, shared at random, and with the odd values that glTF
/// forbids. Without `flatThings` it has no labels and no head-up displays.
std::shared_ptr<Group> randomScene(std::uint32_t seed, bool flatThings = true);

}  // namespace coppice::test
