#pragma once

#include <functional>
#include <string>
#include <vector>

#include "coppice/proc/node_builder.h"

#include "modeling/mesh/remade.h"

namespace coppice::modules::mesh {

using FloatInput = proc::Input<proc::Field<float>>;

/// One of the surfaces that a running operator changes.
struct Target {
  const proc::Context& context;
  const Geometry& geometry;
  const Surface& surface;
  modeling::ElementFlags selection;

  /// An input's value.
  template <class Handle>
  decltype(auto) operator[](Handle input) const {
    return context[input];
  }

  /// A field's value for each element.
  std::vector<float> each(FloatInput input, Domain domain = Domain::Face) const;
};

/// Whether an operator also changes the meshes that instances show, each in its own space.
/// One that does not warns of them.
enum class Reach { WithKits, WithoutKits };

/// Declares what all operators have: `geometry`, `selection`, and fields for the parts they make.
class MeshOperator {
 public:
  /// `selection` describes that input.
  MeshOperator(proc::NodeBuilder& node, std::string selection, Domain domain = Domain::Face);

  /// An output that is true for the faces that were made as one of `parts`.
  void partsOutput(std::string name, std::string description, std::vector<int> parts);

  template <class... Part>
  void partOutput(std::string name, std::string description, Part... parts) {
    partsOutput(std::move(name), std::move(description), {static_cast<int>(parts)...});
  }

  /// An output with one number of each face's label.
  void numberOutput(std::string name, std::string description, int modeling::FaceLabel::* number);

  /// `change` is called only where something is selected. It needs no labels without such outputs.
  void run(std::function<modeling::Remade(const Target&)> change, Reach reach = Reach::WithKits);

 private:
  struct PartOutput {
    proc::Output<proc::Field<bool>> output;
    std::vector<int> parts;
  };

  struct NumberOutput {
    proc::Output<proc::Field<int>> output;
    int modeling::FaceLabel::* number;
  };

  struct Sockets {
    /// Gives the number of faces that `change` could not handle.
    std::size_t apply(const proc::Context& context, Geometry& item) const;
    void storeLabels(const proc::Context& context, modeling::Remade& remade) const;

    Domain domain = Domain::Face;
    proc::Input<Geometry> geometry{};
    proc::Input<proc::Field<bool>> selection{};
    proc::Output<Geometry> result{};
    std::vector<PartOutput> parts{};
    std::vector<NumberOutput> numbers{};
    std::function<modeling::Remade(const Target&)> change{};
  };

  proc::NodeBuilder& node_;
  Sockets sockets_;
};

}  // namespace coppice::modules::mesh
