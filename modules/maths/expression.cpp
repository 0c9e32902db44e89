#include "maths/expression.h"

#include "maths/nodes.h"

namespace coppice::modules::maths {
namespace {

Channels channelsOfTerm(const Expression::Term& term, const std::vector<Operand>& earlier,
                        std::span<const proc::Channel> inputs) {
  if (const auto* fixed = std::get_if<Operand>(&term.action)) return fixed->channels;
  if (const auto* input = std::get_if<Expression::ReadInput>(&term.action)) {
    const auto read = inputs.subspan(input->firstChannel, proc::channelCount(term.type));
    return {read.begin(), read.end()};
  }
  if (std::holds_alternative<Expression::Convert>(term.action)) {
    return convert(earlier[term.arguments[0]], term.type).channels;
  }
  Channels channels;
  if (const auto* swizzle = std::get_if<Expression::Swizzle>(&term.action)) {
    for (const std::size_t index : swizzle->parts)
      channels.push_back(earlier[term.arguments[0]].channels[index]);
    channels.resize(proc::channelCount(term.type));  // Two parts make a vector whose z is 0.
    return channels;
  }
  const Function& function = *std::get<const Function*>(term.action);
  for (std::size_t at = 0; at < term.arguments.size(); ++at) {
    const Operand argument = convert(earlier[term.arguments[at]], function.parameters[at].type);
    channels.insert(channels.end(), argument.channels.begin(), argument.channels.end());
  }
  return function.body(channels);
}

void declareExpression(proc::NodeBuilder& node) {
  const auto text =
      node.setting<std::string>("expression", "0.0",
                                "Such as sin(P.x * k) * 0.5. Each free name becomes a float input, "
                                "unless it is declared first, as in: vector v; int n; v * n");
  const auto expression = std::make_shared<const Expression>(parseExpression(text));
  const Expression::Term& result = expression->terms[expression->result];
  Function function{.label = {.description = "The expression's value."},
                    .result = result.type,
                    .body = [expression](std::span<const proc::Channel> channels) {
                      return expression->apply(channels);
                    }};
  for (const Expression::Input& input : expression->inputs) {
    function.parameters.push_back({.name = input.name.c_str(),
                                   .description = "A name in the expression.",
                                   .type = input.type});
  }
  declareFunction(node, function,
                  result.usesDomain ? proc::FieldRole::Certain : proc::FieldRole::Allowed);
}

}  // namespace

Channels Expression::apply(std::span<const proc::Channel> channels) const {
  std::vector<Operand> values;
  values.reserve(result + 1);
  for (const Term& term : std::span(terms).first(result + 1)) {
    checkCancelled();
    values.push_back({term.type, channelsOfTerm(term, values, channels)});
  }
  return std::move(values.back().channels);
}

void addExpressionNode(proc::Module& module) {
  module.node({"Expression", proc::NodeKind::Operator,
               "Works out a formula, whose free names are its inputs."},
              declareExpression);
}

}  // namespace coppice::modules::maths
