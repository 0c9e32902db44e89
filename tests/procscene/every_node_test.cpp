// Every registered node must make something of valid inputs. Then it gets empty, zero, negative,
// NaN and absurdly large ones, one at a time.

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/core/limits.h"
#include "coppice/procgeo/domains.h"

#include "procscene/sample_data.h"
#include "support/expect.h"
#include "support/graph_xml.h"

namespace coppice::test {
namespace {

using namespace proc;

using Trials = std::vector<std::pair<std::string, Data>>;

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();

// A field gets past the engine's check of single values.
template <class T>
void addTrial(Trials& trials, const Socket& socket, const std::string& label, const T& value) {
  trials.emplace_back(label, value);
  if (socket.field == FieldRole::Never) return;
  trials.emplace_back(label + " as a field", mapField([=](int) { return value; }, indexField()));
}

template <class T>
Trials realTrials(const Socket& socket) {
  Trials trials;
  for (const float value : {0.0F, 1e-30F, -1.0F, 1e9F, 3e38F, -3e38F, endless, notANumber}) {
    addTrial(trials, socket, fmt::format("{}", value), T(value));
  }
  return trials;
}

Geometry scaledSample(float factor) {
  Geometry geometry = sampleOfEverything();
  for (auto* positions :
       {&geometry.surface.positions, &geometry.curves.positions, &geometry.points.positions}) {
    for (Vec3f& position : positions->edit()) position *= factor;
  }
  return geometry;
}

Trials trialsFor(const Socket& socket) {
  const DataType& type = *socket.type;
  if (type.is<float>()) return realTrials<float>(socket);
  if (type.is<Vec3f>()) return realTrials<Vec3f>(socket);
  if (type.is<Rgba>()) return realTrials<Rgba>(socket);
  Trials trials;
  if (type.is<int>()) {
    for (const int value : {0, -1, INT32_MAX, INT32_MIN}) {
      addTrial(trials, socket, std::to_string(value), value);
    }
  } else if (type.is<bool>()) {
    for (const bool value : {false, true}) addTrial(trials, socket, std::to_string(value), value);
  } else if (type.is<Geometry>()) {
    trials = {{"empty", Geometry{}}, {"collapsed", scaledSample(0)}, {"vast", scaledSample(1e30F)}};
  } else if (type.is<ImageData>()) {
    trials = {
        {"empty", ImageData()},
        {"one pixel", sampleRamp(1)},
        {"16 bits", ImageData({1, 1}, 3, Array<std::uint16_t>{0, 1, 65535})},
        {"not finite", ImageData({2, 2}, 1, Array<float>{notANumber, endless, -3e38F, 3e38F})}};
  } else if (type.is<std::string>() || type.is<File>()) {
    trials = {{"empty", ""}, {"nonsense", "{[(1e99 nan, -"}};
  }
  for (const std::string& choice : socket.choices) trials.emplace_back(choice, Choice{choice});
  return trials;
}

template <class T>
bool evaluatesIfOfType(const Data& field, const FieldDomain& domain) {
  return field.type() == typeid(T) && evaluate(domain, field.field<T>()).size() == domain.size();
}

void expectSensible(const Data& output, const std::string& trial) {
  if (output.is<Geometry>()) {
    EXPECT_NO_THROW(validate(output.as<Geometry>())) << trial;
  } else if (output.isField()) {
    static const SurfaceDomain domain(sampleBox(), Domain::Point);
    try {
      EXPECT_TRUE(
          evaluatesIfOfType<float>(output, domain) || evaluatesIfOfType<int>(output, domain) ||
          evaluatesIfOfType<bool>(output, domain) || evaluatesIfOfType<Vec3f>(output, domain) ||
          evaluatesIfOfType<Rgba>(output, domain))
          << trial;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("attribute")) << trial;
    }
  }
}

void expectResultOrOwnError(const Procedure& procedure, const Inputs& inputs,
                            const std::string& trial) {
  try {
    const Result result = procedure.run(inputs);
    for (const auto& [name, output] : result.outputs) expectSensible(output, trial);
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), testing::HasSubstr(procedure.name())) << trial;
    EXPECT_THAT(error.what(), testing::Not(testing::ContainsRegex("enough memory|std::|vector::")))
        << trial;
  }
}

