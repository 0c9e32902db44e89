#include "coppice/scene/content_cache.h"

#include <system_error>

namespace coppice {

std::filesystem::path ContentCache::identify(const std::filesystem::path& name) const {
  std::error_code failure;
  const std::filesystem::path file = std::filesystem::absolute(root_ / name, failure);
  std::filesystem::path canonical = std::filesystem::weakly_canonical(file, failure);
  // What cannot be resolved cannot be read either, and the loader will say why.
  return failure ? file : canonical;
}

void ContentCache::forget(const std::filesystem::path& name) {
  std::erase_if(kept_,
                [file = identify(name)](const auto& kept) { return kept.first.first == file; });
}

}  // namespace coppice
