// Walks the declarations of the built-in types, so a new type or property is tested by being there.

#include <gtest/gtest.h>

#include "coppice/scene/built_in_types.h"
#include "coppice/scene/clone.h"

#include "io/save/saving.h"

namespace coppice::test {
namespace {

/// A valid value other than `value`. A resource or a font stays: the random scenes cover those.
template <class T>
T another(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return !value;
  } else if constexpr (std::is_enum_v<T>) {
    return T{value == T{} ? 1 : 0};
  } else if constexpr (std::is_floating_point_v<T>) {
    return value + T{0.25};
  } else if constexpr (std::is_same_v<T, Layers>) {
    return value ^ 1U;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return value + "x";
  } else if constexpr (std::is_same_v<T, std::vector<double>>) {
    return {0.8, 0.4};
  } else if constexpr (std::is_same_v<T, std::optional<Anchor>>) {
    return Anchor::Right;
  } else if constexpr (std::is_same_v<T, Mat4>) {
    return toMatrix({.translation = {1, 2, 3}});
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return {0, 1, 0};
  } else if constexpr (requires { T::length(); }) {
    return value * typename T::value_type{0.5} + typename T::value_type{0.25};
  } else {
    return value;
  }
}

template <class... Types>
auto anotherValue(const auto& node, const detail::Property<Types...>& property) {
  return another((node.*property.get)());
}

template <class... Types>
auto anotherValue(const auto& node, const detail::StructProperty<Types...>& property) {
  auto value = (node.*property.get)();
  std::apply(
      [&](const auto&... each) { ((value.*each.pointer = another(value.*each.pointer)), ...); },
      property.members);
  return value;
}

/// Changes each property that `T` has, and expects the same in the copy that `copyOf` makes.
template <class T>
void expectPropertiesIn(const std::function<std::shared_ptr<Node>(const Node&)>& copyOf,
                        int& compared) {
  const auto node = make<T>();
  const auto forEachProperty = [](const auto& visit) {
    detail::forEachNodeType([&]<class Owner, class Base>(detail::NodeType<Owner, Base> /*type*/,
                                                         const auto&... declared) {
      if constexpr (std::derived_from<T, Owner>) (visit(declared), ...);
    });
  };
  forEachProperty([&](const auto& each) { ((*node).*each.set)(anotherValue(*node, each)); });
  const auto copy = std::dynamic_pointer_cast<T>(copyOf(*node));
  ASSERT_TRUE(copy);
  forEachProperty([&](const auto& each) {
    const auto wanted = ((*node).*each.get)();
    if constexpr (!requires { wanted.use_count(); }) {
      EXPECT_TRUE(((*copy).*each.get)() == wanted) << "property " << compared;
      ++compared;
    }
  });
}

TEST(DeclaredTypes, EachPropertyIsClonedAndSaved) {
  const auto cloned = [](const Node& node) { return clone(node); };
  const auto reloaded = [](const Node& node) {
    const auto root = make<Group>();
    root->addChild(clone(node));
    return loadGlb(glbOf(root)).root->child(0);
  };
  int compared = 0;
  detail::forEachNodeType([&]<class T, class Base>(detail::NodeType<T, Base> type, const auto&...) {
    if constexpr (std::default_initializable<T>) {
      SCOPED_TRACE(type.name);
      EXPECT_EQ(make<T>()->typeName(), type.name);
      expectPropertiesIn<T>(cloned, compared);
      expectPropertiesIn<T>(reloaded, compared);
    }
  });
  EXPECT_GT(compared, 80);
}

TEST(DeclaredTypes, AProgramsOwnTypeGoesByItsNearestBase) {
  struct Torch : SpotLight {};
  struct Elbow : Joint {};
  EXPECT_EQ(Torch().typeName(), "SpotLight");
  EXPECT_EQ(Elbow().typeName(), "Joint");
}

TEST(DeclaredTypes, ASubclassCopiesItsBasesPropertiesInOneCall) {
  struct Torch : SpotLight {
    std::shared_ptr<Object> duplicate(CloneMap& map) const override {
      return withPropertiesCopied(make<Torch>(), map);
    }
  };
  const auto torch = make<Torch>();
  torch->setIntensity(3);
  torch->setRange(7);
  const std::shared_ptr<Torch> copy = clone(torch);
  EXPECT_EQ(copy->intensity(), 3);
  EXPECT_EQ(copy->range(), 7);
}

TEST(DeclaredTypes, AFileCannotNameATypeThatIsOnlyABase) {
  const auto root = make<Group>();
  root->add<Shape>();
  EXPECT_THROW(loadGlb(withReplaced(glbOf(root), "\"Shape\"", "\"Light\"")), Error);
}

}  // namespace
}  // namespace coppice::test
