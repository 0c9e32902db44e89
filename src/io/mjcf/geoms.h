#pragma once

#include <array>
#include <map>
#include <memory>
#include <tuple>

#include "coppice/scene/shape.h"

#include "io/mjcf/fitting.h"
#include "io/mjcf/materials.h"
#include "io/mjcf/placement.h"
#include "io/robot/primitives.h"

namespace coppice::detail::mjcf {

/// Makes the nodes of `<geom>` and `<site>` elements. Meshes and materials are shared.
class Geoms {
 public:
  explicit Geoms(ImageQueue& images) : materials_(images) {}

  struct Geom {
    std::shared_ptr<Transform> node{};  ///< Null if there is nothing to draw.
    bool isShown = true;                ///< By MuJoCo's viewer, at first.
  };
  /// A plane without a size reaches as far as `horizon`.
  Geom read(const Description& model, const Attributes& geom, const Placement& space,
            double horizon = 0);

 private:
  /// A mesh before its texture is laid on it.
  struct Form {
    std::shared_ptr<Mesh> mesh{};
    Placement place{};
    Vec3 scale{1};
    /// Half its extent along X and Y, if a flat texture lies on those.
    Vec2 halfSize{1};
    bool hasOwnMapping = false;
  };

  Form primitive(const Description& model, const Attributes& geom, std::string_view type,
                 const Placement& space, double horizon);
  Form asset(const Description& model, const Attributes& geom, const char* tag,
             const Placement& space);
  const std::shared_ptr<Mesh>& meshOfAsset(const Description& model, RobotElement asset);
  FittedPrimitive fit(const Description& model, const Attributes& geom, std::string_view type);
  std::shared_ptr<Mesh> mapped(const Form& form, const Appearance& appearance,
                               RobotElement element);

  Materials materials_;
  std::map<pugi::xml_node, std::shared_ptr<Mesh>> assets_;
  std::map<std::pair<pugi::xml_node, std::string_view>, FittedPrimitive> fits_;
  std::map<std::pair<RobotPrimitive, std::array<double, 3>>, std::shared_ptr<Mesh>> primitives_;
  std::map<std::tuple<const Mesh*, Mapping, int, std::array<double, 3>>, std::shared_ptr<Mesh>>
      mapped_;
  std::map<std::pair<const Mesh*, const Material*>, std::shared_ptr<Shape>> shapes_;
};

}  // namespace coppice::detail::mjcf
