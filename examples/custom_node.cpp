// A node type of the program's own, which is drawn, bounded, picked and cloned like any other.
// usage: custom_node [OUT.png]

#include <iostream>

#include "coppice/coppice.h"

namespace {

using namespace coppice;

/// One bar for each value. All the bars of all charts are drawn in two calls.
class BarChart : public CustomNode {
 public:
  void setValues(std::vector<double> values) {
    values_ = std::move(values);
    itemsChanged();
  }

  double value(std::size_t bar) const { return values_.at(bar); }

 protected:
  std::vector<Item> items() const override {
    std::vector<Item> bars;
    for (const double height : values_) {
      const Trs place{.translation = {bars.size(), height / 2, 0},
                      .scale = {0.8, std::abs(height), 0.8}};
      bars.push_back({bar_, height < 0 ? loss_ : gain_, toMatrix(place)});
    }
    return bars;
  }

  std::shared_ptr<Object> duplicate(CloneMap& map) const override {
    auto copy = make<BarChart>();
    copy->values_ = values_;
    copy->bar_ = map.part(bar_);
    copy->gain_ = map.part(gain_);
    copy->loss_ = map.part(loss_);
    return copy;
  }

 private:
  std::vector<double> values_;
  std::shared_ptr<Mesh> bar_ = make<Mesh>(boxMesh());
  std::shared_ptr<Material> gain_ = make<PbrMaterial>(Color(0.1F, 0.4F, 0.8F));
  std::shared_ptr<Material> loss_ = make<PbrMaterial>(Color(0.8F, 0.2F, 0.1F));
};

}  // namespace

int main(int argc, char** argv) try {
  Scene scene;
  const auto thisYear = scene.root().add<BarChart>();
  thisYear->setValues({1, 2.5, -1, 1.5, 3});

  const auto lastYear = clone(*thisYear);
  lastYear->setValues({3, 3.5, 2, -0.5, 4});
  scene.root().add<Transform>(Trs{.translation = {0, 0, -2}})->addChild(lastYear);

  const std::optional<Hit> hit = pick(scene, Ray{.origin = {1, 10, 0}, .direction = {0, -1, 0}});
  if (!hit) throw Error("the ray missed the chart");
  std::cout << "The ray meets bar " << hit->item << ", of value " << thisYear->value(hit->item)
            << ", at a height of " << hit->point.y << '\n';

  renderImage(scene).save(argc > 1 ? argv[1] : "custom_node.png");
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
