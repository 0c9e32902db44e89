#include "io/sdf/lenses.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "coppice/scene/calibration.h"

#include "io/sdf/values.h"

namespace coppice::detail::sdf {
namespace {

/// A ray at an angle θ from the axis lands `scale * function(θ / divisor)` half widths from the
/// picture's centre.
struct WideMapping {
  double radiusAt(double angle) const {
    const double inner = angle / divisor;
    if (function == "id") return scale * inner;
    return scale * (function == "sin" ? std::sin(inner) : std::tan(inner));
  }

  double angleAt(double radius) const {
    const double outer = radius / scale;
    if (function == "id") return divisor * outer;
    return divisor * (function == "sin" ? std::asin(std::min(outer, 1.0)) : std::atan(outer));
  }

  std::string_view function;
  double scale = 1;
  double divisor = 1;
};

WideMapping wideMappingOf(RobotElement lens) {
  const std::string_view type = lens.child("type").text();
  if (type.empty() || type == "stereographic") return {"tan", 2, 2};
  if (type == "gnomonical" || type == "gnomonic") return {"tan"};
  if (type == "equidistant") return {"id"};
  if (type == "equisolid_angle") return {"sin", 2, 2};
  if (type == "orthographic") return {"sin"};
  if (type != "custom") throw Error(fmt::format("there is no type of lens '{}'", type));

  const RobotElement custom = lens.child("custom_function");
  const std::string_view function = custom.child("fun").text();
  if (!function.empty() && function != "sin" && function != "tan" && function != "id") {
    throw Error(fmt::format("a lens's function is sin, tan or id, and not '{}'", function));
  }
  if (numberIn(custom.child("c3"), 0) != 0) custom.warn("the lens's offset c3 is left out");
  return {function.empty() ? "tan" : function,
          numberIn(custom.child("c1"), 1) * numberIn(custom.child("f"), 1),
          numberIn(custom.child("c2"), 1)};
}

/// OpenCV's four terms, from the mapping's values at Chebyshev nodes up to `widest`.
std::array<double, 4> fisheyeTermsOf(const WideMapping& mapping, double widest) {
  if (mapping.function == "id") return {};
  Mat4 powers(1);
  Vec4 excess(0);
  for (int node = 0; node < 4; ++node) {
    const double angle = widest * std::cos((2 * node + 1) * pi / 22);
    for (int term = 0; term < 4; ++term) powers[term][node] = std::pow(angle, 2 * term + 2);
    excess[node] = mapping.radiusAt(angle) * mapping.divisor / (mapping.scale * angle) - 1;
  }
  const Vec4 terms = glm::inverse(powers) * excess;
  return {terms[0], terms[1], terms[2], terms[3]};
}

}  // namespace

std::optional<Intrinsics> intrinsicsOfCamera(RobotElement camera, Size size, double across) {
  const RobotElement distortion = camera.child("distortion");
  std::array<double, 5> terms{};
  std::ranges::transform(std::array{"k1", "k2", "p1", "p2", "k3"}, terms.begin(),
                         [&](const char* tag) { return numberIn(distortion.child(tag), 0); });
  const RobotElement stated = camera.child("lens").child("intrinsics");
  const bool isStated = stated && numberIn(stated.child("fx"), 1) != 0;
  if (!isStated && terms == decltype(terms){}) return std::nullopt;

  const auto number = [&](const char* tag, double usual) {
    return isStated ? numberIn(stated.child(tag), usual) : usual;
  };
  const double focal = size.width / 2.0 / std::tan(across / 2);
  const Vec2 center = isStated ? Vec2(0.5) : pairIn(distortion.child("center"), Vec2(0.5));
  // Gazebo counts from the picture's corner, and not from the first pixel's centre.
  const Intrinsics pinhole{number("fx", focal), number("fy", focal),
                           number("cx", size.width * center.x) - 0.5,
                           number("cy", size.height * center.y) - 0.5, size};
  try {
    return withDistortion(pinhole, terms);
  } catch (const UsageError& error) {
    distortion.warn("the distortion is left out, since " + error.cause());
    return pinhole;
  }
}

Intrinsics intrinsicsOfWideCamera(RobotElement camera, Size size, double across) {
  const RobotElement lens = camera.child("lens");
  WideMapping mapping = wideMappingOf(lens);
  if (isTrue(lens.child("scale_to_hfov").text(), true)) {
    mapping.scale /= mapping.radiusAt(across / 2);
  }
  Intrinsics intrinsics = Lens().intrinsicsAt(size);
  intrinsics.fx = intrinsics.fy = size.width / 2.0 * mapping.scale / mapping.divisor;
  if (mapping.function == "tan" && mapping.divisor == 1) return intrinsics;
  const double corner = std::hypot(size.width, size.height) / size.width;
  return withDistortion(intrinsics,
                        fisheyeTermsOf(mapping, std::clamp(mapping.angleAt(corner), 0.1, pi)),
                        LensModel::Fisheye);
}

}  // namespace coppice::detail::sdf
