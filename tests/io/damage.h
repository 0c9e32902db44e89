#pragma once

#include <string>
#include <string_view>

#include "io/loading.h"

namespace coppice::test {

/// The text with its first `from` changed. Throws, which fails the test, if there is none.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// Loads every start of a file, and returns how many gave a scene. Each other must name the file.
inline std::size_t truncationsThatLoad(std::string_view file, const char* name) {
  std::size_t loaded = 0;
  for (std::size_t size = 0; size < file.size(); ++size) {
    try {
      loadText(std::string(file.substr(0, size)), name);
      ++loaded;
    } catch (const Error& error) {
      EXPECT_EQ(error.location().file, name) << size << " bytes: " << error.what();
    }
  }
  return loaded;
}

inline Box tightBounds(const Model& model) { return localBounds(*model.root, Fit::Vertices); }

}  // namespace coppice::test
