// From a pixel and a primitive's id to the values that OpenGL would interpolate there: fetches and
// transforms the vertices again, and solves for perspective-correct barycentrics and their
// derivatives. Highway includes this once for each instruction set.

#if defined(COPPICE_INTERPOLATOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_INTERPOLATOR_INL
#undef COPPICE_INTERPOLATOR_INL
#else
#define COPPICE_INTERPOLATOR_INL
#endif

#include "core/memory/prefetch.h"
#include "render/cpu/raster/raster.h"
#include "render/cpu/raster/stamp_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {

/// A value at a primitive's first corner, and how it changes to the other two.
template <class Value>
struct Corners {
  Corners() = default;
  HWY_INLINE Corners(const Value& a, const Value& b, const Value& c)
      : first(a), toSecond(b - a), toThird(c - a) {}

  HWY_INLINE Value along(const Real2& weights) const {
    return toSecond * weights.x + toThird * weights.y;
  }
  HWY_INLINE Value at(const Real2& weights) const { return first + along(weights); }

  Value first, toSecond, toThird;
};

HWY_INLINE Real3 safeNormalize(const Real3& vector) {
  return vector * inversesqrt(max(dot(vector, vector), 1e-36F));
}

/// The primitives of one draw, each lane with its own instance, primitive and pixel.
class Interpolator {
 public:
  struct Needs {
    bool normals = false;
    bool tangents = false;
    bool derivatives = false;
    bool uv1 = false;
    bool local = false;  ///< Positions and normals in the mesh's own space.
  };

  HWY_INLINE Interpolator(const Tile& tile, const RasterDraw& draw, Needs needs)
      : tile_(tile),
        screen_(tile.bins->screen),
        geometry_(*draw.geometry),
        needs_(needs),
        kind_(draw.draw->kind),
        handedness_(draw.draw->mirrored ? -1.0F : 1.0F),
        forward_(screen_.rows[2]) {}

  /// Takes a batch of fragments, padded to whole vectors. Their vertices may lie anywhere in
  /// memory, so all are asked for before any is needed.
  HWY_INLINE void begin(const std::int32_t* pixels, const std::int32_t* ids, int count) {
    pixels_ = pixels;
    ids_ = ids;
    const VertexArrays& arrays = geometry_.arrays;
    const MeshletRef* meshletRefs = tile_.meshletRefs.data();
    const Primitive* primitives = geometry_.layout->primitives.data();
    const ShadingVertex* vertices = geometry_.vertices.data();
    for (int first = 0; first < count; first += lanes) {
      const int end = first + (isUniform(load(ids + first)) ? 1 : lanes);
      for (int index = first; index < end; ++index) {
        const MeshletRef& ref = meshletRefs[ids[index] >> MeshletRef::shift];
        const Primitive& primitive =
            primitives[ref.firstPrimitive + (ids[index] & (Meshlet::maxPrimitives - 1))];
        instances_[index] = static_cast<std::int32_t>(ref.instance);
        for (int corner = 0; corner < 3; ++corner) {
          corners_[corner][index] = static_cast<std::int32_t>(primitive.corners[corner]);
          if (vertices != nullptr) prefetch(vertices + primitive.corners[corner]);
        }
        if (vertices == nullptr) prefetch(&arrays.positions[primitive.corners[0]]);
        if (!arrays.colors.empty()) prefetch(&arrays.colors[primitive.corners[0]]);
      }
    }
  }

  /// To the vector of the batch that starts at `first`.
  HWY_INLINE void moveTo(int first) {
    // On large triangles, one vector after another has the same primitive.
    const std::int32_t sole = isUniform(load(ids_ + first)) ? ids_[first] : 0;
    if (sole == 0 || sole != loaded_) loadPrimitives(first, sole != 0);
    loaded_ = sole;

    const Int pixel = load(pixels_ + first);
    x = columnOf(pixel) + tile_.area.left;
    y = rowOf(pixel) + tile_.area.top;
    const Real2 point(Real(((x - screen_.center.x) << subpixelBits) + subpixels / 2),
                      Real(((y - screen_.center.y) << subpixelBits) + subpixels / 2));
    if (kind_ == Kind::LineSet || kind_ == Kind::PointSet) {
      weights = {fractionAlongSegment(point), 0.0F};
      derivatives = {{0.0F, 0.0F}, {0.0F, 0.0F}};
      return;
    }
    weights = barycentricsAt(point);
    if (needs_.derivatives) {
      derivatives = {barycentricsAt({point.x + subpixels, point.y}) - weights,
                     barycentricsAt({point.x, point.y - subpixels}) - weights};
    }
  }

