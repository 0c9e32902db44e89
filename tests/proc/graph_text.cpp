#include "proc/graph_text.h"

#include <sstream>

#include "coppice/core/file.h"

namespace coppice::test {
namespace {

using namespace proc;

struct Gear {
  int teeth = 0;
};

void declareKit(Module& module) {
  module.type<Gear>("Gear", "A type without text.");
  module.node({"Gear", NodeKind::Generator}, [](NodeBuilder& node) {
    const auto output = node.output<Gear>("output", "");
    node.run([=](Context& context) { context.set(output, Gear{12}); });
  });
  module.node({"Field", NodeKind::Generator}, [](NodeBuilder& node) {
    const auto output = node.fieldOutput<float>("output", "");
    node.run([=](Context& context) { context.set(output, attributeField<float>("height")); });
  });
  module.node({"FieldByDefault"}, [](NodeBuilder& node) {
    const auto input = node.input<Field<float>>("input", attributeField<float>("height"), "");
    const auto output = node.output<Field<float>>("output", "");
    node.run([=](Context& context) { context.set(output, context[input]); });
  });
  // It does not say that it is cheap, so it is worth a thread.
  module.node({"Halve"}, [](NodeBuilder& node) {
    node.input<std::string>("label", "");
    const auto input = node.input<float>("input", 8, "What is halved.", {-1e30, 1e30});
    const auto output = node.output<float>("output", "");
    node.run([=](Context& context) { context.set(output, context[input] / 2); });
  });
  module.node({.name = "Version", .version = 2}, [](NodeBuilder& node) {
    const auto output = node.output<int>("output", "");
    node.run([=, version = node.version()](Context& context) { context.set(output, version); });
  });
  module.node({"Write", NodeKind::Exporter}, [](NodeBuilder& node) {
    const auto input = node.input<float>("input", 0, "");
    node.run([=](Context& context) {
      writeFile(context.outputFile("number.txt"), fmt::format("{}", context[input]));
    });
  });
}

constexpr std::string_view sampleTables =
    R"(<input><parameter name="a" type="Maths::Float" default="3"/></input>
<output><parameter name="result" type="Maths::Float"/></output>)";

}  // namespace

Engine kitEngine() {
  static constexpr ModuleEntry entry{.name = "Kit", .declare = declareKit};
  Engine engine;
  engine.addModule(entry);
  return engine;
}

std::string xmlNode(std::string_view name, std::string_view type, std::string_view inside) {
  return fmt::format("<node name=\"{}\" type=\"{}\">{}</node>\n", name, type, inside);
}

std::string xmlParameter(std::string_view name, std::string_view value) {
  return fmt::format(R"(<parameter name="{}" value="{}"/>)", name, value);
}

std::string xmlWire(std::string_view from, std::string_view to) {
  const auto end = [](std::string_view text) {
    const std::size_t dot = text.find('.');
    return fmt::format(R"(node="{}" socket="{}")", text.substr(0, dot), text.substr(dot + 1));
  };
  return fmt::format("<connection><from {}/><to {}/></connection>\n", end(from), end(to));
}

std::string xmlCall(std::string_view name, std::string_view procedure) {
  return xmlNode(name, "Core::Procedure", xmlParameter("procedure", procedure));
}

std::string xmlGraph(std::string_view nodes, std::string_view wires, std::string_view rest) {
  return fmt::format(R"(<graph>
<modules><module name="Maths"/><module name="Kit"/></modules>
{}
<nodes>
{}</nodes><connections>
{}</connections>{}</graph>)",
                     sampleTables, nodes, wires, rest);
}

std::string xmlProcedure(std::string_view name, std::string_view nodes, std::string_view wires) {
  return fmt::format(
      R"(<procedures><graph name="{}">{}<nodes>{}</nodes><connections>{}</connections></graph>)"
      "</procedures>",
      name, sampleTables, nodes, wires);
}

std::string xmlThrough(std::string_view input, std::string_view output) {
  return xmlWire("inputs.a", input) + xmlWire(output, "outputs.result");
}

std::string xmlSum() {
  return xmlGraph(xmlNode("sum", "Maths::Float::Add", xmlParameter("input2", "4")),
                  xmlThrough("sum.input1", "sum.output"));
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  EXPECT_NE(text.find(old), std::string::npos) << old;
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

float resultOf(const Procedure& procedure, const Inputs& inputs) {
  return procedure.run(inputs).get<float>("result");
}

float resultOf(std::string_view xml) { return resultOf(kitEngine().loadFromMemory(xml, "g.xml")); }

std::vector<std::string> errorsOf(std::string_view xml) {
  std::vector<std::string> lines;
  try {
    kitEngine().loadFromMemory(xml, "g.xml");
  } catch (const Error& error) {
    std::istringstream text(error.what());
    for (std::string line; std::getline(text, line);) lines.push_back(line);
  }
  return lines;
}

std::vector<std::string> warningsOf(std::string_view xml) {
  const Procedure procedure = kitEngine().loadFromMemory(xml, "g.xml");
  std::vector<std::string> lines;
  for (const Warning& warning : procedure.warnings()) lines.push_back(warning.message());
  return lines;
}

void expectOne(const std::vector<std::string>& messages, const std::vector<std::string>& words) {
  ASSERT_EQ(messages.size(), 1U) << words.back() << ": " << testing::PrintToString(messages);
  for (const std::string& word : words) EXPECT_THAT(messages[0], testing::HasSubstr(word));
}

}  // namespace coppice::test
