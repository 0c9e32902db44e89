// What a surface sees of the rest of the picture, from the passes of screen/screen_plan.h.
//
// Takes cpScreen (as the struct ScreenBlock), cpFetchDepth, cpFetchOcclusion, cpSampleScene, and
// cpHasHaze and cpHazedHere, which hazes a light as it would the fragment's.

// Set before shading. The normal is on the side that is seen, and has no map.
Real3 cpSurfaceNormal;

// To the camera's space, with the depth as z.
Real3 cpToCameraSpace(Real3 relative) {
  return Real3(dot(relative, cpScreen.right), dot(relative, cpScreen.up),
               dot(relative, cpScreen.forward));
}

// A point's pixel, and a nearness that is linear across the screen.
Real3 cpOnScreen(Real3 point) {
  Real scale = cpScreen.perspective > 0.0 ? 1.0 / point.z : Real(1.0);
  return Real3((point.x * scale - cpScreen.pixelRay.z) * (1.0 / cpScreen.pixelRay.x),
               (point.y * scale - cpScreen.pixelRay.w) * (1.0 / cpScreen.pixelRay.y),
               cpScreen.perspective > 0.0 ? scale : -point.z);
}

// And the reverse.
Real cpDepthOfNearness(Real nearness) {
  return cpScreen.perspective > 0.0 ? 1.0 / nearness : -nearness;
}

Real cpPixelSizeAt(Real depth) {
  return cpScreen.pixelRay.y * (cpScreen.perspective > 0.0 ? depth : Real(1.0));
}

// With premultiplied alpha, and blurred over about this many pixels.
Real4 cpSceneAround(Real3 pixel, Real blur) {
  Real4 color = cpSampleScene(Real2(pixel.x / cpScreen.size.x, pixel.y / cpScreen.size.y),
                              log2(1.0 + blur));
  // The image has all its fog and haze, and the fragment will get its own share again.
  Real3 light = color.rgb;
  if (cpFog.w > 0.0) {
    Real fog = min(cpFogFactor(cpFogDepth()), 0.999);
    light = (light - cpFogged(Real3(0.0), fog) * color.a) * (1.0 / (1.0 - fog));
  }
  light = light * cpScreen.inverseExposure;
  if (cpHasHaze) {
    Real3 added = cpHazedHere(Real3(0.0));
    light = (light - added * color.a) / max(cpHazedHere(Real3(1.0)) - added, 1.0e-3);
  }
  return Real4(max(light, 0.0), color.a);
}

// The share of the sky that the fragment sees, from those of the four nearest texels that are at
// its own depth.
Real cpScreenOcclusion() {
  Real depth = dot(cpIn.relative, cpScreen.forward);
  CpDerivatives3 steps = cpRelativeDerivatives();
  Real slope = abs(dot(steps.dx, cpScreen.forward)) + abs(dot(steps.dy, cpScreen.forward));
  Real sharpness = 1.0 / (3.0 * slope + 6.0 * cpPixelSizeAt(depth));
  Real2 texel = Real2(Real(cpPixelX >> 1), Real(cpPixelY >> 1));
  Real2 fraction = Real2(Real(cpPixelX & 1), Real(cpPixelY & 1)) * 0.49 + Real2(0.01, 0.01);
  Real2 sum = Real2(1.0e-6, 1.0e-6);
  for (int corner = 0; corner < 4; ++corner) {
    Real2 found = cpFetchOcclusion(texel + Real2(float(corner & 1), float(corner >> 1)));
    Real apart = min(abs(found.y - depth) * sharpness, 1.0e3);
    Real weight = ((corner & 1) != 0 ? fraction.x : 1.0 - fraction.x) *
                  ((corner & 2) != 0 ? fraction.y : 1.0 - fraction.y);
    sum = sum + Real2(found.x, 1.0) * (weight / (1.0 + apart * apart * apart));
  }
  return sum.x / sum.y;
}

// In the scene's image, glass must not show what lies before it.
Mask cpIsBeforeGlass() {
  Real glass = cpFetchDepth(Real2(Real(cpPixelX), Real(cpPixelY)));
  return glass < CP_NO_SURFACE && dot(cpIn.relative, cpScreen.forward) < glass;
}

// A ray on the screen, from the fragment to where it leaves the picture or vanishes.
struct CpScreenRay {
  Real3 start;
  Real3 way;
  Real pixels;
};

CpScreenRay cpScreenRayOf(Real3 direction) {
  Real3 from = cpToCameraSpace(cpIn.relative);
  Real pixelSize = cpPixelSizeAt(from.z);
  from = from + cpToCameraSpace(cpSurfaceNormal) * pixelSize;
  Real3 heading = cpToCameraSpace(direction);
  Real reach = pixelSize * 1.0e6;
  if (cpScreen.perspective > 0.0) reach = min(0.95 * from.z / max(-heading.z, 1.0e-9), reach);
  Real3 start = cpOnScreen(from);
  Real3 way = cpOnScreen(from + heading * reach) - start;
  Real across = select(way.x > 0.0, cpScreen.size.x - start.x, start.x) / max(abs(way.x), 1.0e-9);
  Real up = select(way.y > 0.0, cpScreen.size.y - start.y, start.y) / max(abs(way.y), 1.0e-9);
  way = way * clamp(min(across, up), 0.0, 1.0);
  return CpScreenRay(start, way, max(sqrt(way.x * way.x + way.y * way.y), 1.0));
}

Real cpThicknessAt(Real depth) { return 0.08 * cpScreen.size.y * cpPixelSizeAt(depth); }

// Whether a step from one depth to another ends behind a surface, and did not start well behind it.
Mask cpMeets(Real surface, Real from, Real to) {
  return surface < to && surface + cpThicknessAt(surface) > min(from, to);
}