  /// Not of unit length, and on the side that is seen.
  HWY_INLINE Real3 faceNormal() const { return face_ * seenSide_; }
  /// 1 for a front, and −1 for a back.
  HWY_INLINE Real facing() const { return seenSide_ * handedness_; }

  /// The mean length of the mesh's axes in the world.
  HWY_INLINE Real meshScale() const {
    const Real3 squares =
        rows_[0].rgb * rows_[0].rgb + rows_[1].rgb * rows_[1].rgb + rows_[2].rgb * rows_[2].rgb;
    return (sqrt(squares.x) + sqrt(squares.y) + sqrt(squares.z)) * (geometry_.skinScale / 3);
  }

  Int x, y;                    ///< In the picture.
  Real2 weights;               ///< Of the second and third corner.
  CpDerivatives2 derivatives;  ///< Of `weights`.
  Corners<Real3> positions;
  Corners<Real3> normals;
  Corners<Real4> tangents;
  Corners<Real4> colors;
  Corners<Real2> uvs[2];
  Corners<Real3> localPositions;
  Corners<Real3> localNormals;

 private:
  HWY_INLINE Real3 transformVector(const Real3& vector) const {
    return {dot(rows_[0].rgb, vector), dot(rows_[1].rgb, vector), dot(rows_[2].rgb, vector)};
  }

  HWY_INLINE void loadInstances(const std::int32_t* instances, bool uniform) {
    const std::int32_t sole = uniform || isUniform(load(instances)) ? *instances : -1;
    if (sole >= 0 && sole == loadedInstance_) return;
    loadedInstance_ = sole;
    const Indices each(instances, sole >= 0);
    for (int row = 0; row < 3; ++row)
      rows_[row] = each.quads(tile_.bins->instances.data(), 4 * row);
    if (!needs_.normals) return;

    // Scaled first, or the products would leave a float's range for very large or small shapes.
    const Real3 sums = abs(rows_[0].rgb) + abs(rows_[1].rgb) + abs(rows_[2].rgb);
    scale_ = 1.0F / (sums.x + sums.y + sums.z);
    const Real3 scaled[3] = {rows_[0].rgb * scale_, rows_[1].rgb * scale_, rows_[2].rgb * scale_};
    for (int row = 0; row < 3; ++row) {
      cofactors_[row] = cross(scaled[(row + 1) % 3], scaled[(row + 2) % 3]);
    }
    mirror_ = select(dot(scaled[0], cofactors_[0]) < 0.0F, -1.0F, 1.0F);
    for (Real3& row : cofactors_) row = row * mirror_;
  }

  HWY_INLINE Real3 transformNormal(const Real3& normal) const {
    return safeNormalize(
        {dot(cofactors_[0], normal), dot(cofactors_[1], normal), dot(cofactors_[2], normal)});
  }

  HWY_INLINE Real4 transformTangent(const Real4& tangent) const {
    return {safeNormalize(transformVector(tangent.rgb) * scale_), tangent.a * mirror_};
  }

  HWY_INLINE void loadPrimitives(int first, bool uniform) {
    loadInstances(instances_ + first, uniform);
    const Indices corners[3] = {{corners_[0] + first, uniform},
                                {corners_[1] + first, uniform},
                                {corners_[2] + first, uniform}};
    const Corners<Real3> local = loadVertices(corners);
    if (needs_.local) localPositions = local;
    positions.first = transformVector(local.first) + Real3(rows_[0].a, rows_[1].a, rows_[2].a);
    positions.toSecond = transformVector(local.toSecond);
    positions.toThird = transformVector(local.toThird);
    onScreen_.first = projected(positions.first, 1);
    onScreen_.toSecond = projected(positions.toSecond, 0);
    onScreen_.toThird = projected(positions.toThird, 0);

    const Real3 sizes = abs(positions.toSecond);
    face_ = cross(positions.toSecond * (1.0F / (sizes.x + sizes.y + sizes.z)), positions.toThird);
    const Real away = dot(face_, screen_.perspective ? positions.first : Real3(forward_));
    seenSide_ = select(away > 0.0F, -1.0F, 1.0F);
    loadRareAttributes(corners);
  }

