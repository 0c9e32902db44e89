#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "coppice/io/load.h"

namespace coppice::test {

using Bytes = std::vector<std::uint8_t>;

template <class T>
Bytes bytesOf(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

std::string base64(const Bytes& bytes);

/// Makes glTF files. At first one node places one mesh, whose one primitive is the triangle
/// (0, 0, 0), (1, 0, 0), (0, 1, 0), in accessor 0 and buffer view 0.
class GltfFile {
 public:
  GltfFile();
  ~GltfFile();

  /// `pointer` is a JSON pointer, in which a leading `@` stands for the first primitive.
  GltfFile& set(std::string_view pointer, std::string_view json);
  GltfFile& set(std::string_view pointer, int number) {
    return set(pointer, std::to_string(number));
  }
  GltfFile& remove(std::string_view pointer);

  /// These return the new index. `T` decides the component type.
  int addView(const Bytes& bytes);
  template <class T>
  int addAccessor(std::string_view type, const std::vector<T>& components,
                  bool normalized = false) {
    constexpr int integerCode = 5120 + (sizeof(T) / 2 * 2) + (std::is_unsigned_v<T> ? 1 : 0);
    return addAccessor(addView(bytesOf(components)), std::is_integral_v<T> ? integerCode : 5126,
                       type, components.size(), normalized);
  }

  /// Gives the first primitive a material whose base colour is this image.
  GltfFile& setImage(std::string_view imageJson);

  const Bytes& buffer() const { return buffer_; }
  /// With the buffer in a data URI, unless it has been given a URI.
  std::string gltf(int indent = -1) const;
  Bytes glb() const;

  /// Loads the GLB, as `test.glb`.
  Model load(const LoadOptions& options = {}) const;

 private:
  int addAccessor(int view, int componentType, std::string_view type, std::size_t components,
                  bool normalized);

  std::unique_ptr<nlohmann::json> json_;
  Bytes buffer_;
};

}  // namespace coppice::test
