#include "exhibits.h"

#include <cmath>

#include "coppice/coppice.h"

namespace gallery {
namespace {

using namespace coppice;

constexpr Color red(0.75F, 0.08F, 0.05F);
constexpr Color orange(0.9F, 0.35F, 0.03F);
constexpr Color green(0.1F, 0.5F, 0.12F);
constexpr Color blue(0.06F, 0.25F, 0.75F);
constexpr Color white(0.8F);

std::shared_ptr<Transform> at(Group& parent, const Vec3& position) {
  return parent.add<Transform>(Trs{.translation = position});
}

void addSolid(Group& parent, const Vec3& position, MeshData mesh, const Color& color) {
  at(parent, position)->add<Shape>(std::move(mesh), make<PbrMaterial>(color, 0.45F));
}

ImageData checks(int side, int cells) {
  std::vector<std::uint8_t> pixels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if ((x * cells / side + y * cells / side) % 2 == 0) {
        pixels.insert(pixels.end(), {240, 235, 220});
      } else {
        pixels.insert(pixels.end(), {30, 110, 150});
      }
    }
  }
  return {{side, side}, 3, std::move(pixels)};
}

void tetrahedron(Group& stand) {
  PolygonMesh faces{
      .positions = {{0.8F, 0, 0.45F}, {-0.8F, 0, 0.45F}, {0, 0, -0.95F}, {0, 1.3F, 0}},
      .indices = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0},
      .normals = {.indices = {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3}},
      .solid = true};
  for (std::size_t first = 0; first < faces.indices.size(); first += 3) {
    const auto corner = [&](std::size_t index) {
      return faces.positions[faces.indices[first + index]];
    };
    faces.normals.values.edit().push_back(
        glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
  }
  const MeshData mesh = triangulate(faces);
  const auto turned = at(stand, {0, 0.02, 0});
  turned->setRotation(0.8, Axis::Y);
  turned->add<Shape>(mesh, make<PhongMaterial>(orange));
  const auto edges = turned->add<LineSet>(edgeLines(mesh));
  edges->setMaterial(make<UnlitMaterial>(Color(0.02F)));
  edges->setWidth(3);
}

void materials(Group& stand) {
  const auto ball = make<Mesh>(sphereMesh({.radius = 0.36}));
  at(stand, {-0.62, 0.36, 0.3})
      ->add<Shape>(ball, make<PhongMaterial>(PhongFactors{
                             .diffuse = red, .specular = Color(0.7F), .specularExponent = 60}));
  at(stand, {0, 0.36, -0.35})
      ->add<Shape>(ball, make<PbrMaterial>(
                             PbrFactors{.baseColor = {1, 0.76F, 0.33F, 1}, .roughness = 0.25F}));
  at(stand, {0.62, 0.36, 0.3})->add<Shape>(ball, make<UnlitMaterial>(green));
}

void addBall(Group& stand, const PbrFactors& factors) {
  at(stand, {0, 0.55, 0})
      ->add<Shape>(withTangents(sphereMesh({.radius = 0.55})), make<PbrMaterial>(factors));
}

void glass(Group& stand) {
  const auto mat = make<PbrMaterial>(white);
  mat->setTexture(TextureSlot::BaseColor, make<Texture>(checks(128, 8)));
  at(stand, {0, 0.005, 0})->add<Shape>(planeMesh({.size = {1.5, 1.5}}), mat);
  addBall(stand, {.metallic = 0,
                  .roughness = 0,
                  .transmission = 1,
                  .thickness = 0.5F,
                  .attenuationDistance = 1,
                  .attenuationColor = {0.45F, 0.85F, 0.8F}});
}

void carPaint(Group& stand) {
  addBall(stand, {.baseColor = {0.6F, 0.02F, 0.02F, 1}, .roughness = 0.5F, .clearcoat = 1});
}

void velvet(Group& stand) {
  addBall(stand, {.baseColor = {0.02F, 0.01F, 0.1F, 1},
                  .metallic = 0,
                  .sheenColor = {0.35F, 0.25F, 0.9F},
                  .sheenRoughness = 0.4F});
}

void thinFilm(Group& stand) {
  addBall(stand, {.baseColor = {0.3F, 0.3F, 0.3F, 1},
                  .roughness = 0.2F,
                  .iridescence = 1,
                  .iridescenceIor = 1.6F});
}

void brushedSteel(Group& stand) {
  addBall(stand, {.baseColor = {0.7F, 0.7F, 0.72F, 1}, .roughness = 0.2F, .anisotropy = 0.8F});
}

void texture(Group& stand) {
  const auto pattern = make<Texture>(checks(128, 4));
  pattern->setTransform({.rotation = 0.4F, .center = Vec2f(0.5F)});
  const auto material = make<PbrMaterial>(Color(1));
  material->setTexture(TextureSlot::BaseColor, pattern);
  const auto crate = at(stand, {0, 0.5, 0});
  crate->setRotation(0.6, Axis::Y);
  crate->add<Shape>(boxMesh(), material);
}

