#include "io/gltf/extension/names.h"

namespace coppice::detail::gltf {

SavedNames savedNamesOf(AlphaMode) {
  static constexpr std::string_view names[]{"opaque", "mask", "blend"};
  return names;
}

SavedNames savedNamesOf(Anchor) {
  static constexpr std::string_view names[]{"topLeft",    "top",    "topRight",
                                            "left",       "center", "right",
                                            "bottomLeft", "bottom", "bottomRight"};
  return names;
}

SavedNames savedNamesOf(Filter) {
  static constexpr std::string_view names[]{"nearest", "linear"};
  return names;
}

SavedNames savedNamesOf(FovSide) {
  static constexpr std::string_view names[]{"shorter", "vertical"};
  return names;
}

SavedNames savedNamesOf(ImageKind) {
  static constexpr std::string_view names[]{"unspecified", "color", "data"};
  return names;
}

SavedNames savedNamesOf(Interpolation) {
  static constexpr std::string_view names[]{"step", "linear", "cubic"};
  return names;
}

SavedNames savedNamesOf(JointKind) {
  static constexpr std::string_view names[]{"fixed",     "revolute", "continuous",
                                            "prismatic", "planar",   "floating"};
  return names;
}

SavedNames savedNamesOf(LabelSpace) {
  static constexpr std::string_view names[]{"screen", "world"};
  return names;
}

SavedNames savedNamesOf(LightUnits) {
  static constexpr std::string_view names[]{"relative", "photometric"};
  return names;
}

SavedNames savedNamesOf(MipFilter) {
  static constexpr std::string_view names[]{"off", "nearest", "linear"};
  return names;
}

SavedNames savedNamesOf(Sidedness) {
  static constexpr std::string_view names[]{"fromMesh", "front", "both"};
  return names;
}

SavedNames savedNamesOf(Track::Property) {
  static constexpr std::string_view names[]{"translation", "rotation", "scale", "morphWeights"};
  return names;
}

SavedNames savedNamesOf(Wrap) {
  static constexpr std::string_view names[]{"repeat", "clamp", "mirror"};
  return names;
}

}  // namespace coppice::detail::gltf
