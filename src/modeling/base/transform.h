#pragma once

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// Moves everything by `T · R · S`. After a mirror, faces still look outwards. An instance that
/// would be sheared gets an item of its own, which holds it as it was. A translation beyond a
/// kilometre goes to the origin, so that it costs no precision. Throws if a position is no longer
/// finite.
Geometry transform(Geometry geometry, Trs trs);

/// By any affine matrix, for positions as they are stored.
Surface transform(Surface surface, const Mat4& matrix);
LightData transform(LightData light, const Mat4& matrix);
SceneSetting transform(SceneSetting setting, const Mat4& matrix);

/// What turns normals as `linear` turns a surface, up to their length.
Mat3 normalMatrix(const Mat3& linear);

/// The surface with the corners of each face in reverse order, but for the first. It leaves the
/// attribute `normal` as it is.
Surface reverseWinding(Surface surface);

}  // namespace coppice::modeling
