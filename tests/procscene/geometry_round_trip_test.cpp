#include <set>

#include "coppice/geometry/primitives.h"
#include "coppice/io/model_geometry.h"
#include "coppice/procgeo/c_api.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/vertex_sets.h"

#include "proc/c/boundary.h"
#include "procscene/sample_data.h"
#include "support/expect.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;
using Colors = std::set<std::array<float, 4>>;

/// Each colour that something is drawn in: its material's times its vertex's.
Colors shownColors(const Geometry& flat) {
  Colors colors;
  const auto add = [&](const Rgba& color) { colors.insert({color.r, color.g, color.b, color.a}); };
  for (const MeshPart& part : meshParts(flat.surface)) {
    if (part.mesh.colors.empty()) add(part.material.factors.baseColor);
    for (const Rgba& color : part.mesh.colors) add(color * part.material.factors.baseColor);
  }
  for (const Attributes* attributes : {&flat.curves.pointAttributes, &flat.points.attributes}) {
    const auto* stored = attributes->find<Rgba>("color");
    for (const Rgba& color : stored ? *stored : Array<Rgba>()) add(color);
  }
  return colors;
}

/// Fails unless a scene agrees with `Points::Realize`.
Colors colorsOfInstances(const Geometry& geometry) {
  Colors inScene = shownColors(geometryFromNodes(nodesFromGeometry(geometry)));
  EXPECT_EQ(shownColors(runNode<Geometry>("Points::Realize", {{"geometry", geometry}})), inScene);
  return inScene;
}

Geometry tintedCopies(const Geometry& item, const Array<Rgba>& colors) {
  InstanceSet copies{.kit = {item},
                     .transforms = std::vector<InstanceTransform>(colors.size()),
                     .picks = std::vector<std::uint32_t>(colors.size())};
  copies.attributes.set("color", colors);
  return {.instances = copies};
}

Geometry withStoredColor(const Geometry& geometry, const char* domain, const Rgba& color) {
  return runNode<Geometry>(
      "Geometry::StoreAttribute",
      {{"geometry", geometry}, {"name", "color"}, {"domain", domain}, {"value", color}},
      {{"type", "Maths::Color"}});
}

TEST(InstanceColors, MultiplyThroughNestingMaterialsAndVertices) {
  Geometry item = withStoredColor(sampleBox(), "face", {1, 1, 0.5, 1});
  item.surface.materials = {{.factors = {.baseColor = {0.5, 1, 1, 1}}}};
  const Geometry pair = tintedCopies(item, {{1, 0.5, 1, 1}, {1, 1, 1, 1}, {1, 0.5, 1, 1}});
  const Geometry nested = tintedCopies(pair, {{1, 1, 0, 1}, {0.5, 7, 1, 1}});
  EXPECT_EQ(colorsOfInstances(nested),
            (Colors{{0.5, 0.5, 0, 1}, {0.5, 1, 0, 1}, {0.25, 0.5, 0.5, 1}, {0.25, 1, 0.5, 1}}));
  std::set<const Mesh*> meshes;
  for (const auto& shape : findAll<Shape>(nodesFromGeometry(nested)))
    meshes.insert(shape->mesh().get());
  EXPECT_EQ(meshes.size(), 1U);
}

TEST(InstanceColors, ReachCurvesPointsLevelsAndTheItemsOfAKit) {
  const Array<Rgba> red{{1, 0, 0, 1}};
  const Colors onlyRed{{1, 0, 0, 1}};
  const auto line = runNode<Geometry>("Curve::Line");
  EXPECT_EQ(colorsOfInstances(tintedCopies(line, red)), onlyRed);
  EXPECT_EQ(colorsOfInstances(tintedCopies({.points = {line.curves.positions}}, red)), onlyRed);
  const auto levels = runNode<Geometry>("Scene::Levels", {{"geometry", sampleBox()}});
  EXPECT_EQ(colorsOfInstances(withStoredColor(levels, "instance", red[0])), onlyRed);
  EXPECT_EQ(
      colorsOfInstances(runNode<Geometry>(
          "Points::Instance",
          {{"geometry", line}, {"instance", tintedCopies(sampleBox(), red)}, {"pick", "byIndex"}})),
      onlyRed);
}

TEST(InstanceColors, ComeFromPointsButNotFromTheGroundBelowThem) {
  const Rgba green(0, 1, 0, 1);
  const auto boxesOn = [](const Geometry& points) {
    return runNode<Geometry>("Points::Instance", {{"geometry", points}, {"instance", sampleBox()}});
  };
  const Geometry lawn = withStoredColor(sampleBox(), "point", green);
  const Colors onlyGreen{{0, 1, 0, 1}};
  EXPECT_EQ(colorsOfInstances(boxesOn(lawn)), onlyGreen);
  for (const Geometry& places :
       {runNode<Geometry>("Points::Scatter", {{"geometry", lawn}}),
        runNode<Geometry>("Points::FromElements", {{"geometry", lawn}, {"domain", "face"}})}) {
    EXPECT_EQ(colorsOfInstances(boxesOn(places)), (Colors{{1, 1, 1, 1}}));
    EXPECT_TRUE(
        isNear((*boxesOn(places).instances.attributes.find<Rgba>("color"))[0], green, 1e-6));
    EXPECT_EQ(colorsOfInstances(boxesOn(withStoredColor(places, "point", green))), onlyGreen);
    EXPECT_EQ(colorsOfInstances(withStoredColor(boxesOn(places), "instance", green)), onlyGreen);
  }
}