void shader(Group& stand) {
  const auto stripes = make<ShaderMaterial>(ShaderSource{.fragment = R"(
    uniform float spacing;

    vec4 shade(Fragment fragment) {
      float wave = sin((fragment.localPosition.y + fragment.localPosition.x) / spacing);
      vec3 color = mix(vec3(0.5, 0.03, 0.3), vec3(0.9), smoothstep(-0.2, 0.2, wave));
      return vec4(litColor(color, fragment.normal, 0.0, 0.3), 1.0);
    })"});
  stripes->setUniform("spacing", 0.06F);
  at(stand, {0, 0.75, 0})->add<Shape>(capsuleMesh({.radius = 0.42, .height = 0.66}), stripes);
}

void points(Group& stand) {
  LineData helix;
  for (int index = 0; index < 260; ++index) {
    const float share = static_cast<float>(index) / 260;
    const float radius = 0.8F * (1 - share);
    helix.positions.edit().emplace_back(radius * std::cos(share * 40), 0.1F + 1.3F * share,
                                        radius * std::sin(share * 40));
    helix.colors.edit().emplace_back(glm::mix(blue, orange, share), 1);
  }
  stand.add<PointSet>(helix.positions, helix.colors)->setPointSize(4);
}

void shear(Group& stand) {
  Mat4 leaning(1);
  leaning[1].x = 0.6;
  addSolid(*stand.add<AffineTransform>(leaning), {-0.3, 0.55, 0}, boxMesh({0.8, 1.1, 0.8}), green);
}

void instances(Group& stand) {
  std::vector<InstanceTransform> seeds;
  for (int index = 1; index <= 70; ++index) {
    const double radius = 0.105 * std::sqrt(index);
    const double angle = index * 2.39996;
    seeds.push_back({.translation = {radius * std::cos(angle), 0, radius * std::sin(angle)},
                     .scale = {1, static_cast<float>(1.3 - radius * 1.1), 1}});
  }
  addSolid(*stand.add<Instances>(std::move(seeds)), {0, 0.5, 0},
           coneMesh({.radius = 0.1, .height = 1}), blue);
}

// Of three balls, the middle one is switched off.
void switches(Group& stand) {
  const auto on = make<Switch>(true);
  for (const double x : {-0.65, 0.0, 0.65}) {
    addSolid(stand, {x, 0.3, 0}, cylinderMesh({.radius = 0.12, .height = 0.6}), white);
    const auto switched = stand.add<SwitchGroup>(x == 0 ? make<Switch>(false) : on);
    addSolid(*switched, {x, 0.85, 0}, sphereMesh({.radius = 0.28}), red);
  }
}

void bounds(Group& stand) {
  const auto turned = at(stand, {0, 0.3, 0});
  turned->setRotation(0.5, Axis::Y);
  addSolid(*turned->add<BoundsGroup>(Stroke{Color(0.02F), 1.5F}), Vec3(0),
           torusMesh({.radius = 0.5, .tubeRadius = 0.22}), orange);
}

void highlight(Group& stand) {
  const auto outlined = stand.add<HighlightGroup>(Stroke{{1, 0.5F, 0}, 4});
  addSolid(*outlined, {-0.25, 0.6, 0}, coneMesh({.radius = 0.5, .height = 1.2}), blue);
  addSolid(*outlined, {0.35, 0.35, 0.2}, sphereMesh({.radius = 0.35}), blue);
}

void transparency(Group& stand) {
  const auto veiled = stand.add<TransparentGroup>();
  addSolid(*veiled, {-0.25, 0.56, 0}, sphereMesh({.radius = 0.55}), red);
  addSolid(*veiled, {0.35, 0.46, 0}, boxMesh(Vec3(0.9)), blue);
}

void overlay(Group& stand) {
  addSolid(stand, {0, 0.6, 0}, sphereMesh({.radius = 0.6}), white);
  const auto gizmo = at(*stand.add<Overlay>(), {0, 0.6, 0});
  gizmo->setRotation(-0.6, Axis::Y);
  gizmo->add<Shape>(axesMesh({.length = 0.95, .shaftRadius = 0.03, .headRadius = 0.08}));
}

void labels(Group& stand) {
  at(stand, {0, 0.4, 0.2})
      ->add<Text>("Größe π",
                  LabelStyle{.size = 0.48F, .space = LabelSpace::World, .color = {red, 1}});
  at(stand, {0, 1.15, 0})->add<Sprite>(make<Image>(checks(40, 4)));
}

void pointLight(Group& stand) {
  addSolid(stand, {0, 0.4, -0.3}, sphereMesh({.radius = 0.4}), white);
  const auto bulb = at(stand, {0.55, 0.35, 0.3});
  bulb->add<Shape>(sphereMesh({.radius = 0.07}), make<UnlitMaterial>(Color(1, 0.8F, 0.4F)));
  const auto light = bulb->add<PointLight>();
  light->setColor({1, 0.35F, 0.05F});
  light->setIntensity(2);
  light->setAttenuation({.constant = 0.5F, .quadratic = 4});
  light->setRange(1.8F);
}

void spotLight(Group& stand) {
  addSolid(stand, {0, 0.25, 0}, boxMesh({0.3, 0.5, 0.3}), white);
  const auto light = at(stand, {0.9, 1.8, -0.5})->add<SpotLight>();
  light->setDirection({-0.9, -1.8, 0.5});
  light->setColor({0.1F, 0.55F, 1});
  light->setIntensity(2.5F);
  light->setCone({.beamWidth = 0.25F, .cutOffAngle = 0.36F});
  light->setCastsShadows(true);
}

}  // namespace

std::vector<Exhibit> exhibits() {
  return {{"Shape and LineSet", tetrahedron},
          {"Phong, PBR, unlit", materials},
          {"Texture", texture},
          {"ShaderMaterial", shader},
          {"PointSet", points},
          {"Transmission", glass},
          {"Clear coat", carPaint},
          {"Sheen", velvet},
          {"Iridescence", thinFilm},
          {"Anisotropy", brushedSteel},
          {"AffineTransform", shear},
          {"Instances", instances},
          {"SwitchGroup", switches},
          {"BoundsGroup", bounds},
          {"HighlightGroup", highlight},
          {"TransparentGroup", transparency},
          {"Overlay", overlay},
          {"Text and Sprite", labels},
          {"PointLight", pointLight},
          {"SpotLight", spotLight}};
}

}  // namespace gallery
