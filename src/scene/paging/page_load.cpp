#include "scene/paging/page_load.h"

#include <any>
#include <new>
#include <unordered_set>

#include "coppice/scene/search.h"
#include "coppice/scene/shader_material.h"

#include "scene/nodes/draw_item.h"
#include "scene/nodes/placements.h"

namespace coppice::detail {
namespace {

// Roughly what a scene spends on each. The least for a page bounds how many there can be.
constexpr std::size_t bytesOfPagedNode = 256;
constexpr std::size_t bytesOfPagedPlacement = 256;
constexpr std::size_t leastBytesOfPage = 4096;

/// Adds up the arrays below a node, each once, and takes a hold on them.
class PageScales {
 public:
  explicit PageScales(const Node& root) {
    for (const std::shared_ptr<Node>& node : findAll(root)) add(*node);
  }

  std::size_t bytes() const { return bytes_; }
  RetainedArrays takeBallast() { return std::make_shared<std::vector<std::any>>(std::move(held_)); }

 private:
  void add(const Node& node) {
    bytes_ += bytesOfPagedNode;
    if (const VariantTable* variants = variantTableOf(node)) {
      for (const VariantTable::Entry& entry : variants->entries) addMaterial(entry.material.get());
      addMaterial(variants->defaultMaterial.get());
    }
    if (kindOf(node) == Kind::Instances) {
      addArrays(static_cast<const Instances&>(node).transforms());
    } else if (kindOf(node) == Kind::Sprite) {
      add(static_cast<const Sprite&>(node).image());
    } else if (isDrawable(node)) {
      add(DrawItem::of(static_cast<const Drawable&>(node)));
    } else if (kindOf(node) == Kind::CustomNode) {
      const auto& custom = static_cast<const CustomNode&>(node);
      for (std::size_t index = 0; index < itemsOf(custom).size(); ++index) {
        add(DrawItem::of(custom, index));
      }
    }
  }

  void add(const DrawItem& item) {
    addMaterial(item.material);
    if (item.geometry == nullptr) return;
    if (item.kind == Kind::LineSet) {
      addArrays(item.lines().positions(), item.lines().colors(), item.lines().segments());
    } else if (item.kind == Kind::PointSet) {
      addArrays(item.points().positions(), item.points().colors());
      for (const PointProperty& property : item.points().properties()) {
        std::visit([this](const auto& values) { this->addArray(values); }, property.values);
      }
    } else if (item.kind == Kind::Shape) {
      const MeshData& mesh = item.mesh().data();
      addArrays(mesh.positions, mesh.triangles, mesh.normals, mesh.tangents, mesh.colors, mesh.uv0,
                mesh.uv1, mesh.influences);
      for (const MorphTarget& target : mesh.targets) {
        addArrays(target.positions, target.normals, target.tangents);
      }
    }
  }

  void addMaterial(const Object* object) {
    if (object == nullptr || !seen_.insert(object).second) return;
    const auto& material = static_cast<const Material&>(*object);
    for (std::size_t slot = 0; slot < material.slotsInUse(); ++slot) {
      if (const auto texture = material.texture(static_cast<TextureSlot>(slot))) {
        add(texture->image());
      }
    }
    if (const auto* shader = dynamic_cast<const ShaderMaterial*>(&material)) {
      for (const auto& [name, texture] : shader->samplers()) {
        if (texture) add(texture->image());
      }
    }
  }

  void add(const std::shared_ptr<Image>& image) {
    if (image) addArrays(image->data().bytes(), image->data().words(), image->data().floats());
  }

  template <class T>
  void addArray(const Array<T>& array) {
    if (array.empty() || !seen_.insert(array.data()).second) return;
    bytes_ += array.size() * sizeof(T);
    held_.emplace_back(array);
  }

  template <class... T>
  void addArrays(const Array<T>&... arrays) {
    (addArray(arrays), ...);
  }

  std::size_t bytes_ = 0;
  std::unordered_set<const void*> seen_;
  std::vector<std::any> held_;
};

PageLoad measuredPage(Page page) {
  PageLoad load{.root = std::move(page.root), .warnings = std::move(page.warnings)};
  load.bytes = leastBytesOfPage + page.extraBytes;
  if (!load.root) return load;
  if (load.root->scene() != nullptr) throw UsageError("its source gave a node that is in a scene");
  load.placements = countPlacements(*load.root);
  checkPlacementLimit(load.placements);
  PageScales scales(*load.root);
  load.bytes += scales.bytes() + load.placements * bytesOfPagedPlacement;
  load.retained = scales.takeBallast();
  return load;
}

}  // namespace

PageLoad loadAndMeasure(const PageSource& source) {
  Warning failure;
  try {
    return measuredPage(source.load());
  } catch (const Error& error) {
    failure = {error.location(), error.cause()};
  } catch (const std::bad_alloc&) {
    failure.cause = "there is not enough memory";
  } catch (const std::exception& error) {
    failure.cause = error.what();
  } catch (...) {
    failure.cause = "its source threw something that is not a std::exception";
  }
  return {.failure = std::move(failure)};
}

}  // namespace coppice::detail