Inputs ordinaryInputs(const Procedure& procedure) {
  Inputs ordinary;
  for (const Socket& socket : procedure.inputs()) {
    if (socket.type->is<Geometry>()) ordinary[socket.name] = sampleOfEverything();
    if (socket.type->is<ImageData>()) ordinary[socket.name] = sampleRamp();
  }
  return ordinary;
}

void tryBadInputs(const Procedure& procedure) {
  const Inputs ordinary = ordinaryInputs(procedure);
  expectResultOrOwnError(procedure, {}, procedure.name());
  for (const Socket& socket : procedure.inputs()) {
    for (const auto& [label, value] : trialsFor(socket)) {
      Inputs inputs = ordinary;
      inputs[socket.name] = value;
      expectResultOrOwnError(procedure, inputs,
                             fmt::format("{}, with {} {}", procedure.name(), socket.name, label));
    }
  }
}

std::vector<Settings> settingsToTry(const NodeDescription& node) {
  std::vector<Settings> all{{}};
  for (const Socket& setting : node.settings) {
    if (setting.meaning == Meaning::TypeName) {
      for (const char* type : {"Maths::Integer", "Maths::Vector"})
        all.push_back({{setting.name, type}});
    }
    for (std::size_t at = 1; at < setting.choices.size(); ++at) {
      all.push_back({{setting.name, setting.choices[at]}});
    }
  }
  return all;
}

/// A node that calls a procedure gets one that hands its input on.
Procedure procedureFor(Engine engine, const std::string& type, const NodeDescription& node,
                       const Settings& settings) {
  const auto call = std::ranges::find(node.settings, Meaning::ProcedureName, &Socket::meaning);
  if (call == node.settings.end()) return procedureOfNode(type, settings, engine);
  return engine.loadFromMemory(
      GraphXml()
          .procedure("body",
                     GraphXml().input("value", "Float").output("value", "Float", "inputs.value"))
          .input("value", "Float")
          .node("call", type, {{call->name, "body"}, {"value", "<inputs.value"}})
          .output("value", "Float", "call.value")
          .text(),
      type + ".xml");
}

