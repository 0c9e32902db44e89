#include <fmt/core.h>

#include "coppice/scene/animator.h"

#include "io/loading.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

Vec3 lowestCorner(const Model& model) { return localBounds(*model.root, Fit::Vertices).min; }

/// Node 0 has the triangle and a skin. Its joints, nodes 1 and 2, are at x = 10 and y = 20.
class GltfSkins : public testing::Test {
 protected:
  GltfSkins() {
    file_.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [5, 6, 7], "scale": [2, 2, 2]},
        {"translation": [10, 0, 0]}, {"translation": [0, 20, 0]}])");
    file_.set("/scenes", R"([{"nodes": [0, 1, 2]}])").set("/skins", R"([{"joints": [1, 2]}])");
    setInfluences<float>(0, {0, 0, 0, 0}, {1, 0, 0, 0});
  }

  /// The same for each of the three vertices.
  template <class Weight>
  void setInfluences(int set, const Bytes& joints, const std::vector<Weight>& weights) {
    const auto thrice = [&]<class T>(const std::vector<T>& four, bool normalized) {
      std::vector<T> all;
      for (int vertex = 0; vertex < 3; ++vertex) all.insert(all.end(), four.begin(), four.end());
      return file_.addAccessor("VEC4", all, normalized);
    };
    file_.set(fmt::format("@/attributes/JOINTS_{}", set), thrice(joints, false));
    file_.set(fmt::format("@/attributes/WEIGHTS_{}", set),
              thrice(weights, std::is_integral_v<Weight>));
  }

  GltfFile file_;
};

TEST_F(GltfSkins, IgnoreTheirNodesTransform) {
  const Model model = file_.load();
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_TRUE(isNear(localBounds(*model.root, Fit::Vertices), {{10, 0, 0}, {11, 1, 0}}));
  EXPECT_EQ(model.root->behaviour<Animator>(), nullptr);
}

TEST_F(GltfSkins, NormalizeWeightsAcrossSets) {
  setInfluences<float>(0, {0, 9, 9, 9}, {3, 0, 0, 0});
  setInfluences<std::uint16_t>(1, {9, 9, 1, 9}, {0, 0, 65535, 0});
  EXPECT_TRUE(isNear(lowestCorner(file_.load()), Vec3(7.5, 5, 0)));
}

TEST_F(GltfSkins, ApplyInverseBindMatrices) {
  std::vector<float> matrices;
  for (int index = 0; index < 3; ++index) {
    matrices.insert(matrices.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, 0, 0, 1});
  }
  file_.set("/skins/0/inverseBindMatrices", file_.addAccessor("MAT4", matrices));
  EXPECT_TRUE(isNear(lowestCorner(file_.load()), Vec3(6, 0, 0)));
  matrices.resize(16);
  file_.set("/skins/0/inverseBindMatrices", file_.addAccessor("MAT4", matrices));
  EXPECT_THAT([&] { file_.load(); }, throwsWith("skins[0].inverseBindMatrices", "2 joints"));
}

TEST_F(GltfSkins, MayShareAMesh) {
  file_.set("/skins/1", R"({"joints": [2]})").set("/nodes/3", R"({"mesh": 0, "skin": 1})");
  const Model model = file_.set("/scenes/0/nodes/-", 3).load();
  EXPECT_TRUE(isNear(localBounds(*model.root, Fit::Vertices), {{0, 0, 0}, {11, 21, 0}}));
  const auto shapes = findAll<Shape>(*model.root);
  EXPECT_EQ(shapes.at(0)->mesh(), shapes.at(1)->mesh());
}

TEST_F(GltfSkins, WarnOfWhatTheyMend) {
  setInfluences<float>(0, {1, 0, 0, 0}, {0, -1, 0, 0});
  EXPECT_THAT(file_.load(), warnsOnceWith("WEIGHTS_0", "first joint"));
  EXPECT_TRUE(isNear(lowestCorner(file_.load()), Vec3(0, 20, 0)));
  setInfluences<float>(0, {0, 0, 0, 0}, {1, 0, 0, 0});
  EXPECT_THAT(file_.set("/scenes/0/nodes", "[0, 1]").load(),
              warnsOnceWith("joints[1]", "not in the scene"));
}

TEST_F(GltfSkins, ReportWhatIsWrong) {
  const auto loading = [&] { file_.load(); };
  setInfluences<float>(0, {2, 0, 0, 0}, {1, 0, 0, 0});
  EXPECT_THAT(loading, throwsWith("nodes[0].skin", "joint 2", "2 joints"));
  file_.set("/skins/0/joints/1", 8);
  EXPECT_THAT(loading, throwsWith("skins[0].joints[1]"));
  setInfluences<float>(0, {0, 0, 0, 0}, {NAN, 0, 0, 0});
  EXPECT_THAT(loading, throwsWith("primitives[0]", "weight"));
  file_.remove("@/attributes/WEIGHTS_0");
  EXPECT_THAT(loading, throwsWith("WEIGHTS_0"));
}

