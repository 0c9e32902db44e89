// What the physical sky has beyond its colour: cumulus clouds, and the sun.
//
// A ray is marched through a layer whose density is a map of smooth noise, less a term that grows
// with height: that gives flat bases and round tops. The billows are cellular noise (Worley, "A
// Cellular Texture Basis Function", 1996). Clouds are only ever seen from one point, so a ray finds
// its billows once, from its direction, and not at each step.
//
// Takes cpDaylight (as the struct DaylightBlock), cpClearSky and roundToInt.

Real cpEase(Real fraction) {
  Real t = clamp(fraction, 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}

Int cpCellKey(Real2 cell, int layer) {
  return roundToInt(cell.x) * 374761393 + roundToInt(cell.y) * 668265263 +
         Int(int(cpDaylight.cloudSeed) * 8 + layer) * 1597334677;
}

Int cpCellHash(Int key, int x, int y) {
  Int bits = key + (x * 374761393 + y * 668265263);
  return (bits ^ (bits >> 15)) * 1274126177;
}

Real cpHashShare(Int hash, int shift) { return Real((hash >> shift) & 1023) * (1.0 / 1023.0); }

// The value, from 0 to 1, and its gradient.
Real3 cpValueNoise(Real2 place, int layer) {
  Real2 cell = Real2(floor(place.x), floor(place.y));
  Real2 f = place - cell;
  Int key = cpCellKey(cell, layer);
  Real corner = cpHashShare(cpCellHash(key, 0, 0), 22);
  Real alongX = cpHashShare(cpCellHash(key, 1, 0), 22) - corner;
  Real alongY = cpHashShare(cpCellHash(key, 0, 1), 22) - corner;
  Real twist = cpHashShare(cpCellHash(key, 1, 1), 22) - corner - alongX - alongY;
  Real u = cpEase(f.x);
  Real v = cpEase(f.y);
  return Real3(corner + alongX * u + (alongY + twist * u) * v,
               (alongX + twist * v) * (6.0 * f.x * (1.0 - f.x)),
               (alongY + twist * u) * (6.0 * f.y * (1.0 - f.y)));
}

// Round lumps: how far the nearest one bulges here, and the way out from its middle. That way is
// blended between neighbours, which softens the creases.
Real3 cpPuffLayer(Real2 place, int layer) {
  Real2 cell = Real2(floor(place.x), floor(place.y));
  Real2 f = place - cell;
  Int key = cpCellKey(cell, layer);
  Real nearest = 1.0;
  Real weights = 0.002;
  Real2 outward = Real2(0.0, 0.0);
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      Int hash = cpCellHash(key, x, y);
      Real2 offset = f - Real2(cpHashShare(hash, 22) + float(x), cpHashShare(hash, 12) + float(y));
      Real squared = dot(offset, offset);
      nearest = min(nearest, squared);
      Real weight = max(1.0 - squared, 0.0);
      weight = weight * weight;
      weight = weight * weight;
      weight = weight * weight;
      weights = weights + weight;
      outward = outward + offset * weight;
    }
  }
  return Real3(0.22 - nearest, outward.x / weights, outward.y / weights);
}

// It keeps lumps round, and halves their size towards the horizon.
Real2 cpStereographic(Real3 direction) {
  return Real2(direction.x, direction.z) * (1.0 / (1.0 + direction.y));
}

// How far the billows bulge, and how far they face the light.
Real2 cpPuffs(Real3 direction) {
  Real2 place = cpStereographic(direction);
  Real3 toLight = Real3(cpDaylight.toSun + vec3(0.0, 0.4, 0.0));
  Real2 toward = (cpStereographic(normalize(direction + toLight * 0.01)) - place) * 100.0;
  Real bulge = 0.0;
  Real facing = 0.0;
  float scale = 17.0;
  float size = 1.0;
  float slope = 1.0;
  for (int layer = 0; layer < 4; ++layer) {
    Real3 puff = cpPuffLayer(place * scale, layer);
    bulge = bulge + puff.x * size;
    facing = facing + dot(Real2(puff.y, puff.z), toward) * slope;
    scale *= 2.4;
    size *= 0.48;
    slope *= 0.55;
  }
  return Real2(bulge, facing);
}

// A ray through the layer of clouds, and what is the same all along it.
struct CpCloudRay {
  Real2 base;     // Where it enters the layer.
  Real offset;    // Added to the density.
  Real bulge;     // Of the billows.
  Real fineness;  // The share of the fine noise, which the long steps of a low ray would miss.
};

// One point of a ray through the layer of clouds.
struct CpCloudPoint {
  Real density;  // Above 0 inside a cloud.
  Real slope;    // Of the density, for each layer's depth that the ray rises.
  Real light;    // How much of the sun's light a cloud's side gets here.
};

