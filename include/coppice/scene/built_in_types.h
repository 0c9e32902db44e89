#pragma once

#include "coppice/scene/backdrop.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/custom_node.h"
#include "coppice/scene/detail/declaration.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/effects.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/label.h"
#include "coppice/scene/lidar.h"
#include "coppice/scene/light.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/paged_group.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/sky.h"
#include "coppice/scene/switch_group.h"
#include "coppice/scene/vertex_sets.h"

/// @file
/// The one list of Coppice's own types of node, with their properties. Clones, the saved form, the
/// Python classes, what a coarse level of detail takes from its model, the warnings of formats that
/// cannot hold a node, and the command's listing all follow from it.
namespace coppice::detail {

void declareTransforms(const auto& declare) {
  declare(NodeType<Transform, Group>{"Transform", "A group placed by T · R · S · T(offset)."});
  declare(NodeType<AffineTransform, Group>{"AffineTransform", "A group placed by any matrix."},
          property("matrix", &AffineTransform::matrix, &AffineTransform::setMatrix, Mat4(1)));
  declare(NodeType<Instances, Group>{"Instances", "A group placed once for each row."});
  declare(NodeType<Joint, Transform>{"Joint", "A transform that a few numbers place.", "joints"});
  declare(NodeType<Gimbal, Transform>{"Gimbal", "A mount that a `Robot` keeps level or aimed."},
          property("target", &Gimbal::target, &Gimbal::setTarget));
  declare(NodeType<RobotLink, Group>{"RobotLink", "What is added moves with it."});
}

void declareSelectors(const auto& declare) {
  declare(
      NodeType<SwitchGroup, Group>{"SwitchGroup", "Shows its children while it is on."},
      unbound(property("switch", &SwitchGroup::control, &SwitchGroup::setControl, alwaysSaved)));
  declare(NodeType<Lod, Group>{"Lod", "Shows one child, by its size on screen."},
          unbound(property("minSizes", &Lod::minSizes, &Lod::setMinSizes)),
          property("hysteresis", &Lod::hysteresis, &Lod::setHysteresis, 0.1,
                   "With 0, no picture depends on the one before."),
          unbound(structProperty(&Lod::referenceBox, &Lod::setReferenceBox,
                                 member("min", &Box::min, Box().min),
                                 member("max", &Box::max, Box().max))));
  declare(NodeType<PagedGroup, Group>{"PagedGroup", "Loads a file when a camera comes near."},
          unbound(structProperty(&PagedGroup::bounds, &PagedGroup::setBounds,
                                 member("min", &Box::min, alwaysSaved),
                                 member("max", &Box::max, alwaysSaved))),
          unbound(property("range", &PagedGroup::range, &PagedGroup::setRange)));
}

void declareEffects(const auto& declare) {
  constexpr const char* effects = "the effects of overlays, bounds groups and highlights";
  const auto color = member("color", &Stroke::color, alwaysSaved);
  const auto width = member("width", &Stroke::width, alwaysSaved);
  declare(
      NodeType<BoundsGroup, Group>{"BoundsGroup", "Adds the edges of its children's box.", effects},
      structProperty(&BoundsGroup::stroke, &BoundsGroup::setStroke, color, width));
  declare(NodeType<HighlightGroup, Group>{"HighlightGroup", "Outlines its children.", effects},
          structProperty(&HighlightGroup::stroke, &HighlightGroup::setStroke, color, width));
  declare(NodeType<TransparentGroup, Group>{"TransparentGroup", "Makes its children transparent."},
          property("transparency", &TransparentGroup::transparency,
                   &TransparentGroup::setTransparency, 0.5F));
  declare(NodeType<Backdrop, Group>{"Backdrop", "Is drawn, but not framed: a floor, say."});
  declare(NodeType<Overlay, Group>{"Overlay", "Is drawn over the scene.", effects});
  declare(NodeType<ViewportOverlay, Group>{"ViewportOverlay",
                                           "A HUD: in pixels from an anchor, or else from -1 to 1.",
                                           "head-up displays"},
          property("anchor", &ViewportOverlay::anchor, &ViewportOverlay::setAnchor));
}

void declareSettings(const auto& declare) {
  declare(NodeType<Fog, Node>{"Fog", "Linear in depth. A range of 0 means none.", "fog"},
          property("color", &Fog::color, &Fog::setColor, Color(1)),
          property("visibilityRange", &Fog::visibilityRange, &Fog::setVisibilityRange));
  declare(
      NodeType<Sky, Node>{"Sky", "A physical sky, with its sun, clouds and haze.", "skies"},
      structProperty(&Sky::data, &Sky::setData, member("sunAzimuth", &SkyData::sunAzimuth, -2.2F),
                     member("sunElevation", &SkyData::sunElevation, 0.7F),
                     member("turbidity", &SkyData::turbidity, 2.0F),
                     member("groundAlbedo", &SkyData::groundAlbedo, Color(0.2F)),
                     member("hazeDistance", &SkyData::hazeDistance, 0.0F),
                     member("cloudCover", &SkyData::cloudCover, 0.0F),
                     member("cloudSeed", &SkyData::cloudSeed, 0),
                     member("intensity", &SkyData::intensity, 1.0F),
                     member("backdrop", &SkyData::backdrop, true)));
  declare(NodeType<Effects, Node>{"Effects", "What pictures of the scene get by default.",
                                  "the effects of pictures"},
          structProperty(&Effects::data, &Effects::setData,
                         member("ambientOcclusion", &EffectsData::ambientOcclusion, false),
                         member("occlusionRadius", &EffectsData::occlusionRadius, 0.0F),
                         member("ground", &EffectsData::ground, false),
                         member("reflections", &EffectsData::reflections, false),
                         member("bloom", &EffectsData::bloom, 0.0F)));
}

void declareDrawables(const auto& declare) {
  declare(NodeType<Shape, Node>{"Shape", "A mesh and a material. Without one, it is grey."},
          property("mesh", &Shape::mesh, &Shape::setMesh),
          property("material", &Shape::material, &Shape::setMaterial),
          unbound(property("skin", &Shape::skin, &Shape::setSkin)));
  declare(NodeType<VertexSet, Node>{"VertexSet", "What lines and points have in common."},
          property("material", &VertexSet::material, &VertexSet::setMaterial));
  declare(NodeType<LineSet, VertexSet>{"LineSet", "Segments, with a width in pixels."},
          property("width", &LineSet::width, &LineSet::setWidth, 1.0F));
  declare(NodeType<PointSet, VertexSet>{"PointSet", "Points, with a size in pixels."},
          property("pointSize", &PointSet::pointSize, &PointSet::setPointSize, 1.0F));
  declare(
      NodeType<Label, Node>{"Label", "What text and sprites have in common.", "text and sprites"},
      structProperty(&Label::style, &Label::setStyle, member("size", &LabelStyle::size, 0.0F),
                     member("color", &LabelStyle::color, Rgba(1)),
                     unbound(member("space", &LabelStyle::space, LabelSpace::Screen)),
                     unbound(member("anchor", &LabelStyle::anchor, Anchor::Center)),
                     unbound(member("shift", &LabelStyle::shift, Vec2f(0)))));
  declare(NodeType<Text, Label>{"Text", "Lines of text."},
          unbound(property("font", &Text::font, &Text::setFont)),
          property("text", &Text::text, &Text::setText));
  declare(NodeType<Sprite, Label>{"Sprite", "An image, tinted by its colour."},
          unbound(property("image", &Sprite::image, &Sprite::setImage)));
  declare(NodeType<CustomNode, Node>{"CustomNode"});
}

void declareLightsAndCameras(const auto& declare) {
  constexpr auto rightAngle = static_cast<float>(pi / 2);
  declare(NodeType<Light, Node>{"Light", "A scene without any gets default ones.", "lights"},
          property("on", &Light::on, &Light::setOn, true),
          unbound(property("color", &Light::color, &Light::setColor, Color(1))),
          property("intensity", &Light::intensity, &Light::setIntensity, 1.0F),
          property("ambientIntensity", &Light::ambientIntensity, &Light::setAmbientIntensity),
          property("direction", &Light::direction, &Light::setDirection, Vec3(0, 0, -1)),
          property("castsShadows", &Light::castsShadows, &Light::setCastsShadows),
          unbound(property("units", &Light::units, &Light::setUnits, LightUnits::Relative)));
  declare(NodeType<DirectionalLight, Light>{"DirectionalLight", "Parallel light, as of the sun."});
  declare(NodeType<PositionalLight, Light>{"PositionalLight", "A light that fades with distance."},
          unbound(property("attenuation", &PositionalLight::attenuation,
                           &PositionalLight::setAttenuation, Attenuation{1, 0, 0})),
          property("range", &PositionalLight::range, &PositionalLight::setRange));
  declare(NodeType<PointLight, PositionalLight>{"PointLight", "Shines all around."});
  declare(NodeType<SpotLight, PositionalLight>{"SpotLight", "Shines in a cone."},
          structProperty(&SpotLight::cone, &SpotLight::setCone,
                         member("beamWidth", &SpotCone::beamWidth, rightAngle),
                         member("cutOffAngle", &SpotCone::cutOffAngle, rightAngle),
                         unbound(member("cutOffExponent", &SpotCone::cutOffExponent, 1.0F))));
  declare(
      NodeType<Camera, Node>{"Camera", "A lens in the graph: see `View.from_camera`.", "cameras"},
      unbound(property("seenLayers", &Camera::seenLayers, &Camera::setSeenLayers, allLayers)));
  declare(NodeType<PerspectiveCamera, Camera>{"PerspectiveCamera", "A pinhole camera."});
  declare(NodeType<OrthographicCamera, Camera>{"OrthographicCamera", "Sees along parallel rays."});
}

void declareSensors(const auto& declare) {
  declare(
      NodeType<Lidar, Transform>{"Lidar", "A range sensor, with X forwards and Z up.", "lidars"},
      unbound(structProperty(&Lidar::pattern, &Lidar::setPattern,
                             member("rows", &BeamPattern::rows, alwaysSaved),
                             member("columns", &BeamPattern::columns, alwaysSaved),
                             member("verticalRange", &BeamPattern::verticalRange, alwaysSaved),
                             member("horizontalRange", &BeamPattern::horizontalRange, alwaysSaved),
                             member("elevations", &BeamPattern::elevations, std::vector<double>()),
                             member("directions", &BeamPattern::directions, Array<Vec3>()),
                             member("keepsRowAxis", &BeamPattern::keepsRowAxis, false))),
      property("minRange", &Lidar::minRange, &Lidar::setMinRange, 0.0,
               "Beams pass through what is nearer."),
      property("maxRange", &Lidar::maxRange, &Lidar::setMaxRange, 100.0),
      property("seenLayers", &Lidar::seenLayers, &Lidar::setSeenLayers, allLayers),
      property("rangeSigma", &Lidar::rangeSigma, &Lidar::setRangeSigma, 0.0,
               "The standard deviation of the noise on each range."),
      property("dropout", &Lidar::dropout, &Lidar::setDropout, 0.0,
               "The chance that a beam's return is lost."),
      property("seed", &Lidar::seed, &Lidar::setSeed, 0U,
               "Setting it starts the scans' sequence of noise again."));
}

/// Calls `declare(type, properties...)` for each type, bases first.
void forEachNodeType(const auto& declare) {
  declare(NodeType<Group, Node>{"Group", "A node with ordered children."});
  declareTransforms(declare);
  declareSelectors(declare);
  declareEffects(declare);
  declareSettings(declare);
  declareDrawables(declare);
  declareLightsAndCameras(declare);
  declareSensors(declare);
}

}  // namespace coppice::detail