/// Target 0 moves the triangle by 1 along z, and target 1 is sparse and moves vertex 1 by 8 along
/// x.
class GltfClips : public testing::Test {
 protected:
  GltfClips() {
    file_.set("@/targets/0/POSITION",
              file_.addAccessor<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1}));
    const int indices = file_.addView({1});
    const int values = file_.addView(bytesOf<float>({8, 0, 0}));
    file_.set("/accessors/2", fmt::format(R"({{"componentType": 5126, "type": "VEC3", "count": 3,
        "sparse": {{"count": 1, "indices": {{"bufferView": {}, "componentType": 5121}},
                    "values": {{"bufferView": {}}}}}}})",
                                          indices, values));
    file_.set("@/targets/1/POSITION", 2);
  }

  void animate(const char* path, int output, const std::vector<float>& times = {0, 2}) {
    file_.set("/animations",
              fmt::format(R"([{{"name": "go", "samplers": [{{"input": {}, "output": {}}}],
        "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}]}}])",
                          file_.addAccessor("SCALAR", times), output, path));
  }

  Model loadAt(double time) const {
    Model model = file_.load();
    model.root->behaviour<Animator>()->play("go");
    model.root->behaviour<Animator>()->seek(time);
    return model;
  }

  GltfFile file_;
};

TEST_F(GltfClips, TakeDefaultWeightsFromTheNodeOrElseTheMesh) {
  file_.set("/meshes/0/weights", "[2, 0.5]")
      .set("/meshes/0/extras/targetNames", R"(["up", "out"])");
  EXPECT_EQ(localBounds(*file_.load().root, Fit::Vertices), (Box{{0, 0, 2}, {5, 1, 2}}));
  file_.set("/nodes/1", R"({"mesh": 0, "weights": [-1, 0]})")
      .set("/scenes", R"([{"nodes": [0, 1]}])");
  const Model model = file_.load();
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_EQ(localBounds(*model.root, Fit::Vertices), (Box{{0, 0, -1}, {5, 1, 2}}));
  EXPECT_EQ(firstMesh(model).targets.at(1).name, "out");
  EXPECT_THAT(file_.set("/nodes/1/weights", "[1]").load(), warnsOnceWith("1 weights for 2"));
}

TEST_F(GltfClips, TellApartPrimitivesThatDifferOnlyInTargets) {
  file_.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}})");
  const auto shapes = findAll<Shape>(*file_.load().root);
  EXPECT_EQ(shapes.at(0)->morphWeights().size(), 2U);
  EXPECT_EQ(shapes.at(1)->morphWeights().size(), 0U);
}

TEST_F(GltfClips, ReadQuantizedWeightsAndRotations) {
  animate("weights", file_.addAccessor<std::uint8_t>("SCALAR", {0, 255, 255, 0}, true));
  EXPECT_THAT(first<Shape>(loadAt(0.5))->morphWeights(), ElementsAre(0.25, 0.75));
  animate("rotation",
          file_.addAccessor<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, 32767, 0}, true));
  EXPECT_TRUE(isNear(lowestCorner(loadAt(1)), Vec3(-1, 0, 0)));
}

TEST_F(GltfClips, ReadEachInterpolation) {
  animate("translation", file_.addAccessor<float>("VEC3", {1, 0, 0, 5, 0, 0}));
  EXPECT_DOUBLE_EQ(lowestCorner(loadAt(1)).x, 3);
  file_.set("/animations/0/samplers/0/interpolation", R"("STEP")");
  EXPECT_DOUBLE_EQ(lowestCorner(loadAt(1)).x, 1);
  // The weights are t³ and 0.
  animate("weights", file_.addAccessor<float>("SCALAR", {0, 0, 0, 0, 0, 0, 12, 0, 8, 0, 0, 0}));
  file_.set("/animations/0/samplers/0/interpolation", R"("CUBICSPLINE")");
  EXPECT_DOUBLE_EQ(lowestCorner(loadAt(1.5)).z, 3.375);
}

TEST_F(GltfClips, ReportWhatIsWrong) {
  const auto loading = [&] { file_.load(); };
  animate("scale", 0);
  EXPECT_THAT(loading, throwsWith("animations[0].samplers[0]", "need 6", "are 9"));
  animate("scale", 0, {0, 2, 1});
  EXPECT_THAT(loading, throwsWith("animations[0].samplers[0]", "out of order"));
  animate("rotation", 0);
  EXPECT_THAT(loading, throwsWith("samplers[0].output", "4 components"));
  file_.set("/animations/0/channels/0/sampler", 3);
  EXPECT_THAT(loading, throwsWith("channels[0].sampler"));
  animate("pointer", 0);
  EXPECT_THAT(file_.load(), warnsOnceWith("target.path", "pointer"));
  file_.set("@/targets/0/NORMAL", file_.addAccessor<float>("VEC3", {0, 0, 1}));
  EXPECT_THAT(loading, throwsWith("targets[0].NORMAL", "1 elements"));
}

}  // namespace
}  // namespace coppice::test