TEST(InstanceColors, AreGivenToC) {
  const CoppiceValue value{tintedCopies(sampleBox(), {{1, 1, 1, 1}, {2, 0.5, -1, 1}})};
  const CoppiceGeometry* geometry = coppiceValueGeometry(&value);
  const float* tints = coppiceGeometryInstanceTints(geometry);
  EXPECT_THAT(std::vector(tints, tints + 8), ElementsAre(1, 1, 1, 1, 1, 0.5, 0, 1));
  EXPECT_EQ(coppiceGeometryInstanceTints(coppiceGeometryItem(geometry, 0)), nullptr);
}

TEST(GeometryFromNodes, KeepsTheSecondUvSetAndItsTextures) {
  const MeshData triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                          .triangles = {{0, 1, 2}},
                          .uv0 = {{0, 0}, {1, 0}, {0, 1}},
                          .uv1 = {{0, 0}, {0, 0.5}, {0.5, 0}}};
  const auto material = make<PbrMaterial>();
  material->setTexture(TextureSlot::Normal, make<Texture>(sampleRamp(2)));
  material->texture(TextureSlot::Normal)->setUvSet(1);
  const Geometry geometry = geometryFromNodes(make<Shape>(triangle, material));

  const auto shape = find<Shape>(nodesFromGeometry(geometry));
  const auto texture = shape->material()->texture(TextureSlot::Normal);
  ASSERT_NE(texture, nullptr);
  EXPECT_EQ(texture->uvSet(), 1);
  EXPECT_EQ(shape->mesh()->data().uv0, triangle.uv0);
  EXPECT_EQ(shape->mesh()->data().uv1, triangle.uv1);
  EXPECT_TRUE(isNear(Vec3f(shape->mesh()->data().tangents[0]), Vec3f(0, 1, 0)));

  const CoppiceValue value{geometry};
  const CoppiceMesh* mesh = coppiceGeometryMesh(coppiceValueGeometry(&value), 0);
  EXPECT_EQ(coppiceMeshSecondUvs(mesh)[3], 0.5);
  EXPECT_EQ(mesh->material->maps[CoppiceNormalMap], nullptr);
  EXPECT_EQ(coppiceMaterialSecondUvMap(mesh->material, CoppiceNormalMap)->width, 2);
}

TEST(GeometryFromNodes, KeepsTheColoursOfLinesAndTheTransparencyOfGroups) {
  const Rgba red(1, 0, 0, 1);
  const Rgba blue(0, 0, 1, 1);
  const auto lines =
      make<LineSet>(LineData{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {2, 0, 0}},
                             .segments = {{0, 1}, {2, 3}},
                             .colors = {red, red, blue, blue}});
  lines->setMaterial(make<UnlitMaterial>(Color(0.5)));
  const Rgba half(0.5, 0.5, 0.5, 1);
  EXPECT_THAT(*geometryFromNodes(lines).curves.pointAttributes.find<Rgba>("color"),
              ElementsAre(red * half, red * half, blue * half, blue * half));

  const auto ghost = make<TransparentGroup>(0.75F);
  ghost->add<Shape>(boxMesh());
  const Surface faint = geometryFromNodes(ghost).surface;
  ASSERT_EQ(faint.materials.size(), 1U);
  EXPECT_EQ(faint.materials[0].factors.baseColor.a, 0.25);
}

TEST(GeometryAsNodes, AProgramsOwnLevelsOutlastJoinsFiltersAndShears) {
  const Geometry trees{
      .instances = {.kit = {sampleBox(), sampleBox()},
                    .transforms = {{}, {.rotation = glm::angleAxis(0.5F, Vec3f(0, 1, 0))}},
                    .picks = {0, 0},
                    .levelSizes = {100, 0}}};
  const auto first = proc::mapField([](int index) { return index == 0; }, proc::indexField());
  for (const Geometry& changed :
       {runNode<Geometry>("Geometry::Join", {{"geometry1", trees}, {"geometry2", trees}}),
        runNode<Geometry>("Geometry::Filter",
                          {{"geometry", trees}, {"selection", first}, {"domain", "instance"}}),
        runNode<Geometry>("Geometry::Transform", {{"geometry", trees}, {"scale", "2,1,1"}})}) {
    const auto lod = find<Lod>(nodesFromGeometry(changed));
    ASSERT_NE(lod, nullptr);
    EXPECT_EQ(lod->childCount(), 2U);
  }
}

TEST(GeometryAsNodes, AVectorServesAsTheColourOfPoints) {
  Geometry cloud{.points = {.positions = {Vec3f(0)}}};
  cloud.points.attributes.set("color", Array<Vec3f>{Vec3f(1, 0.5, 0)});
  EXPECT_THAT(find<PointSet>(nodesFromGeometry(cloud))->colors(), ElementsAre(Rgba(1, 0.5, 0, 1)));
}

}  // namespace
}  // namespace coppice::test
