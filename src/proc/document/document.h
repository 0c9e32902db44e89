#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "proc/document/element.h"

namespace coppice::detail::graphfile {

/// The newest version of the format.
inline constexpr int formatVersion = 1;

struct Document {
  /// Holds the `<graph>`, and the comments around it.
  std::unique_ptr<Element> top = makeTag("");
  bool hasDeclaration = false;
  bool windowsLineEnds = false;
  /// The first line on which each was replaced, or 0.
  std::size_t curlyQuoteLine = 0;
  std::size_t hardSpaceLine = 0;

  Element& graph() const { return *top->child("graph"); }
};

/// A document with an empty graph.
Document newDocument();

/// Reads the bytes of `file`. Throws unless they are XML with one `<graph>` of a known version.
Document readDocument(std::string_view bytes, const std::string& file);

/// As UTF-8. What it gives reads back as a document that gives the same bytes.
std::string writeDocument(const Document& document);
std::string writeElement(const Element& element);

/// The `version` of a graph or a node, which is 1 by default. Nothing if it is no version number.
std::optional<int> versionOf(const Element& element);

}  // namespace coppice::detail::graphfile
