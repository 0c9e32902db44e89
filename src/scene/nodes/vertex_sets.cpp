#include "coppice/scene/vertex_sets.h"

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/core.h>

#include "core/text/text.h"
#include "scene/graph/checks.h"
#include "scene/graph/observer.h"
#include "scene/nodes/vertices.h"

namespace coppice {
namespace {

void checkColorCount(std::size_t positions, std::size_t colors) {
  if (colors != 0 && colors != positions) {
    throw UsageError(fmt::format("there are {} positions but {} colours", positions, colors));
  }
}

void extendByFinite(Box& box, std::span<const Vec3f> points) {
  for (const Vec3f& point : points) {
    if (detail::isFinite(point)) box.extend(Vec3(point));
  }
}

// The box can shrink only at a face that an outgoing point touches and no incoming one reaches.
bool mayShrink(const Box& box, const Box& outgoing, const Box& incoming) {
  for (int axis = 0; axis < 3; ++axis) {
    if ((outgoing.min[axis] == box.min[axis] && incoming.min[axis] > box.min[axis]) ||
        (outgoing.max[axis] == box.max[axis] && incoming.max[axis] < box.max[axis])) {
      return true;
    }
  }
  return false;
}

// Through a copy, since `added` may be part of `array`.
template <class T>
void appendTo(Array<T>& array, std::span<const T> added) {
  const std::vector<T> copy(added.begin(), added.end());
  std::vector<T>& elements = array.edit();
  elements.insert(elements.end(), copy.begin(), copy.end());
}

void checkPointProperty(const PointProperty& property, std::size_t points) {
  const auto& [name, values, components] = property;
  if (name.empty() || name == "x" || name == "y" || name == "z") {
    throw UsageError(fmt::format("a property of points cannot be called {}", detail::quote(name)));
  }
  if (components == 0 || property.size() % components != 0 ||
      property.size() / components != points) {
    throw UsageError(fmt::format("the property {} has {} numbers, for {} points of {} each",
                                 detail::quote(name), property.size(), points, components));
  }
}

void padProperties(std::vector<PointProperty>& properties, std::size_t points) {
  for (PointProperty& property : properties) {
    const auto pad = [&]<class T>(Array<T>& values) {
      values.edit().resize(points * property.components, std::numeric_limits<T>::quiet_NaN());
    };
    std::visit(pad, property.values);
  }
}

}  // namespace

void VertexSet::setMaterial(std::shared_ptr<Material> material) {
  if (material_.set(*this, std::move(material))) {
    detail::rebuildRows(*this, Actions::AppearanceModified);
  }
}

LineSet::LineSet(LineData lines) : VertexSet(detail::Kind::LineSet) { setLines(std::move(lines)); }

void LineSet::setLines(LineData lines) {
  auto& [positions, segments, colors] = lines;
  checkColorCount(positions.size(), colors.size());
  for (std::size_t segment = 0; segment < segments.size(); ++segment) {
    const std::uint32_t vertex = std::ranges::max(segments[segment]);
    if (vertex >= positions.size()) {
      throw UsageError(fmt::format("segment {} uses vertex {}, but there are {} vertices", segment,
                                   vertex, positions.size()));
    }
  }
  positions_ = std::move(positions);
  segments_ = std::move(segments);
  colors_ = std::move(colors);
  bounds_.reset();
  ++detail::Access::revision(*this);
  notify(Actions::GeometryModified);
}

void LineSet::setWidth(float pixels) {
  if (detail::requirePositive(pixels, "a line's width") == width_) return;
  width_ = pixels;
  detail::rebuildRows(*this, Actions::AppearanceModified);
}

Box LineSet::bounds() const {
  if (!bounds_) {
    Box& box = bounds_.emplace();
    detail::forEachVertex(*this, [&](const Vec3f& vertex) { box.extend(Vec3(vertex)); });
  }
  return *bounds_;
}

std::shared_ptr<Object> LineSet::duplicate(CloneMap& map) const {
  auto copy = std::static_pointer_cast<LineSet>(Node::duplicate(map));
  copy->setLines({positions_, segments_, colors_});
  return copy;
}

PointSet::PointSet(Array<Vec3f> positions, Array<Rgba> colors) : VertexSet(detail::Kind::PointSet) {
  setPoints(std::move(positions), std::move(colors));
}

void PointSet::setPoints(Array<Vec3f> positions, Array<Rgba> colors) {
  checkColorCount(positions.size(), colors.size());
  if (positions.size() != positions_.size()) properties_.clear();
  positions_ = std::move(positions);
  colors_ = std::move(colors);
  bounds_.reset();
  recentEdits_.clear();
  ++detail::Access::revision(*this);
  notify(Actions::GeometryModified);
}

void PointSet::append(std::span<const Vec3f> positions, std::span<const Rgba> colors) {
  checkColorCount(positions.size(), colors.size());
  if (positions.empty()) return;
  const std::size_t first = positions_.size();
  if (first == 0) {
    setPoints(std::vector(positions.begin(), positions.end()),
              std::vector(colors.begin(), colors.end()));
    return;
  }
  if (colors.empty() != colors_.empty()) {
    throw UsageError("appended points must have colours if, and only if, the others have");
  }
  if (bounds_) extendByFinite(*bounds_, positions);
  appendTo(positions_, positions);
  if (!colors.empty()) appendTo(colors_, colors);
  padProperties(properties_, positions_.size());
  record({first, positions.size()});
}

void PointSet::replace(std::size_t first, std::span<const Vec3f> positions,
                       std::span<const Rgba> colors) {
  checkColorCount(positions.size(), colors.size());
  if (first > positions_.size() || positions.size() > positions_.size() - first) {
    throw UsageError(fmt::format("cannot replace {} points from point {}: there are {}",
                                 positions.size(), first, positions_.size()));
  }
  if (!colors.empty() && colors_.empty()) throw UsageError("the points have no colours to replace");
  if (positions.empty()) return;

  Box outgoing;
  Box incoming;
  extendByFinite(outgoing, std::span(positions_).subspan(first, positions.size()));
  extendByFinite(incoming, positions);
  if (bounds_ && mayShrink(*bounds_, outgoing, incoming)) bounds_.reset();
  if (bounds_) bounds_->extend(incoming);
  std::ranges::copy(positions, positions_.edit().data() + first);
  if (!colors.empty()) std::ranges::copy(colors, colors_.edit().data() + first);
  record({first, positions.size()});
}

void PointSet::record(Edit edit) {
  constexpr std::ptrdiff_t kept = 512;
  if (std::ssize(recentEdits_) == 2 * kept) {
    recentEdits_.erase(recentEdits_.begin(), recentEdits_.begin() + kept);
  }
  recentEdits_.push_back(edit);
  ++detail::Access::revision(*this);
  notify(Actions::GeometryModified);
}

const PointProperty* PointSet::findProperty(std::string_view name) const {
  const auto found = std::ranges::find(properties_, name, &PointProperty::name);
  return found == properties_.end() ? nullptr : &*found;
}

void PointSet::setProperties(std::vector<PointProperty> properties) {
  std::set<std::string_view> names;
  for (const PointProperty& property : properties) {
    checkPointProperty(property, positions_.size());
    if (names.insert(property.name).second) continue;
    throw UsageError("two properties are called " + detail::quote(property.name));
  }
  properties_ = std::move(properties);
}

void PointSet::setProperty(PointProperty property) {
  checkPointProperty(property, positions_.size());
  const auto old = std::ranges::find(properties_, property.name, &PointProperty::name);
  (old == properties_.end() ? properties_.emplace_back() : *old) = std::move(property);
}

void PointSet::removeProperty(std::string_view name) {
  const auto old = std::ranges::find(properties_, name, &PointProperty::name);
  if (old != properties_.end()) properties_.erase(old);
}

void PointSet::setPointSize(float pixels) {
  if (detail::requirePositive(pixels, "a point's size") == pointSize_) return;
  pointSize_ = pixels;
  detail::rebuildRows(*this, Actions::AppearanceModified);
}

Box PointSet::bounds() const {
  if (!bounds_) extendByFinite(bounds_.emplace(), positions_);
  return *bounds_;
}

std::shared_ptr<Object> PointSet::duplicate(CloneMap& map) const {
  auto copy = std::static_pointer_cast<PointSet>(Node::duplicate(map));
  copy->setPoints(positions_, colors_);
  copy->properties_ = properties_;
  return copy;
}

}  // namespace coppice