/// For the nodes that the ordinary inputs do not suit.
Inputs validInputs(const Procedure& procedure, const ScratchFolder& folder) {
  Inputs inputs = ordinaryInputs(procedure);
  const std::string& type = procedure.name();
  if (type == "Terrain::MeshFromVectors") {
    inputs["image"] = ImageData({2, 2}, 3, Array<float>(std::vector<float>(12, 0.5F)));
  } else if (type == "Image::Load") {
    writeImage(folder / "ramp.png", sampleRamp());
    inputs["file"] = File{folder / "ramp.png"};
  } else if (type == "Files::ImportModel") {
    writeFile(folder / "triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    inputs["file"] = File{folder / "triangle.obj"};
  }
  return inputs;
}

bool isBlank(const Data& output) {
  if (output.is<ImageData>()) return output.as<ImageData>().empty();
  if (!output.is<Geometry>()) return false;
  const auto& geometry = output.as<Geometry>();
  return bounds(geometry).empty() && geometry.lights.empty() && geometry.settings.empty();
}

/// Throws unless it gives each output, and something is in them or in a file.
void runOnValidInputs(const Procedure& procedure) {
  const ScratchFolder read;
  const ScratchFolder written;
  const Result result =
      procedure.run(validInputs(procedure, read), {.outputFolder = written.path()});
  if (result.outputs.size() != procedure.outputs().size()) throw Error("an output is missing");
  for (const auto& [name, output] : result.outputs) expectSensible(output, procedure.name());
  const bool firstIsBlank = result.outputs.empty() || isBlank(result.outputs[0].second);
  if (firstIsBlank && std::filesystem::is_empty(written.path())) throw Error("it made nothing");
}

/// The causes, by the node's type and its settings.
using Failures = std::map<std::string, std::string>;

std::string labelOf(std::string type, const Settings& settings) {
  for (const auto& [name, value] : settings) type += fmt::format(" {}={}", name, value);
  return type;
}

Failures failuresOfNodes(Engine engine, const std::string& module,
                         const std::function<void(const Procedure&)>& check) {
  Failures failures;
  const std::vector<NodeDescription> nodes = engine.describeModule(module).nodes;
  if (nodes.empty()) failures[module] = "it has no nodes";
  for (const NodeDescription& node : nodes) {
    const std::string type = module + "::" + node.info.name;
    for (const Settings& settings : settingsToTry(node)) {
      try {
        check(procedureFor(engine, type, node, settings));
      } catch (const Error& error) {
        failures[labelOf(type, settings)] = error.cause();
      }
      engine.clearCache();
    }
  }
  return failures;
}

/// All the errors that are meant to be. Each must occur.
Failures expectedFailures(const std::string& module) {
  Failures all{
      {"Geometry::Statistics type=Maths::Integer", "statistics are of floats or of vectors"},
      {"Image::FromField type=Maths::Integer",
       "an image holds floats, vectors or colours, not Maths::Integer"}};
  std::erase_if(all, [&](const auto& entry) { return !entry.first.starts_with(module + "::"); });
  return all;
}

class EveryNode : public testing::TestWithParam<std::string> {};

TEST_P(EveryNode, MakesSomethingOfValidInputs) {
  EXPECT_EQ(failuresOfNodes(Engine::shared(), GetParam(), runOnValidInputs),
            expectedFailures(GetParam()));
}

TEST_P(EveryNode, GivesASensibleResultOrAnErrorWithItsName) {
  setLimits({.requestBytes = 64 << 20});
  const Failures failures = failuresOfNodes(Engine::shared(), GetParam(), tryBadInputs);
  setLimits({});
  EXPECT_EQ(failures, expectedFailures(GetParam()));
}

TEST_P(EveryNode, DescribesItselfAndEachSocket) {
  for (const NodeDescription& node : Engine::shared().describeModule(GetParam()).nodes) {
    EXPECT_NE(node.info.description, "") << node.info.name;
    for (const auto* sockets : {&node.settings, &node.inputs, &node.outputs}) {
      for (const Socket& socket : *sockets) {
        EXPECT_NE(socket.description, "") << node.info.name << " " << socket.name;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Of, EveryNode, testing::ValuesIn(Engine().moduleNames()),
                         [](const auto& module) { return module.param; });

void declareBrokenNodes(Module& module) {
  module.uses("Geometry");
  const auto add = [&](const char* name, Geometry (*make)()) {
    module.node({name, NodeKind::Generator}, [make](NodeBuilder& node) {
      const auto output = node.output<Geometry>("geometry", "");
      node.run([=](Context& context) { context.set(output, make()); });
    });
  };
  add("Works", [] { return Geometry{.points = {.positions = {{0, 1, 0}}}}; });
  add("Throws", []() -> Geometry { throw Error("always"); });
  add("Idles", [] { return Geometry{}; });
}

TEST(TheCheckOfEveryNode, FindsNodesThatAlwaysThrowOrMakeNothing) {
  static constexpr ModuleEntry entry{.name = "Broken", .declare = declareBrokenNodes};
  Engine engine;
  engine.addModule(entry);
  EXPECT_EQ(failuresOfNodes(engine, "Broken", runOnValidInputs),
            (Failures{{"Broken::Idles", "it made nothing"}, {"Broken::Throws", "always"}}));
}

TEST(MemoryLimit, AVastGridFailsWithTheNodesName) {
  EXPECT_THAT([] { runNode("Mesh::Grid", {{"columns", 1'000'000}, {"rows", 1'000'000}}); },
              throwsWith("Mesh::Grid", "memory limit"));
}

}  // namespace
}  // namespace coppice::test
