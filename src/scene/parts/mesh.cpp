#include "coppice/scene/mesh.h"

#include "geometry/deformer.h"
#include "scene/notification.h"

namespace coppice {

Mesh::Mesh(MeshData data) : Object(detail::Kind::Part) { setData(std::move(data)); }

void Mesh::setData(MeshData data) {
  validate(data);
  const Box box = coppice::bounds(data);  // It may be cancelled, so nothing has changed yet.
  const bool rigid = data.influences.empty() && data.targets.empty();
  deformer_ = rigid ? nullptr : std::make_shared<const detail::Deformer>(data);
  bounds_ = box;
  data_ = std::move(data);
  tree_.reset();
  notify(Actions::GeometryModified);
}

void Mesh::setSolid(bool solid) {
  if (std::exchange(data_.solid, solid) != solid)
    detail::notifyWithoutRevising(*this, Actions::AppearanceModified);
}

std::shared_ptr<Object> Mesh::duplicate(CloneMap& /*map*/) const {
  auto copy = make<Mesh>();
  copy->data_ = data_;
  copy->bounds_ = bounds_;
  copy->deformer_ = deformer_;
  copy->tree_ = tree_;
  return copy;
}

}  // namespace coppice
