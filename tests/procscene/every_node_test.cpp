// Gives every registered node empty, zero, negative, NaN and absurdly large inputs, one at a time.

#include <limits>

#include <fmt/core.h>

#include "coppice/core/limits.h"
#include "coppice/procgeo/domains.h"

#include "procscene/sample_data.h"
#include "support/expect.h"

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

/// Whether it gave a result.
bool survives(const Procedure& procedure, const Inputs& inputs, const std::string& trial) {
  try {
    const Result result = procedure.run(inputs);
    for (const auto& [name, output] : result.outputs) expectSensible(output, trial);
    return true;
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), testing::HasSubstr(procedure.name())) << trial;
    EXPECT_THAT(error.what(), testing::Not(testing::ContainsRegex("enough memory|std::|vector::")))
        << trial;
    return false;
  }
}

int countResults(const Procedure& procedure) {
  Inputs ordinary;
  for (const Socket& socket : procedure.inputs()) {
    if (socket.type->is<Geometry>()) ordinary[socket.name] = sampleOfEverything();
    if (socket.type->is<ImageData>()) ordinary[socket.name] = sampleRamp();
  }
  int results = survives(procedure, {}, procedure.name()) ? 1 : 0;
  results += survives(procedure, ordinary, procedure.name()) ? 1 : 0;
  for (const Socket& socket : procedure.inputs()) {
    for (const auto& [label, value] : trialsFor(socket)) {
      Inputs inputs = ordinary;
      inputs[socket.name] = value;
      const std::string trial = fmt::format("{}, with {} {}", procedure.name(), socket.name, label);
      results += survives(procedure, inputs, trial) ? 1 : 0;
    }
  }
  return results;
}

std::vector<Settings> settingsToTry(const NodeDescription& node) {
  std::vector<Settings> all{{}};
  for (const Socket& setting : node.settings) {
    if (setting.meaning == Meaning::ProcedureName) return {};  // It has no sockets of its own.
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

class EveryNode : public testing::TestWithParam<std::string> {};

TEST_P(EveryNode, GivesASensibleResultOrAnErrorWithItsName) {
  setLimits({.requestBytes = 64 << 20});
  const Engine engine = Engine::shared();
  int results = 0;
  for (const NodeDescription& node : engine.describeModule(GetParam()).nodes) {
    for (const Settings& settings : settingsToTry(node)) {
      try {
        results += countResults(procedureOfNode(GetParam() + "::" + node.info.name, settings));
      } catch (const Error& error) {
        EXPECT_EQ(error.location().place, "type") << error.what();  // Not every type suits it.
      }
      Engine::shared().clearCache();
    }
  }
  setLimits({});
  if (GetParam() != "Files") {
    EXPECT_GT(results, 10);
  }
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

TEST(MemoryLimit, AVastGridFailsWithTheNodesName) {
  EXPECT_THAT([] { runNode("Mesh::Grid", {{"columns", 1'000'000}, {"rows", 1'000'000}}); },
              throwsWith("Mesh::Grid", "memory limit"));
}

}  // namespace
}  // namespace coppice::test
