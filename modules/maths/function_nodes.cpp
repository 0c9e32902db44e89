#include "maths/nodes.h"

namespace coppice::modules::maths {
namespace {

const proc::DataType& dataTypeOf(const proc::NodeBuilder& node, proc::FieldType type) {
  switch (type) {
    case proc::FieldType::Integer:
      return node.type<int>();
    case proc::FieldType::Boolean:
      return node.type<bool>();
    case proc::FieldType::Vector:
      return node.type<Vec3f>();
    case proc::FieldType::Color:
      return node.type<Rgba>();
    default:
      return node.type<float>();
  }
}

proc::Data defaultOf(const Parameter& parameter) {
  if (parameter.attribute) {
    return dataOf({parameter.type, proc::attributeChannels(parameter.attribute, parameter.type)});
  }
  const Operand given = proc::channelCount(parameter.type) == 1
                            ? operandOf(Real(parameter.fallback.x))
                            : operandOf(Vector(parameter.fallback));
  return dataOf(convert(given, parameter.type));
}

}  // namespace

void declareFunction(proc::NodeBuilder& node, const Function& function,
                     proc::FieldRole outputRole) {
  std::vector<std::pair<proc::Input<proc::Data>, proc::FieldType>> inputs;
  std::size_t width = 0;
  for (const Parameter& parameter : function.parameters) {
    inputs.emplace_back(node.input({.name = parameter.name,
                                    .type = &dataTypeOf(node, parameter.type),
                                    .description = parameter.description,
                                    .defaultValue = defaultOf(parameter),
                                    .field = proc::FieldRole::Allowed}),
                        parameter.type);
    width += proc::channelCount(parameter.type);
  }
  const auto output = node.output({.name = "output",
                                   .type = &dataTypeOf(node, function.result),
                                   .description = std::string(function.label.description),
                                   .field = outputRole});
  node.isCheap();
  node.run([inputs, width, output, result = function.result,
            body = function.body](proc::Context& context) {
    Channels channels;
    channels.reserve(width);
    for (const auto& [input, type] : inputs) {
      for (proc::Channel& channel : operandOf(context[input], type).channels)
        channels.push_back(std::move(channel));
    }
    context.set(output, dataOf({result, body(channels)}));
  });
}

void addFunctionNodes(proc::Module& module) {
  for (const Function& function : allFunctions()) {
    if (function.label.node.empty()) continue;
    module.node({std::string(function.family) + "::" + std::string(function.label.node),
                 proc::NodeKind::Operator, std::string(function.label.description)},
                [&function](proc::NodeBuilder& node) { declareFunction(node, function); });
  }
}

}  // namespace coppice::modules::maths
