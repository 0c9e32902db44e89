#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/geometry/line_data.h"
#include "coppice/scene/drawable.h"
#include "coppice/scene/material.h"
#include "coppice/scene/point_property.h"

namespace coppice {

/// What lines and points have in common. They are unlit: their colour is the material's base colour
/// (white without one) times the vertex's. Vertices that are not finite are skipped.
class VertexSet : public Drawable {
 public:
  const Array<Vec3f>& positions() const { return positions_; }
  /// Empty, or one for each position.
  const Array<Rgba>& colors() const { return colors_; }

  std::shared_ptr<Material> material() const { return material_.shared(); }
  void setMaterial(std::shared_ptr<Material> material);

 private:
  friend struct detail::NodeAccess;
  friend class LineSet;
  friend class PointSet;

  explicit VertexSet(detail::Kind kind) : Drawable(kind) {}

  Array<Vec3f> positions_;
  Array<Rgba> colors_;
  detail::Held<Material> material_;
  mutable std::optional<Box> bounds_;
};

/// Line segments with a width in pixels.
class LineSet : public VertexSet {
 public:
  explicit LineSet(LineData lines = {});

  const Array<Segment>& segments() const { return segments_; }
  /// Throws if an index is out of range, or the colours are of the wrong number.
  void setLines(LineData lines);

  float width() const { return width_; }
  void setWidth(float pixels);

  Box bounds() const override;

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  Array<Segment> segments_;
  float width_ = 1;
};

/// Points with a size in pixels.
class PointSet : public VertexSet {
 public:
  explicit PointSet(Array<Vec3f> positions = {}, Array<Rgba> colors = {});

  /// The properties stay if the number of points does, and are otherwise removed.
  void setPoints(Array<Vec3f> positions, Array<Rgba> colors = {});

  /// These upload only the points given. Give colours if, and only if, the set has them; an empty
  /// set takes either. `replace` may also leave the colours as they are. The properties of
  /// appended points are NaN, or 0 if they are integers.
  void append(std::span<const Vec3f> positions, std::span<const Rgba> colors = {});
  void replace(std::size_t first, std::span<const Vec3f> positions,
               std::span<const Rgba> colors = {});

  const std::vector<PointProperty>& properties() const { return properties_; }
  /// Null if there is none.
  const PointProperty* findProperty(std::string_view name) const;
  /// These throw unless each has its numbers for every point, and a name other than x, y or z.
  /// `setProperty` adds one, or replaces the one of its name.
  void setProperties(std::vector<PointProperty> properties);
  void setProperty(PointProperty property);
  void removeProperty(std::string_view name);

  float pointSize() const { return pointSize_; }
  void setPointSize(float pixels);

  Box bounds() const override;

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  friend struct detail::NodeAccess;

  struct Edit {
    std::size_t first;
    std::size_t count;
  };

  void record(Edit edit);

  std::vector<PointProperty> properties_;
  std::vector<Edit> recentEdits_;  // One for each of the latest revisions, the newest last.
  float pointSize_ = 1;
};

}  // namespace coppice
