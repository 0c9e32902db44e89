// Makes a Python class of each declared type of node. The other files add what is not a property.

#include "coppice/scene/built_in_types.h"

#include "bindings.h"

namespace coppice::python {
namespace {

template <class T, class... ByHand>
constexpr bool isOneOf = (std::same_as<T, ByHand> || ...);

/// Any other type's constructor takes its own properties, in the order declared.
template <class T>
constexpr bool hasOwnConstructor =
    isOneOf<T, Transform, Instances, Joint, SwitchGroup, Lod, PagedGroup, Shape, LineSet, PointSet,
            Text, Sprite, DirectionalLight, PointLight, SpotLight, PerspectiveCamera,
            OrthographicCamera, Lidar>;

/// One attribute of a Python class.
template <class Owner, class Value>
struct Accessor {
  std::string name;
  std::function<Value(const Owner&)> get;
  std::function<void(Owner&, const Value&)> set;
  const char* summary = "";
};

template <class Declared>
std::tuple<> accessorsOf(const detail::Unbound<Declared>& /*declared*/, const auto&... /*whole*/) {
  return {};
}

template <class Owner, class Got, class Taken>
auto accessorsOf(const detail::Property<Owner, Got, Taken>& property) {
  return std::tuple(Accessor<Owner, std::remove_cvref_t<Got>>{
      withSeparator(property.name, '_').data(), property.get, property.set, property.summary});
}

template <class Owner, class Struct, class Value, class... Members>
auto accessorsOf(const detail::Member<Struct, Value>& member,
                 const detail::StructProperty<Owner, Struct, Members...>& whole) {
  return std::tuple(Accessor<Owner, Value>{
      withSeparator(member.name, '_').data(),
      [=](const Owner& owner) { return (owner.*whole.get)().*member.pointer; },
      [=](Owner& owner, const Value& value) {
        Struct changed = (owner.*whole.get)();
        changed.*member.pointer = value;
        (owner.*whole.set)(changed);
      }});
}

template <class... Types>
auto accessorsOf(const detail::StructProperty<Types...>& whole) {
  return std::apply(
      [&](const auto&... each) { return std::tuple_cat(accessorsOf(each, whole)...); },
      whole.members);
}

template <class T, class... Values>
void addAccessors(const Accessor<T, Values>&... accessors) {
  SharedClass<T> type = classOf<T>();
  (type.def_property(accessors.name.c_str(), accessors.get, accessors.set, accessors.summary), ...);
  if constexpr (std::default_initializable<T> && !hasOwnConstructor<T>) {
    [[maybe_unused]] const T defaults;
    type.def(py::init([=](const Values&... values, const std::string& name) {
               auto node = make<T>();
               (accessors.set(*node, values), ...);
               node->setName(name);
               return node;
             }),
             (py::arg(accessors.name.c_str()) = accessors.get(defaults))..., py::kw_only(),
             "name"_a = "");
  }
}

}  // namespace

void bindNodeTypes(py::module_& module) {
  detail::forEachNodeType([&]<class T, class Base>([[maybe_unused]] detail::NodeType<T, Base> type,
                                                   [[maybe_unused]] const auto&... declared) {
    if constexpr (!std::is_same_v<T, CustomNode>) {
      const SharedClass<T, Base> bound(module, type.name, type.summary);
      std::apply([](const auto&... accessors) { addAccessors<T>(accessors...); },
                 std::tuple_cat(accessorsOf(declared)...));
    }
  });
}

}  // namespace coppice::python
