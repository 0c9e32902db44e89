#pragma once

#include <array>
#include <memory>

#include "coppice/geometry/material_data.h"
#include "coppice/scene/texture.h"

namespace coppice {

/// What all materials have. A setter throws if a number is not finite.
class Material : public Object {
 public:
  /// PBR uses every slot; Phong the base colour, normal and emissive ones; unlit the base colour.
  std::shared_ptr<Texture> texture(TextureSlot slot) const;
  void setTexture(TextureSlot slot, std::shared_ptr<Texture> texture);
  /// The slots from this one on are all empty.
  std::size_t slotsInUse() const { return rareTextures_ ? textureSlotCount : coreTextureSlotCount; }

  AlphaMode alphaMode() const { return alphaMode_; }
  void setAlphaMode(AlphaMode mode) { assign(alphaMode_, mode); }

  float alphaCutoff() const { return alphaCutoff_; }
  void setAlphaCutoff(float cutoff);

  Sidedness sidedness() const { return sidedness_; }
  void setSidedness(Sidedness sidedness) { assign(sidedness_, sidedness); }

 protected:
  /// Gives `copy` this class's state, and returns it.
  std::shared_ptr<Object> withSurfaceCopied(std::shared_ptr<Material> copy, CloneMap& map) const;

 private:
  friend class PbrMaterial;
  friend class PhongMaterial;
  friend class ShaderMaterial;
  friend class UnlitMaterial;

  Material() : Object(detail::Kind::Material) {}

  using RareTextures = std::array<detail::Held<Texture>, textureSlotCount - coreTextureSlotCount>;

  std::array<detail::Held<Texture>, coreTextureSlotCount> textures_;
  std::unique_ptr<RareTextures> rareTextures_;
  AlphaMode alphaMode_ = AlphaMode::Opaque;
  float alphaCutoff_ = defaultAlphaCutoff;
  Sidedness sidedness_ = Sidedness::FromMesh;
};

/// glTF's metallic-roughness material.
class PbrMaterial : public Material {
 public:
  explicit PbrMaterial(const PbrFactors& factors = {}) { setFactors(factors); }
  /// An opaque surface that is not a metal.
  explicit PbrMaterial(const Color& color, float roughness = dielectricRoughness)
      : PbrMaterial(dielectricPbrFactors({color, 1}, roughness)) {}

  const PbrFactors& factors() const { return factors_; }
  void setFactors(const PbrFactors& factors);

  void setBaseColor(const Rgba& color);
  void setMetallic(float metallic);
  void setRoughness(float roughness);
  void setEmissive(const Color& color);

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  PbrFactors factors_;
};

/// A Blinn-Phong material. A transparency above 0 blends it, whatever its alpha mode.
class PhongMaterial : public Material {
 public:
  explicit PhongMaterial(const PhongFactors& factors = {}) { setFactors(factors); }
  explicit PhongMaterial(const Color& diffuse) : PhongMaterial(PhongFactors{.diffuse = diffuse}) {}

  const PhongFactors& factors() const { return factors_; }
  void setFactors(const PhongFactors& factors);

  void setDiffuse(const Color& color);
  void setSpecular(const Color& color);
  void setEmissive(const Color& color);
  void setTransparency(float transparency);

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  PhongFactors factors_;
};

/// Shows colour × texture × vertex colour, whatever the lights.
class UnlitMaterial : public Material {
 public:
  explicit UnlitMaterial(const Rgba& color = Rgba(1)) { setColor(color); }
  explicit UnlitMaterial(const Color& color) : UnlitMaterial(Rgba(color, 1)) {}

  const Rgba& color() const { return color_; }
  void setColor(const Rgba& color);

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  Rgba color_{1};
};

}  // namespace coppice
