// Ambient occlusion from the picture's depths, at half its size (Jimenez et al., "Practical
// Real-Time Strategies for Accurate Indirect Occlusion", 2016). Each pixel finds the horizons of
// two slices. Its neighbours take other slices, and a blur of the pattern's size joins all 32.
//
// Takes cpScreen (as the struct ScreenBlock) and cpFetchFirst. Points are in the camera's space,
// with the depth as z.

Real3 cpPointAt(Real2 place) {
  Real2 pixel = Real2(floor(place.x) + 0.5, floor(place.y) + 0.5);
  Mask inside =
      min(pixel.x, pixel.y) > 0.0 && pixel.x < cpScreen.size.x && pixel.y < cpScreen.size.y;
  Real depth = select(inside, cpFetchFirst(pixel).x, CP_NO_SURFACE);
  Real scale = cpScreen.perspective > 0.0 ? depth : Real(1.0);
  return Real3((pixel.x * cpScreen.pixelRay.x + cpScreen.pixelRay.z) * scale,
               (pixel.y * cpScreen.pixelRay.y + cpScreen.pixelRay.w) * scale, depth);
}

// Towards the neighbour that is more likely on the same surface.
Real3 cpTangentAt(Real3 point, Real2 pixel, Real2 offset) {
  Real3 ahead = cpPointAt(pixel + offset) - point;
  Real3 behind = point - cpPointAt(pixel - offset);
  return normalize(select(abs(ahead.z) < abs(behind.z), ahead, behind));
}

struct CpOccluded {
  Real2 pixel;
  Real3 point;
  Real3 normal;
  Real3 toCamera;
  Real pixels;  // The radius, on the screen.
  Real inverseRadius;
};

// The cosine from the view to the horizon in one direction. `open` is that of the tangent plane.
Real cpHorizon(CpOccluded here, Real2 direction, Real open) {
  const int steps = 6;
  Real highest = open;
  Real jitter = cpSecondRank();
  for (int index = 0; index < steps; ++index) {
    Real along = (jitter + float(index)) * (1.0 / float(steps));
    Real3 offset = cpPointAt(here.pixel + direction * (1.3 + along * along * here.pixels));
    offset = offset - here.point;
    Real distance = length(offset);
    offset = offset * (1.0 / distance);
    // A tap is a pixel's centre, and so off the slice. On a plane it must still count for nothing.
    Real weight = clamp(dot(offset, here.normal) * 12.0 - 0.4, 0.0, 1.0) *
                  clamp(3.0 - distance * here.inverseRadius * 2.0, 0.0, 1.0);
    highest = max(mix(open, dot(offset, here.toCamera), weight), highest);
  }
  return highest;
}

// The cosine-weighted arc from the view to a horizon, on the side where the normal's sine is given.
Real cpVisibleArc(Real cosine, Real normalCosine, Real normalSine) {
  Real sine = sqrt(max(1.0 - cosine * cosine, 0.0));
  return 0.5 * (sine * sine * normalCosine + (atan(sine, cosine) - sine * cosine) * normalSine);
}

// The light that one slice lets in, and what it would with nothing near.
Real2 cpSliceLight(CpOccluded here, Real2 direction) {
  Real3 across = Real3(direction.x, direction.y, 0.0);
  across = normalize(across - here.toCamera * dot(across, here.toCamera));
  Real2 normal = Real2(dot(here.normal, across), max(dot(here.normal, here.toCamera), 1.0e-3));
  Real sine = normal.x * inversesqrt(dot(normal, normal));
  Real lit = cpVisibleArc(cpHorizon(here, direction, -sine), normal.y, normal.x) +
             cpVisibleArc(cpHorizon(here, direction * -1.0, sine), normal.y, -normal.x);
  return Real2(lit, normal.y + atan(normal.x, normal.y) * normal.x);
}

// The share of the sky that is seen, and the depth.
Real2 cpOcclusion() {
  Real2 pixel = Real2(Real(cpPixelX) * 2.0 + 0.5, Real(cpPixelY) * 2.0 + 0.5);
  Real3 point = cpPointAt(pixel);
  if (!anyLane(point.z < CP_NO_SURFACE)) return Real2(1.0, point.z);

  Real pixelSize = cpScreen.pixelRay.y * (cpScreen.perspective > 0.0 ? point.z : Real(1.0));
  Real pixels = cpScreen.size.y / 12.0;
  if (cpScreen.occlusionRadius > 0.0) {
    pixels = min(cpScreen.occlusionRadius / pixelSize, cpScreen.size.y * 0.4);
  }
  Real3 normal = normalize(
      cross(cpTangentAt(point, pixel, Real2(0.0, 1.0)), cpTangentAt(point, pixel, Real2(1.0, 0.0))));
  Real3 toCamera = cpScreen.perspective > 0.0 ? normalize(-point) : Real3(0.0, 0.0, -1.0);
  CpOccluded here = CpOccluded(pixel, point, normal, toCamera, pixels, 1.0 / (pixels * pixelSize));

  Real2 direction = cpQuarterTurn((cpBayerRank() + 0.5) * (1.0 / 16.0));
  Real2 light = cpSliceLight(here, direction) + cpSliceLight(here, Real2(-direction.y, direction.x));
  Real share = light.x / light.y;
  return Real2(select(point.z < CP_NO_SURFACE && share < 1.0, max(share, 0.0), 1.0), point.z);
}

// The mean over one period of the pattern along an axis, of the texels that are on the same surface.
Real2 cpBlurredAlong(Real2 axis) {
  Real2 texel = Real2(Real(cpPixelX), Real(cpPixelY));
  Real2 own = cpFetchFirst(texel);
  Real2 before = cpFetchFirst(texel - axis);
  Real2 after = cpFetchFirst(texel + axis);
  Real pixelSize = cpScreen.pixelRay.y * (cpScreen.perspective > 0.0 ? own.y : Real(1.0));
  Real tolerance = 8.0 * pixelSize + 4.0 * min(abs(before.y - own.y), abs(after.y - own.y));
  Real sharpness = 1.0 / max(tolerance, 1.0e-18);
  Real2 sum = Real2(own.x, 1.0);
  for (int index = 0; index < 4; ++index) {
    Real2 other = index == 0 ? before : after;
    if (index >= 2) other = cpFetchFirst(texel + axis * (index == 2 ? -2.0 : 2.0));
    Real weight = clamp(2.0 - abs(other.y - own.y) * sharpness, 0.0, 1.0) * (index < 2 ? 1.0 : 0.5);
    sum = sum + Real2(other.x, 1.0) * weight;
  }
  return Real2(sum.x / sum.y, own.y);
}

Real2 cpBlurredAcross() { return cpBlurredAlong(Real2(1.0, 0.0)); }
Real2 cpBlurredUp() { return cpBlurredAlong(Real2(0.0, 1.0)); }
