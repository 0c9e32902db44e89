#!/usr/bin/python3
"""Fits the directional albedos in src/render/shading: microfacet.glsl's and sheen.glsl's.

Integrates each lobe numerically, and prints the coefficients in the order of the terms below.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]
U, V = np.meshgrid(*2 * [(np.arange(128) + 0.5) / 128])


def ggx_albedo(roughness: float, nv: float) -> tuple[float, float]:
    """With a Fresnel term of 1, and of Schlick's weight. Samples the visible normals."""
    alpha = roughness ** 2
    view = np.array([np.sqrt(1 - nv ** 2), 0, nv])
    stretched = view * [alpha, alpha, 1]
    stretched /= np.linalg.norm(stretched)
    z = U ** 2 * (1 + stretched[2]) - stretched[2]  # Dense in the tail, where light is lost.
    cap = np.stack([np.cos(np.pi * V), np.sin(np.pi * V), z], -1)
    cap[..., :2] *= np.sqrt(1 - z ** 2)[..., None]
    halfway = (cap + stretched) * [alpha, alpha, 1]
    halfway /= np.linalg.norm(halfway, axis=-1, keepdims=True)
    vh = halfway @ view
    nl = np.maximum(2 * vh * halfway[..., 2] - nv, 0)
    root_v, root_l = (np.sqrt(alpha ** 2 + (1 - alpha ** 2) * x ** 2) for x in (nv, nl))
    unshadowed = 2 * U * nl * (nv + root_v) / (nl * root_v + nv * root_l)
    return unshadowed.mean(), (unshadowed * (1 - vh) ** 5).mean()


def sheen_albedo(roughness: float, nv: float) -> float:
    alpha = roughness ** 2
    a, b, c, d, e = (rough + (smooth - rough) * (1 - alpha) ** 2 for rough, smooth in [
        (21.5473, 25.3245), (3.82987, 3.32435), (0.19823, 0.16801), (-1.9776, -1.27393),
        (-4.32054, -4.85967)])
    nl = U ** 2
    masking = np.ones_like(nl)
    for cosine in (np.full_like(nl, nv), nl):
        x = np.stack([cosine, np.full_like(nl, 0.5), 1 - cosine])
        low, middle, high = a / (1 + b * x ** c) + d * x + e
        masking += np.exp(np.where(cosine < 0.5, low, 2 * middle - high))
    vl = np.sqrt((1 - nl ** 2) * (1 - nv ** 2)) * np.cos(np.pi * V) + nl * nv
    sine2 = np.maximum(1 - (nl + nv) ** 2 / (2 + 2 * vl), 0)
    return float(((2 + 1 / alpha) * sine2 ** (0.5 / alpha) * 2 * U / (4 * nv * masking)).mean())


def fit(name: str, terms: list[Grid], wanted: Grid, tolerance: Grid) -> None:
    """Minimises the greatest error over its tolerance, by Lawson's reweighting."""
    matrix, target = np.stack(terms, 1) / tolerance[:, None], wanted / tolerance
    weights = np.ones_like(target)
    for _ in range(300):
        roots = np.sqrt(weights / weights.mean())
        found = np.linalg.lstsq(matrix * roots[:, None], target * roots, rcond=None)[0]
        errors = abs(matrix @ found - target)
        weights *= (errors + 1e-9) / errors.max()
    print(name, *(f"{each:.5g}" for each in found), f"({errors.max():.2f} of the tolerance)")


def main() -> None:
    steps = np.linspace(0, 1, 40)
    r, nv = (each.ravel() for each in np.meshgrid(0.02 + 0.98 * steps, (0.1 + 0.9 * steps) ** 2))
    total, bias = np.array([ggx_albedo(*point) for point in zip(r, nv)]).T
    alpha = r * r
    t = alpha / (alpha + 0.5 * nv)
    terms = [alpha ** 2, t, (t * nv * alpha) ** 2, t ** 3, t ** 3 * nv, t ** 3 * nv * alpha]
    fit("lost", [t * t * (1 - t) * term for term in terms], 1 / total - 1, 0.01 / total)
    grazing = (bias / total) ** 0.2
    fit("grazing", [r ** 3, t, t * r, t * nv, (t * nv) ** 2], grazing - (1 - nv),
        ((1.02 * bias + 0.0015) / total) ** 0.2 - grazing)

    r = 0.07 + 0.93 * (r - 0.02) / 0.98
    sheen = np.array([sheen_albedo(*point) for point in zip(r, nv)])
    r, nv, sheen = (each[(sheen > 1e-4) & (sheen < 1.05)] for each in (r, nv, sheen))
    fit("sheen", [r ** -2, nv ** 3 / r ** 2, 1 / r, nv / r, nv ** 1.5 / r, nv ** 0.5, r, r ** 2,
                  r ** 3], np.log2(sheen), np.minimum(0.01 / sheen, 1) / np.log(2))


if __name__ == "__main__":
    main()
