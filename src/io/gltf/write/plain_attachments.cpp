#include "io/gltf/write/plain_attachments.h"

#include <algorithm>
#include <cmath>

#include "io/json/write_json.h"

namespace coppice::detail::gltf {
namespace {

/// That of the glTF camera that it was loaded from.
std::optional<double> keptAspectRatio(const Camera& camera) {
  const Value& ratio = passthroughOf(camera).members["aspectRatio"];
  if (!ratio.is<double>() || ratio.number() <= 0) return std::nullopt;
  return ratio.number();
}

Value::Map plainPerspective(const Camera& camera) {
  const Lens& lens = camera.lens();
  Value::Map json{{"yfov", lens.fieldOfView}, {"znear", lens.nearClip}};
  if (std::isfinite(lens.farClip)) json["zfar"] = lens.farClip;
  if (const auto ratio = keptAspectRatio(camera)) json["aspectRatio"] = *ratio;
  if (const auto& pinhole = lens.intrinsics) {
    Vec2 half =
        Vec2(pinhole->size.width, pinhole->size.height) / 2.0 / Vec2(pinhole->fx, pinhole->fy);
    if (pinhole->model != LensModel::Pinhole) {
      // These are angles. The longer side keeps its own, as far as a pinhole is of any use.
      const double longer = std::max(half.x, half.y);
      half *= std::tan(std::min(longer, radians(70))) / longer;
    }
    json["yfov"] = 2 * std::atan(half.y);
    json["aspectRatio"] = half.x / half.y;
  }
  return json;
}

// glTF's cannot see behind itself.
Value::Map plainOrthographic(const Camera& camera) {
  const Lens& lens = camera.lens();
  return {{"xmag", keptAspectRatio(camera).value_or(1) * lens.height / 2},
          {"ymag", lens.height / 2},
          {"znear", std::max(lens.nearClip, 0.0)},
          {"zfar", lens.farClip > 0 ? lens.farClip : lens.farClip - lens.nearClip}};
}

/// In lux, or in candela so as to match at one metre.
double photometricIntensity(const Light& light) {
  if (light.units() == LightUnits::Photometric) return light.intensity();
  const auto* positional = dynamic_cast<const PositionalLight*>(&light);
  const Attenuation fading = positional != nullptr ? positional->attenuation() : Attenuation();
  return pi * light.intensity() /
         std::max(fading.constant + fading.linear + fading.quadratic, 1.0F);
}

Value::Map plainCone(const SpotCone& cone) {
  const double outer = std::clamp<double>(cone.cutOffAngle, 1e-3, pi / 2);
  return {{"innerConeAngle", std::min<double>(cone.beamWidth, 0.999 * outer)},
          {"outerConeAngle", outer}};
}

}  // namespace

void addPlainCamera(AssetBuilder& asset, PlainTree& tree, PlainTree::Index parent,
                    const Camera& camera) {
  const bool perspective = camera.lens().projection == Projection::Perspective;
  const char* type = perspective ? "perspective" : "orthographic";
  Value json = nameAndExtras(camera);
  json.set("type", type);
  json.set(type, perspective ? plainPerspective(camera) : plainOrthographic(camera));
  restoreInnerExtras(camera, json);
  tree[tree.add(parent, &camera)].more["camera"] = asset.addOnce("cameras", json);
}

void addPlainLight(AssetBuilder& asset, PlainTree& tree, PlainTree::Index parent,
                   const Light& light) {
  if (!light.on()) return;
  const Color color = glm::max(light.color(), 0.0F);
  const float excess = std::max({1.0F, color.r, color.g, color.b});
  Value::Map json = nameAndExtras(light);
  json["color"] = jsonNumbers(color / excess);
  json["intensity"] = jsonNumber(photometricIntensity(light) * excess);
  json["type"] = "directional";
  if (const auto* positional = dynamic_cast<const PositionalLight*>(&light)) {
    json["type"] = "point";
    if (positional->range() > 0) json["range"] = jsonNumber(positional->range());
  }
  if (const auto* spot = dynamic_cast<const SpotLight*>(&light)) {
    json["type"] = "spot";
    json["spot"] = plainCone(spot->cone());
  }
  Value whole = std::move(json);
  restoreInnerExtras(light, whole);
  asset.useExtension("KHR_lights_punctual");
  const PlainTree::Index node =
      tree.addAffine(parent, &light, lookAlong(Vec3(0), light.direction())).inner;
  tree[node].more["extensions"].set("KHR_lights_punctual",
                                    Value::Map{{"light", asset.addOnce("lights", whole)}});
}

}  // namespace coppice::detail::gltf
