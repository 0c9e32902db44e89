#ifdef COPPICE_WITH_OPENGL

#include "coppice/scene/shader_material.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using UserShaders = Stage;

std::shared_ptr<ShaderMaterial> shaded(const std::string& fragment,
                                       const std::string& vertex = {}) {
  return make<ShaderMaterial>(ShaderSource{fragment, vertex});
}

TEST_F(UserShaders, GetPositionsUniformsAndSamplers) {
  const auto material = shaded(R"(
    uniform float gain[2];
    uniform sampler2D paint, unset;
    vec4 shade(Fragment f) {
      float blue = texture(paint, f.uv0).b * texture(unset, f.uv0).b;
      return vec4(f.position.x * gain[1], f.localPosition.x * gain[1], blue, 1.0);
    })");
  material->setUniform("gain[1]", 0.5F);
  material->setUniform("unused", 3);
  material->setSampler("paint", make<Texture>(rgbaImage({1, 1}, {0, 0, 100, 255})));
  place(quadMesh(9), material, {-1, 0, 0});
  EXPECT_TRUE(follows([](const Vec3& point) {
    return Vec3(point.x / 2, (point.x + 1) / 2, linearFromSrgb(100 / 255.0F));
  }));
}

TEST_F(UserShaders, WithOneSourceKeepTheirOwnUniforms) {
  const std::string source = R"(
    uniform vec3 color = vec3(0, 0, 1);
    vec4 shade(Fragment f) { return vec4(color, 1.0); })";
  const auto first = shaded(source);
  first->setUniform("color", red);
  place(quadMesh(1), first, {-0.5, 0, 0});
  place(quadMesh(1), shaded(source), {0.5, 0, 0});
  render();
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 16, 32, red));
  EXPECT_TRUE(shows(picture, 48, 32, blue));
}

TEST_F(UserShaders, DeformAndDiscardInEveryPass) {
  const auto material = shaded(
      R"(
    in float height;
    vec4 shade(Fragment f) {
      if (height < 0.0) discard;
      return vec4(f.color.rgb, 0.5);
    })",
      R"(
    out float height;
    void deform(inout Vertex v) {
      height = v.position.y;
      v.position.x *= 0.5;
      v.color = vec4(1, 0, 0, 1);
    })");
  material->setAlphaMode(AlphaMode::Blend);
  place(quadMesh(), material);
  options_.outputs.ids = true;
  const Picture picture = render();
  EXPECT_TRUE(isNear(inkOf(picture), Box{{16, 0, 0}, {47, 31, 0}}));
  EXPECT_TRUE(shows(picture, 30, 10, red * 0.5F));
  EXPECT_EQ(std::ranges::count(picture.ids, picture.idAt(30, 10)), 32 * 32);
}

TEST_F(UserShaders, CanBeLitLikeAPbrMaterial) {
  const auto node = place(torusMesh(), make<PbrMaterial>(Color(0.8, 0.3, 0.1), 0.4F));
  node->setRotation(1, Axis::X);
  const Picture builtIn = render();
  std::static_pointer_cast<Shape>(node->child(0))->setMaterial(shaded(R"(
    vec4 shade(Fragment f) { return vec4(litColor(vec3(0.8, 0.3, 0.1), f.normal, 0.0, 0.4), 1); })"));
  EXPECT_LE(levelsBetween(render(), builtIn), 1);
}

TEST_F(UserShaders, ErrorsNameTheMaterialAndTheLineAndCanBeMended) {
  const auto material = shaded("vec4 shade(Fragment f) {\n\n  return missing;\n}");
  material->setName("water");
  place(quadMesh(), material);
  EXPECT_THAT([&] { render(); }, throwsWith("\"water\"", "fragment shader, line 3", "missing"));
  material->setSource({.vertex = "\nvoid deform(inout Vertex v) { v.nothing = 1; }"});
  EXPECT_THAT([&] { render(); }, throwsWith("\"water\"", "vertex shader, line 2"));
  material->setSource({"vec4 other() { return vec4(1); }"});
  EXPECT_THAT([&] { render(); }, throwsWith("\"water\"", "shade"));

  material->setSource({"uniform float level; vec4 shade(Fragment f) { return vec4(level); }"});
  material->setUniform("level", 1);
  EXPECT_THAT([&] { render(); }, throwsWith("\"water\"", "\"level\"", "int", "float"));
  material->setUniform("level", 0.25F);
  EXPECT_TRUE(shows(render(), 5, 5, Color(0.25)));
}

}  // namespace
}  // namespace coppice::test

#endif
