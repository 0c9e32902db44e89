#include <algorithm>
#include <iostream>
#include <memory>

#include <fmt/core.h>

#include "coppice/scene/bounds.h"
#include "coppice/scene/paged_group.h"
#include "coppice/scene/robot.h"
#include "coppice/scene/variants.h"

#include "command.h"
#include "common/output.h"
#include "info/model_report.h"
#include "info/outline.h"
#include "info/point_report.h"
#include "model/clip_choice.h"
#include "model/robot_pose.h"
#include "model/scene_input.h"

namespace coppice::cli {
namespace {

constexpr std::size_t maxIndent = 40;

struct InfoRequest {
  SceneInput input;
  ClipChoice clip;
  bool json = false;
  bool tree = false;
};

const char* upAxisName(const Model& model) { return model.upAxis == Axis::Z ? "Z" : "Y"; }

Value treeValue(const Model& model) {
  Value::List tree;
  for (const OutlineEntry& entry : outline(*model.root)) {
    tree.emplace_back(Value::Map{{"depth", entry.depth},
                                 {"type", entry.type},
                                 {"name", entry.name},
                                 {"details", entry.details}});
  }
  return tree;
}

Value clipsValue(const Model& model) {
  Value::List clips;
  for (const Clip& clip : clipsOf(model)) {
    clips.emplace_back(Value::Map{{"name", clip.name}, {"duration", clip.duration()}});
  }
  return clips;
}

void printTextInfo(const Model& model) {
  const Contents contents = countContents(*model.root);
  const Box bounds = localBounds(*model.root, Fit::Vertices);
  const auto row = [](const char* name, const auto& value) {
    std::cout << fmt::format("{:<12}{}\n", name, value);
  };
  const auto text = [](const Vec3& vector) {
    return fmt::format("{:.7g}, {:.7g}, {:.7g}", vector.x, vector.y, vector.z);
  };
  row("shapes", contents.shapes);
  row("triangles", contents.triangles);
  row("lines", contents.lines);
  row("points", contents.points);
  if (const std::vector<PropertySummary> properties = summarizeProperties(model);
      !properties.empty()) {
    row("properties", properties.size());
    for (const PropertySummary& property : properties) row("", printable(property.text()));
  }
  row("animations", clipsOf(model).size());
  std::size_t index = 0;
  for (const Clip& clip : clipsOf(model)) {
    row("", fmt::format("{}: \"{}\", {:g} s", index++, printable(clip.name), clip.duration()));
  }
  if (const std::vector<std::string> variants = variantNames(model.root); !variants.empty()) {
    row("variants", variants.size());
    const std::string selected = selectedVariant(model.root);
    for (const std::string& name : variants) {
      row("", fmt::format("\"{}\"{}", printable(name), name == selected ? ", selected" : ""));
    }
  }
  if (const Robot robot(model.root); !robot.links().empty()) {
    row("links", robot.links().size());
    row("joints", robot.joints().size());
    for (const auto& joint : robot.joints()) {
      if (joint->valueCount() > 0) row("", printable(joint->name() + ": " + describeJoint(*joint)));
    }
    const std::vector<std::string> keyframes = robot.keyframes();
    if (!keyframes.empty()) row("keyframes", keyframes.size());
    for (const std::string& name : keyframes) row("", printable(name));
  }
  row("up", upAxisName(model));
  row("bounds",
      bounds.empty() ? "none" : fmt::format("({}) to ({})", text(bounds.min), text(bounds.max)));
  if (!bounds.empty()) row("size", text(bounds.size()));
  row("warnings", model.warnings.size());
}

void printTree(const Model& model) {
  std::cout << '\n';
  for (const OutlineEntry& entry : outline(*model.root)) {
    std::string line(2 * std::min(entry.depth, maxIndent), ' ');
    if (entry.depth > maxIndent) line += fmt::format("[depth {}] ", entry.depth);
    line += entry.type;
    if (!entry.name.empty()) line += fmt::format(" \"{}\"", entry.name);
    if (!entry.details.empty()) line += fmt::format(" ({})", entry.details);
    std::cout << printable(line) << '\n';
  }
}

void runInfo(const InfoRequest& request) {
  Model model = request.input.atTime(request.clip.time()).load();
  const std::vector<Warning> ofPages = loadPages(model.root);
  printWarnings(ofPages);
  model.warnings.insert(model.warnings.end(), ofPages.begin(), ofPages.end());
  request.clip.pose(model, request.input.file());
  if (request.json) {
    Value report = modelReport(model);
    if (request.tree) report.set("tree", treeValue(model));
    std::cout << toJson(report);
  } else {
    printTextInfo(model);
    if (request.tree) printTree(model);
  }
}

}  // namespace

Value modelReport(const Model& model) {
  const Contents contents = countContents(*model.root);
  const Box bounds = localBounds(*model.root, Fit::Vertices);
  Value::List warnings;
  for (const Warning& warning : model.warnings) warnings.emplace_back(warning.message());
  Value report = Value::Map{{"shapes", contents.shapes},
                            {"triangles", contents.triangles},
                            {"lines", contents.lines},
                            {"points", contents.points},
                            {"animations", clipsOf(model).size()},
                            {"clips", clipsValue(model)},
                            {"bounds", Value()},
                            {"up", upAxisName(model)},
                            {"warnings", warnings}};
  if (!bounds.empty()) {
    report.set("bounds", Value::Map{{"min", toValue(bounds.min)}, {"max", toValue(bounds.max)}});
  }
  if (const std::vector<std::string> variants = variantNames(model.root); !variants.empty()) {
    report.set("variants", Value::List(variants.begin(), variants.end()));
  }
  Value::List properties;
  for (const PropertySummary& property : summarizeProperties(model))
    properties.push_back(property.value());
  if (!properties.empty()) report.set("properties", std::move(properties));
  addRobotTo(report, model);
  return report;
}

Command infoCommand() {
  const auto request = std::make_shared<InfoRequest>();
  const OptionGroup report{"Report",
                           {{"--json", "", "Print one JSON object", setsTrue(request->json)},
                            {"--tree", "", "Add the hierarchy", setsTrue(request->tree)}}};
  return {.name = "info",
          .summary = "Print a scene's counts, bounds and warnings",
          .examples = "  coppice info ship.glb --tree\n  coppice info ship.glb --json",
          .groups = {request->input.options(), request->clip.options(), report},
          .run = [request] { runInfo(*request); }};
}

}  // namespace coppice::cli
