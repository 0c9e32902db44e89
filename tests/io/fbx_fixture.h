#pragma once

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "coppice/scene/animator.h"

#include "io/damage.h"

namespace coppice::test {

inline std::string fbxArray(std::string_view name, std::string_view numbers) {
  return fmt::format("{}: *{} {{ a: {} }} ", name, std::ranges::count(numbers, ',') + 1, numbers);
}

inline std::string fbxProperty(std::string_view name, std::string_view values) {
  return fmt::format(R"(P: "{}", "", "", "",{} )", name, values);
}

inline std::string fbxProperties(std::string_view properties) {
  return fmt::format("Properties70: {{ {} }}", properties);
}

/// By default, model 1 holds geometry 2: a rectangle of 1 by 2 metres.
class Fbx : public testing::Test {
 protected:
  std::string text() const {
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{ FBXVersion: 7400 Creator: \"{}\" }}\n"
        "GlobalSettings: {{ {} }}\nObjects: {{\nModel: 1, \"Model::n\", \"Mesh\" {{ {} }}\n"
        "Geometry: 2, \"Geometry::g\", \"Mesh\" {{ {}{}{} }}\n{}}}\n"
        "Connections: {{ C: \"OO\",1,0 C: \"OO\",2,1 {} }}",
        creator_, fbxProperties(settings_), fbxProperties(model_),
        fbxArray("Vertices", "0,0,0,1,0,0,1,2,0,0,2,0"), fbxArray("PolygonVertexIndex", faces_),
        layers_, objects_, connections_);
  }

  Model read() const { return loadText(text(), (folder_ / "a.fbx").c_str()); }

  void connect(int from, int to, std::string_view property = "") {
    connections_ += property.empty() ? fmt::format(R"(C: "OO",{},{} )", from, to)
                                     : fmt::format(R"(C: "OP",{},{},"{}" )", from, to, property);
  }

  /// Adds an object that is connected to `owner`, and returns its id.
  int add(std::string_view kind, std::string_view subkind, int owner, std::string_view content = "",
          std::string_view property = "", std::string_view name = "x") {
    objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{ {4} }}\n", kind, ++lastId_, name,
                            subkind, content);
    if (owner >= 0) connect(lastId_, owner, property);
    return lastId_;
  }

  /// Two keys, at 1 s and 3 s, in a clip that starts at 1 s.
  void animate(int target, std::string_view property, std::string_view component,
               std::string_view values, std::string_view shape = "") {
    if (layer_ == 0) {
      const std::string window =
          fbxProperty("LocalStart", "46186158000") + fbxProperty("LocalStop", "138558474000");
      layer_ = add("AnimationLayer", "",
                   add("AnimationStack", "", -1, fbxProperties(window), "", "walk"));
    }
    const int node = add("AnimationCurveNode", "", layer_);
    connect(node, target, property);
    add("AnimationCurve", "", node,
        fbxArray("KeyTime", "46186158000,138558474000") + fbxArray("KeyValueFloat", values) +
            std::string(shape),
        component);
  }

  static std::string keyShape(int flags, float leavingSlope = 0, float arrivingSlope = 0) {
    return fbxArray("KeyAttrFlags", std::to_string(flags)) + fbxArray("KeyAttrRefCount", "2") +
           fbxArray("KeyAttrDataFloat",
                    fmt::format("{},{},218434821,0", std::bit_cast<int>(leavingSlope),
                                std::bit_cast<int>(arrivingSlope)));
  }

  /// The rectangle's top follows the joint whose id this returns. Both joints have one name.
  int addSkin() {
    const int foot = add("Model", "LimbNode", 0);
    const int tip =
        add("Model", "LimbNode", foot, fbxProperties(fbxProperty("Lcl Translation", "0,1,0")));
    const int skin = add("Deformer", "Skin", 2);
    const auto cluster = [&](const char* vertices, int height) {
      return add(
          "Deformer", "Cluster", skin,
          fbxArray("Indexes", vertices) + fbxArray("Weights", "1,1") +
              fbxArray("Transform", fmt::format("1,0,0,0,0,1,0,0,0,0,1,0,0,{},0,1", -height)));
    };
    connect(foot, cluster("0,1", 0));
    connect(tip, cluster("2,3", 1));
    return tip;
  }

  static void seek(const Model& model, double time) {
    model.root->behaviour<Animator>()->play("walk", {.loop = false});
    model.root->behaviour<Animator>()->seek(time);
  }

  static Vec3 placed(const Model& model, const Vec3& local, const char* name = "n") {
    return transformPoint(worldTransform(first<Group>(model, name)), local);
  }

  ScratchFolder folder_;
  std::string settings_ = fbxProperty("UnitScaleFactor", "100");
  std::string creator_;
  std::string model_;
  std::string faces_ = "0,1,2,-4";
  std::string layers_;
  std::string objects_;
  std::string connections_;
  int lastId_ = 2;
  int layer_ = 0;
};

}  // namespace coppice::test