// `height` runs from 0 to 1 through the layer.
CpCloudPoint cpCloudAt(CpCloudRay ray, float height) {
  const float depth = 0.45;
  Real2 place = ray.base * (1.0 + depth * height);
  Real3 broad = cpValueNoise(place, 4) * 0.72;
  Real2 turned = Real2(2.0 * place.x + 1.5 * place.y, 2.0 * place.y - 1.5 * place.x);
  Real3 fine = (cpValueNoise(turned, 5) - Real3(0.5, 0.0, 0.0)) * ray.fineness;
  Real2 inward =
      Real2(broad.y + 2.0 * fine.y - 1.5 * fine.z, broad.z + 1.5 * fine.y + 2.0 * fine.z);
  CpCloudPoint point;
  point.density = broad.x + fine.x + ray.offset + ray.bulge * (0.08 + 0.32 * height) -
                  height * (0.1 + 0.5 * height);
  point.slope = depth * dot(inward, ray.base) + 0.32 * ray.bulge - (0.1 + height);
  Real3 outward = normalize(Real3(-inward.x, 0.4 + 0.8 * height, -inward.y));
  point.light = 0.45 + 0.3 * dot(outward, Real3(cpDaylight.toSun)) + 0.7 * height;
  return point;
}

// The greatest density over a step. If it peaks within, a parabola finds it, or the steps would
// show as slices.
Real cpPeakDensity(CpCloudPoint from, CpCloudPoint to, float stride) {
  Real rising = max(from.slope, 0.0);
  Real falling = max(-to.slope, 0.0);
  Real scale = 0.5 * stride / (rising + falling + 1.0e-6);
  return max(to.density, min(from.density + rising * rising * scale,
                             to.density + falling * falling * scale));
}

// Gives how much of the ray the clouds hide, how brightly they are lit, and how thick they are.
Real3 cpMarchClouds(CpCloudRay ray) {
  const int steps = 18;
  const float stride = 1.0 / float(steps);
  const float edge = 0.045;
  CpCloudPoint last = cpCloudAt(ray, 0.0);
  Real thickest = max(last.density, 0.0);
  Real cover = cpEase(thickest * (1.0 / edge));
  // A base is darker where more cloud lies over it, but a low sun shines under it.
  float underside = 0.27 - 0.12 * cpDaylight.toSun.y;
  Real light = cover * mix(underside, last.light + 0.1, exp2(-10.0 * thickest));
  for (int index = 1; index <= steps && anyLane(thickest < 0.2); ++index) {
    CpCloudPoint next = cpCloudAt(ray, float(index) * stride);
    Real peak = cpPeakDensity(last, next, stride);
    Real entry = clamp((0.5 * edge - last.density) / max(peak - last.density, 1.0e-6), 0.0, 1.0);
    thickest = max(thickest, peak);
    Real hidden = cpEase(thickest * (1.0 / edge));
    light = light + (hidden - cover) * mix(last.light, next.light, entry);
    cover = hidden;
    last = next;
  }
  return Real3(cover, light / max(cover, 1.0e-4), min(thickest * 5.0, 1.0));
}

// Puts the clouds in front of what lies `behind` them. They fade into the `clear` sky.
Real3 cpWithClouds(Real3 behind, Real3 clear, Real3 direction) {
  if (cpDaylight.cloudCover <= 0.0 || !anyLane(direction.y > 0.0)) return behind;
  direction = Real3(direction.x, max(direction.y, 0.0), direction.z);
  Real reach = 1.0 / (direction.y + 0.09);  // The layer curves down with the Earth.
  Real2 puffs = cpPuffs(direction);
  CpCloudRay ray;
  ray.bulge = puffs.x;
  ray.fineness = 0.28 * cpEase(1.6 - 0.19 * reach);
  ray.base = Real2(direction.x, direction.z) * (1.5 * reach);
  Real fromSun = 1.0 - dot(direction, Real3(cpDaylight.toSun));
  // The sky is more open overhead, and around the sun, whose light no cloud shades.
  Real clearing = 0.2 * direction.y + 0.45 * exp2(-70.0 * fromSun);
  float cover = cpDaylight.cloudCover;
  ray.offset = 0.62 * cover - 0.7 + 0.14 * cpValueNoise(ray.base * 0.3, 6).x -
               clearing * (1.0 - cover * cover);
  Real3 found = cpMarchClouds(ray);
  Real light = cpEase(found.y + puffs.y * clamp(0.9 * found.y - 0.17, 0.015, 0.45));
  // Thin cloud scatters sunlight onwards, which gives it a silver lining.
  Real toward = exp2(-7.0 * fromSun);
  Real thin = 1.0 - found.z;
  light = light + toward * (0.06 + 0.9 * thin * thin);
  Real3 color = Real3(cpDaylight.cloudShade) + Real3(cpDaylight.cloudLight) * light;
  color = mix(clear, color, 0.92 * cpEase(direction.y * 30.0) * exp2(-0.011 * reach * reach));
  return mix(behind, color, found.x * cpEase(direction.y * 100.0));
}

// Over twice the real one's width, as it seems to the eye.
Real3 cpSunDisc(Real3 direction, Real pixelAngle) {
  const float radius = 0.012;
  Real angle = length(direction - Real3(cpDaylight.toSun));
  Real disc = cpEase((radius - angle) / (pixelAngle + 0.001) + 0.5);
  Real glow = 1.5 * exp2(-70.0 * angle) + 0.15 * exp2(-12.0 * angle);
  return Real3(cpDaylight.sunColor) * ((30.0 * disc + glow) * cpEase(direction.y * 100.0));
}

Real3 cpSkyRadiance(Real3 direction, Real pixelAngle) {
  Real3 clear = cpClearSky(direction);
  return cpWithClouds(clear + cpSunDisc(direction, pixelAngle), clear, direction);
}
