#pragma once

#include <any>
#include <filesystem>
#include <map>
#include <typeindex>
#include <utility>

namespace coppice {

/// Teaches `ContentCache` a type. `coppice/io/content.h` does so for `Model`, `Image` and `Font`.
/// A specialisation has `static R read(const std::filesystem::path&)`, where `R` can be copied. If
/// a plain copy would share too much, it also has `static R handOut(const R& kept)`.
template <class T>
struct ContentLoader {
  static_assert(sizeof(T*) == 0, "include coppice/io/content.h, or specialise ContentLoader");
};

/// Reads each file once, as in `content.load<Model>("ship.glb").root`.
class ContentCache {
 public:
  explicit ContentCache(std::filesystem::path root = {}) : root_(std::move(root)) {}

  /// The folder that names start from. If empty, it is the working directory.
  const std::filesystem::path& root() const { return root_; }
  void setRoot(std::filesystem::path root) { root_ = std::move(root); }

  /// Names of one file, however they are spelt, share one reading. A failure is not remembered.
  template <class T>
  auto load(const std::filesystem::path& name) {
    using Loader = ContentLoader<T>;
    using Result = decltype(Loader::read(name));
    Name key{identify(name), typeid(T)};
    auto found = kept_.find(key);
    if (found == kept_.end())
      found = kept_.emplace(std::move(key), Loader::read(root_ / name)).first;
    const auto& kept = std::any_cast<const Result&>(found->second);
    if constexpr (requires { Loader::handOut(kept); }) {
      return Loader::handOut(kept);
    } else {
      return kept;
    }
  }

  /// The next `load` reads again. What has been handed out lives on.
  void forget(const std::filesystem::path& name);
  void clear() { kept_.clear(); }

 private:
  using Name = std::pair<std::filesystem::path, std::type_index>;

  std::filesystem::path identify(const std::filesystem::path& name) const;

  std::filesystem::path root_;
  std::map<Name, std::any> kept_;
};

}  // namespace coppice
