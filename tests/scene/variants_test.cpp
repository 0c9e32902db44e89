#include "coppice/scene/variants.h"

#include "coppice/geometry/primitives.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/make_lod.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/vertex_sets.h"

#include "scene/graph/object_state.h"
#include "support/expect.h"

namespace coppice::test {
namespace {

class Variants : public testing::Test {
 protected:
  Variants() {
    laces_->setMaterial(white_);
    setVariants(*upper_, {{"red", red_}, {"blue", blue_}});
    setVariants(*laces_, {{"loud", blue_}, {"red", nullptr}});
  }

  std::shared_ptr<Material> white_ = make<PbrMaterial>(Color(1));
  std::shared_ptr<Material> red_ = make<PbrMaterial>(Color(1, 0, 0));
  std::shared_ptr<Material> blue_ = make<PbrMaterial>(Color(0, 0, 1));
  std::shared_ptr<Group> shoe_ = make<Group>();
  std::shared_ptr<Shape> upper_ = shoe_->add<Shape>(sphereMesh(), white_);
  std::shared_ptr<LineSet> laces_ = shoe_->add<LineSet>();
};

TEST_F(Variants, AreListedOnceEachAndAGroupCanOrderThem) {
  EXPECT_THAT(variantNames(shoe_), testing::ElementsAre("red", "blue", "loud"));
  EXPECT_THAT(variantNames(laces_), testing::ElementsAre("loud", "red"));
  setVariants(*shoe_, {{"plain"}, {"loud"}});
  EXPECT_THAT(variantNames(shoe_), testing::ElementsAre("plain", "loud", "red", "blue"));
}

TEST_F(Variants, FallBackOnTheDefaultAndNotOnTheLastSelected) {
  EXPECT_EQ(selectedVariant(shoe_), "");
  selectVariant(shoe_, "loud");
  EXPECT_EQ(upper_->material(), white_);
  EXPECT_EQ(laces_->material(), blue_);
  EXPECT_EQ(selectedVariant(shoe_), "loud");
  selectVariant(shoe_, "red");
  EXPECT_EQ(upper_->material(), red_);
  EXPECT_EQ(laces_->material(), white_);
  selectVariant(shoe_, "");
  EXPECT_EQ(upper_->material(), white_);
  EXPECT_EQ(selectedVariant(shoe_), "");

  upper_->setMaterial(nullptr);
  selectVariant(shoe_, "blue");
  selectVariant(shoe_, "");
  EXPECT_EQ(upper_->material(), nullptr);
}

TEST_F(Variants, ANewListTakesEffectOnTheOneThatIsSelected) {
  selectVariant(shoe_, "red");
  setVariants(*upper_, {{"red", blue_}});
  EXPECT_EQ(upper_->material(), blue_);
  setVariants(*upper_, {});
  EXPECT_EQ(upper_->material(), white_);
  EXPECT_EQ(detail::variantTableOf(*upper_), nullptr);
}

TEST_F(Variants, RefuseWhatIsWrongAndChangeNothing) {
  selectVariant(shoe_, "red");
  EXPECT_THAT([&] { selectVariant(shoe_, "pink"); }, throwsWith("'pink'", "'red', 'blue', 'loud'"));
  EXPECT_THAT([&] { selectVariant(make<Group>(), "red"); }, throwsWith("'red'", "has none"));
  EXPECT_THAT([&] { setVariants(*upper_, {{"", red_}}); }, throwsWith("needs a name"));
  EXPECT_THAT([&] { setVariants(*upper_, {{"a", red_}, {"a", blue_}}); }, throwsWith("twice"));
  EXPECT_THAT([&] { setVariants(*shoe_, {{"a", red_}}); }, throwsWith("group", "no material"));
  EXPECT_EQ(upper_->material(), red_);
  EXPECT_EQ(variantsOf(upper_).size(), 2U);
}

TEST_F(Variants, OfACloneAreSwitchedApart) {
  selectVariant(shoe_, "red");
  const auto copy = clone(shoe_);
  EXPECT_EQ(selectedVariant(copy), "red");
  selectVariant(copy, "blue");
  EXPECT_EQ(find<Shape>(copy)->material(), blue_);
  EXPECT_EQ(upper_->material(), red_);

  CloneMap map({.materials = true});
  const auto deep = map.clone(*shoe_);
  selectVariant(deep, "blue");
  EXPECT_EQ(find<Shape>(deep)->material(), map.copyOf(*blue_));
  selectVariant(deep, "");
  EXPECT_EQ(find<Shape>(deep)->material(), map.copyOf(*white_));
}

TEST_F(Variants, ReachEachLevelOfDetail) {
  const auto levels = makeLod(shoe_);
  ASSERT_GT(levels->childCount(), 1U);
  const auto coarse = find<Shape>(levels->child(1));
  selectVariant(shoe_, "red");
  EXPECT_EQ(coarse->material(), red_);
  selectVariant(levels, "loud");
  EXPECT_EQ(coarse->material(), white_);
  EXPECT_EQ(find<LineSet>(levels->child(1))->material(), blue_);
}

}  // namespace
}  // namespace coppice::test