  HWY_INLINE Corners<Real3> loadVertices(const Indices (&corners)[3]) {
    Real4 first[3];
    if (geometry_.vertices.empty()) {
      const Vec3f* table = geometry_.arrays.positions.data();
      for (int corner = 0; corner < 2; ++corner) {
        const Indices& each = corners[corner];
        first[corner].rgb = {each.words(table, 0), each.words(table, 1), each.words(table, 2)};
      }
      return {first[0].rgb, first[1].rgb, first[0].rgb};
    }
    for (int corner = 0; corner < 3; ++corner) {
      first[corner] = corners[corner].quads(geometry_.vertices.data());
    }
    if (needs_.normals || needs_.derivatives) {
      Real4 second[3];
      for (int corner = 0; corner < 3; ++corner) {
        second[corner] = corners[corner].quads(geometry_.vertices.data(), 4);
      }
      uvs[0] = {{first[0].a, second[0].a}, {first[1].a, second[1].a}, {first[2].a, second[2].a}};
      if (needs_.local) localNormals = {second[0].rgb, second[1].rgb, second[2].rgb};
      if (needs_.normals) {
        normals = {transformNormal(second[0].rgb), transformNormal(second[1].rgb),
                   transformNormal(second[2].rgb)};
      }
    }
    return {first[0].rgb, first[1].rgb, first[2].rgb};
  }

  HWY_INLINE void loadRareAttributes(const Indices (&corners)[3]) {
    const VertexArrays& arrays = geometry_.arrays;
    Real4 quads[3];
    if (!arrays.colors.empty()) {
      for (int corner = 0; corner < 3; ++corner) {
        quads[corner] = corners[corner].quads(arrays.colors.data());
      }
      colors = {quads[0], quads[1], quads[2]};
    }
    if (needs_.tangents) {
      for (int corner = 0; corner < 3; ++corner) {
        quads[corner] = transformTangent(corners[corner].quads(arrays.tangents.data()));
      }
      tangents = {quads[0], quads[1], quads[2]};
    }
    if (needs_.uv1) {
      Real2 pairs[3];
      for (int corner = 0; corner < 3; ++corner) {
        const Indices& each = corners[corner];
        pairs[corner] = {0.0F, 0.0F};
        if (arrays.uv1.empty()) continue;
        pairs[corner] = {each.words(arrays.uv1.data(), 0), each.words(arrays.uv1.data(), 1)};
      }
      uvs[1] = {pairs[0], pairs[1], pairs[2]};
    }
  }

  /// To (x · w, y · w, w). `one` is 1 for a point, and 0 for a direction.
  HWY_INLINE Real3 projected(const Real3& vector, float one) const {
    const auto& [toX, toY, toDepth] = screen_.rows;
    return {dot(vector, vec3(toX)) + toX.w * one, dot(vector, vec3(toY)) + toY.w * one,
            screen_.perspective ? dot(vector, vec3(toDepth)) : Real(one)};
  }

  static HWY_INLINE Real2 offsetFrom(const Real2& point, const Real3& projection) {
    return {projection.x - point.x * projection.z, projection.y - point.y * projection.z};
  }

  // In homogeneous coordinates, so that a corner behind the eye needs no clipping (Olano and Greer,
  // "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997).
  HWY_INLINE Real2 barycentricsAt(const Real2& point) const {
    const Real2 first = offsetFrom(point, onScreen_.first);
    const Real2 toSecond = offsetFrom(point, onScreen_.toSecond);
    const Real2 toThird = offsetFrom(point, onScreen_.toThird);
    const Real area = cross(toSecond, toThird);
    const Real inverse = select(abs(area) > 1e-37F, 1.0F / area, 0.0F);
    return {cross(toThird, first) * inverse, cross(first, toSecond) * inverse};
  }

  /// Of the segment's point that is nearest on the screen.
  HWY_INLINE Real fractionAlongSegment(const Real2& point) const {
    const Real3& from = onScreen_.first;
    const Real3& step = onScreen_.toSecond;
    Real2 direction(step.x * from.z - from.x * step.z, step.y * from.z - from.y * step.z);
    direction = direction * (1.0F / (abs(direction.x) + abs(direction.y)));
    return clamp(-dot(direction, offsetFrom(point, from)) / dot(direction, offsetFrom(point, step)),
                 0.0F, 1.0F);
  }

  const Tile& tile_;
  const Screen& screen_;
  const RasterGeometry& geometry_;
  Needs needs_;
  Kind kind_;
  float handedness_;
  vec3 forward_;
  std::int32_t loaded_ = 0;
  std::int32_t loadedInstance_ = -1;

  const std::int32_t* pixels_ = nullptr;
  const std::int32_t* ids_ = nullptr;
  HWY_ALIGN std::int32_t instances_[Fragments::capacity];
  HWY_ALIGN std::int32_t corners_[3][Fragments::capacity];

  Real4 rows_[3];
  Real3 cofactors_[3];
  Real scale_;
  Real mirror_;
  Corners<Real3> onScreen_;
  Real3 face_;
  Real seenSide_;
};

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
