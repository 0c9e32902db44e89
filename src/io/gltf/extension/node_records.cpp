#include <limits>

#include "coppice/scene/built_in_types.h"
#include "coppice/scene/calibration.h"
#include "coppice/scene/variants.h"

#include "io/gltf/extension/records.h"
#include "scene/nodes/node_state.h"

namespace coppice::detail::gltf {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

void describeValue(Record& record, const auto& declared, auto& value) {
  if (declared.fallback) {
    record.field(declared.name, value, *declared.fallback);
  } else {
    record.required(declared.name, value);
  }
}

template <class... Types>
void describeDeclared(Record& record, auto& node, const Property<Types...>& property) {
  auto value = (node.*property.get)();
  describeValue(record, property, value);
  if (record.reading() && value != (node.*property.get)()) (node.*property.set)(std::move(value));
}

template <class... Types>
void describeDeclared(Record& record, auto& node, const StructProperty<Types...>& property) {
  auto value = (node.*property.get)();
  std::apply([&](const auto&... each) { (describeValue(record, each, value.*each.pointer), ...); },
             property.members);
  if (record.reading()) (node.*property.set)(value);
}

// These overloads describe what a declared property cannot: arrays, the rest pose, other nodes.

void describeOwn(Record& /*record*/, Node& /*node*/) {}

void describeOwn(Record& record, Transform& node) {
  Trs trs = record.restPose().trsOf(node);
  record.field("translation", trs.translation, Vec3(0));
  record.field("rotation", trs.rotation, Quat(1, 0, 0, 0));
  record.field("scale", trs.scale, Vec3(1));
  if (record.reading()) node.setTrs(trs);
  record.property("offset", node, &Transform::offset, &Transform::setOffset, Vec3(0));
}

void describeJointData(Record& record, JointData& data) {
  record.field("kind", data.kind, JointKind::Fixed);
  record.field("restTranslation", data.translation, Vec3(0));
  record.field("restRotation", data.rotation, Quat(1, 0, 0, 0));
  record.field("axis", data.axis, Vec3(1, 0, 0));
  record.field("lower", data.lower, -unlimited);
  record.field("upper", data.upper, unlimited);
  record.nested("mimic", data.mimic, [](Record& inner, Mimic& mimic) {
    inner.field("joint", mimic.joint);
    inner.field("multiplier", mimic.multiplier, 1);
    inner.field("offset", mimic.offset, 0);
  });
  record.list("keyframes", data.keyframes, [](Record& inner, JointKeyframe& keyframe) {
    inner.field("name", keyframe.name);
    inner.field("values", keyframe.values);
  });
}

void describeOwn(Record& record, Joint& node) {
  if (JointData data = node.data(); !record.reading()) describeJointData(record, data);
  record.property("value", node, &Joint::value, &Joint::setValue, 0);
  describeOwn(record, static_cast<Transform&>(node));
}

void describeOwn(Record& record, Instances& node) {
  Array<Vec3> translations;
  Array<Vec4f> rotations;
  Array<Vec3f> scales;
  for (const auto& [translation, rotation, scale] : node.transforms()) {
    translations.edit().push_back(translation);
    rotations.edit().emplace_back(rotation.x, rotation.y, rotation.z, rotation.w);
    scales.edit().push_back(scale);
  }
  record.field("translations", translations);
  record.field("rotations", rotations);
  record.field("scales", scales);
  if (!record.reading()) return;
  if (rotations.size() != translations.size() || scales.size() != translations.size()) {
    record.json().fail("has unequal numbers of translations, rotations and scales");
  }
  record.reserve(translations.size(), sizeof(InstanceTransform));
  std::vector<InstanceTransform> entries(translations.size());
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    const Vec4f& xyzw = rotations[entry];
    entries[entry] = {translations[entry], Quatf(xyzw.w, xyzw.x, xyzw.y, xyzw.z), scales[entry]};
  }
  node.setTransforms(std::move(entries));
}

void describeOwn(Record& record, Lod& node) {
  // They are read once the levels are there.
  if (int followers = static_cast<int>(node.followers()); !record.reading()) {
    record.field("followers", followers, 0);
  }
}

void describeOwn(Record& record, PagedGroup& node) { record.pageContents(node); }

void describeOwn(Record& record, Shape& node) {
  std::vector<float> weights = record.restPose().weightsOf(node);
  record.field("morphWeights", weights, std::vector<float>(weights.size()));
  if (record.reading() && weights != node.morphWeights()) node.setMorphWeights(weights);
}

LineData describeVertices(Record& record, VertexSet& node) {
  LineData data{.positions = node.positions(), .colors = node.colors()};
  record.field("positions", data.positions);
  record.field("colors", data.colors);
  return data;
}

void describeOwn(Record& record, LineSet& node) {
  LineData data = describeVertices(record, node);
  record.field("segments", data.segments = node.segments());
  if (record.reading()) node.setLines(std::move(data));
}

void describeOwn(Record& record, PointSet& node) {
  const LineData data = describeVertices(record, node);
  std::vector<PointProperty> properties = node.properties();
  record.list("properties", properties, [](Record& inner, PointProperty& property) {
    auto components = static_cast<std::uint32_t>(property.components);
    inner.required("name", property.name);
    inner.field("components", components, 1);
    inner.numbers("values", property.values);
    property.components = components;
  });
  if (!record.reading()) return;
  node.setPoints(data.positions, data.colors);
  node.setProperties(std::move(properties));
}