// The share of the ray at which it goes behind a surface, or 2 if it does not. A surface is taken
// to be thin, so the ray can pass behind what is near. This follows McGuire and Mara, "Efficient
// GPU Screen-Space Ray Tracing", 2014, with steps that grow and then a bisection.
Real cpTraceScreen(CpScreenRay ray, Mask wanted) {
  const int steps = 48;
  Real first = min(2.0 / ray.pixels, 1.0);
  Real before = 0.0;
  Real after = 2.0;
  Real lastDepth = cpDepthOfNearness(ray.start.z);
  Real lastSurface = 0.0;
  for (int index = 1; index <= steps && anyLane(wanted); ++index) {
    float share = float(index) / float(steps);
    Real along = mix(first, 1.0, share * (0.25 + 0.75 * share));
    Real3 point = ray.start + ray.way * along;
    Real depth = cpDepthOfNearness(point.z);
    Real surface = cpFetchDepth(Real2(point.x, point.y));
    Mask hits = wanted && cpMeets(surface, lastDepth, depth);
    // One step may take the ray both behind a surface and past its outline.
    Mask slipped = wanted && lastDepth < lastSurface && lastSurface < depth &&
                   surface > depth + cpThicknessAt(depth);
    if (anyLane(slipped)) {
      Real crossing = (cpDepthOfNearness(lastSurface) - ray.start.z) / ray.way.z;
      Real sooner = select(slipped, min(crossing + 0.25 / ray.pixels, along), along);
      Real3 there = ray.start + ray.way * sooner;
      slipped = slipped && cpMeets(cpFetchDepth(Real2(there.x, there.y)), lastDepth,
                                   cpDepthOfNearness(there.z));
      along = select(slipped, sooner, along);
      hits = hits || slipped;
    }
    after = select(hits, along, after);
    wanted = wanted && !hits;
    before = select(wanted, along, before);
    lastDepth = depth;
    lastSurface = surface;
  }
  for (int index = 0; index < 4 && anyLane(after <= 1.0); ++index) {
    Real along = 0.5 * (before + after);
    Real3 point = ray.start + ray.way * along;
    Mask behind = cpFetchDepth(Real2(point.x, point.y)) < cpDepthOfNearness(point.z);
    after = select(behind && after <= 1.0, along, after);
    before = select(behind, before, along);
  }
  return after;
}

// The light that a surface mirrors from this direction. Where it is smooth, that is what the
// picture shows there, if anything.
Real3 cpReflectedLight(Real3 direction, Real roughness) {
  Real3 sky = cpAmbientRadiance(direction, roughness);
  if (!cpHas(CP_SCREEN_REFLECTIONS)) return sky;
  Real weight = clamp((CP_ROUGHEST_MIRROR - roughness) * 6.0, 0.0, 1.0);
  if (!anyLane(weight > 0.0)) return sky;

  // A ripple may aim the ray into its own surface.
  direction = normalize(direction);
  direction = direction + cpSurfaceNormal * max(0.01 - dot(direction, cpSurfaceNormal), 0.0);
  CpScreenRay ray = cpScreenRayOf(direction);
  Real along = cpTraceScreen(ray, weight > 0.0);
  if (!anyLane(along <= 1.0)) return sky;

  Real3 hit = ray.start + ray.way * min(along, 1.0);
  // What is about to leave the picture fades out, unless the fragment is as near its edge.
  Real top = min(hit.y, cpScreen.size.y - hit.y) * (12.0 / cpScreen.size.y);
  Real side = min(hit.x, cpScreen.size.x - hit.x) / max(0.15 * abs(hit.x - ray.start.x), 1.0e-3);
  // So does a ray that only passed behind something, or the steps would show as stripes.
  Real surface = cpFetchDepth(Real2(hit.x, hit.y));
  Real touches = 1.5 - 1.5 * (cpDepthOfNearness(hit.z) - surface) / cpThicknessAt(surface);
  weight = select(along <= 1.0, weight * clamp(min(min(top, side), touches), 0.0, 1.0), 0.0);
  Real3 found = cpSceneAround(hit, ray.pixels * along * roughness * roughness).rgb;
  return select(weight > 0.0, mix(sky, found, weight), sky);
}

// The light behind glass. The ray leaves it at `exit`, from the fragment, and in `direction`.
Real3 cpTransmittedLight(Real3 exit, Real3 direction, Real roughness) {
  Real3 pixel = cpOnScreen(cpToCameraSpace(cpIn.relative + exit));
  if (cpHas(CP_VOLUME)) {
    // A ray that ends behind something before the glass goes straight, so as not to show that.
    Real3 own = cpToCameraSpace(cpIn.relative);
    Real nearest = cpFetchDepth(Real2(pixel.x, pixel.y));
    for (int corner = 0; corner < 4; ++corner) {  // The image is filtered, so its edges spread.
      Real2 around = Real2((corner & 1) != 0 ? 3.0 : -3.0, (corner & 2) != 0 ? 3.0 : -3.0);
      nearest = min(nearest, cpFetchDepth(Real2(pixel.x, pixel.y) + around));
    }
    pixel = select(nearest < own.z, cpOnScreen(own), pixel);
  }
  Real blur = (exp2(10.0 * roughness) - 1.0) * (max(cpScreen.size.x, cpScreen.size.y) / 1024.0);
  Real4 behind = cpSceneAround(pixel, max(blur, 0.0));
  if (!anyLane(behind.a < 0.999)) return behind.rgb;
  return behind.rgb + cpAmbientRadiance(direction, roughness) * (1.0 - behind.a);
}