void describeOwn(Record& record, Camera& node) {
  Lens lens = node.lens();
  record.field("fieldOfView", lens.fieldOfView, pi / 4);
  record.field("fovSide", lens.fovSide, FovSide::Shorter);
  record.field("height", lens.height, 2);
  record.field("nearClip", lens.nearClip, 0.04);
  record.field("farClip", lens.farClip, 200);
  if (record.reading()) lens.intrinsics.reset();
  record.nested("intrinsics", lens.intrinsics, [](Record& inner, Intrinsics& pinhole) {
    inner.required("fx", pinhole.fx);
    inner.required("fy", pinhole.fy);
    inner.required("cx", pinhole.cx);
    inner.required("cy", pinhole.cy);
    inner.required("width", pinhole.size.width);
    inner.required("height", pinhole.size.height);
    std::vector<double> terms = distortionTerms(pinhole);
    inner.field("model", pinhole.model, LensModel::Pinhole);
    inner.field("distortion", terms);
    if (inner.reading()) pinhole = withDistortion(pinhole, terms, pinhole.model);
  });
  if (record.reading()) node.setLens(lens);
}

/// The items are for a reader that does not know the type. It makes a group of them.
void describeItems(Record& record, Node& node) {
  auto* group = dynamic_cast<Group*>(&node);
  if (record.reading() && group == nullptr) return;
  std::vector<Item> items;
  if (!record.reading()) {
    for (const auto& held : itemsOf(static_cast<const CustomNode&>(node))) {
      items.push_back({held.mesh.shared(), held.material.shared(), held.nodeFromMesh});
    }
  }
  record.list("items", items, [](Record& inner, Item& item) {
    inner.field("mesh", item.mesh);
    inner.field("material", item.material);
    inner.field("matrix", item.nodeFromMesh, Mat4(1));
  });
  if (group == nullptr) return;
  for (const Item& item : items) {
    group->add<AffineTransform>(item.nodeFromMesh)->add<Shape>(item.mesh, item.material);
  }
}

/// The node's own `material` is the one that it shows.
void describeVariants(Record& record, Node& node) {
  if (record.reading() ? !record.json()["variants"] : variantTableOf(node) == nullptr) return;
  std::vector<MaterialVariant> variants = variantsOf(node);
  record.list("variants", variants, [](Record& inner, MaterialVariant& variant) {
    inner.variant("variant", variant.name);
    inner.field("material", variant.material);
  });
  if (record.reading()) setVariants(node, variants);

  VariantTable* table = variantTableOf(node);
  if (table == nullptr) return;
  if (record.reading() ? !record.json()["selectedVariant"] : table->selected.empty()) return;
  std::string selected = table->selected;
  auto usual = std::static_pointer_cast<Material>(table->defaultMaterial);
  record.variant("selectedVariant", selected);
  record.field("defaultMaterial", usual);
  if (!record.reading()) return;
  if (table->find(selected) == nullptr) {
    record.json()["selectedVariant"].failAsNot("one of the node's variants");
  }
  table->selected = std::move(selected);
  table->defaultMaterial = std::move(usual);
}

struct SavedType {
  void (*describeRest)(Record&, Node&) = nullptr;  ///< Null for a type that is only a base.
  std::function<void(Record&, Node&)> describeProperties;
};

/// In the order of `builtInTypes`.
const std::vector<SavedType>& savedTypes() {
  static const std::vector<SavedType> table = [] {
    std::vector<SavedType> types;
    forEachNodeType([&]<class T, class Base>(NodeType<T, Base> /*type*/, const auto&... declared) {
      SavedType& saved = types.emplace_back();
      saved.describeProperties = [declared...]([[maybe_unused]] Record& record,
                                               [[maybe_unused]] Node& node) {
        (describeDeclared(record, static_cast<T&>(node), declared), ...);
      };
      if constexpr (std::same_as<T, CustomNode>) {
        saved.describeRest = describeItems;
      } else if constexpr (std::default_initializable<T>) {
        saved.describeRest = [](Record& record, Node& node) {
          describeOwn(record, static_cast<T&>(node));
        };
      }
    });
    return types;
  }();
  return table;
}

void describeProperties(Record& record, const BuiltInType& type, Node& node) {
  if (type.base != nullptr) describeProperties(record, *type.base, node);
  savedTypes()[type.index].describeProperties(record, node);
}

}  // namespace

const BuiltInType& savedTypeNamed(const Json& name) {
  const auto types = builtInTypes();
  const auto type = std::ranges::find(types, name.string(), &BuiltInType::name);
  if (type == types.end() || savedTypes()[type->index].describeRest == nullptr) {
    name.failAsNot("a built-in type of node");
  }
  return *type;
}

std::shared_ptr<Node> createAs(Record& record, const BuiltInType& type) {
  if (*type.type == typeid(CustomNode)) return make<Group>();
  if (*type.type != typeid(Joint)) return type.create();
  JointData data;
  describeJointData(record, data);
  return make<Joint>(std::move(data));
}

void describeAs(Record& record, const BuiltInType& type, Node& node) {
  describeProperties(record, type, node);
  savedTypes()[type.index].describeRest(record, node);
}

void describeNode(Record& record, Node& node) {
  record.identity(node);
  record.property("visible", node, &Node::visible, &Node::setVisible, true);
  record.property("enabled", node, &Node::enabled, &Node::setEnabled, true);
  record.property("layers", node, &Node::layers, &Node::setLayers, allLayers);
  record.property("fixedId", node, &Node::fixedId, &Node::setFixedId, 0);
  record.property("classId", node, &Node::classId, &Node::setClassId, 0);
  describeVariants(record, node);
}

}  // namespace coppice::detail::gltf
