#include <algorithm>

#include "proc/document/document.h"

namespace coppice::detail::graphfile {
namespace {

bool isSpacing(const Element& piece) { return piece.kind == Element::Kind::Text; }

/// A wire reads, sorts and diffs best on one line.
bool fitsOneLine(const Element& element) {
  return element.is("connection") && std::ranges::all_of(element.children, [](const auto& piece) {
           return isSpacing(*piece) ||
                  (piece->kind == Element::Kind::Tag && piece->children.empty());
         });
}

class TreeWriter {
 public:
  std::string text;

  /// Each child on a line of its own. Gives whether there were any.
  bool writeLines(const Element& parent, int depth) {
    bool any = false;
    for (const auto& piece : parent.children) {
      if (isSpacing(*piece)) continue;
      if (piece->gap == Element::Gap::SameLine && !text.empty()) {
        text += ' ';
      } else if (!text.empty()) {
        if (piece->gap == Element::Gap::BlankLine && any) text += '\n';
        startLine(depth);
      }
      write(*piece, depth, false);
      any = true;
    }
    return any;
  }

  void write(const Element& piece, int depth, bool keepsSpace) {
    switch (piece.kind) {
      case Element::Kind::Tag:
        writeTag(piece, depth, keepsSpace || piece.hasWords());
        break;
      case Element::Kind::Text:
        writeEscaped(piece.text, false);
        break;
      case Element::Kind::Cdata:
        text += "<![CDATA[" + piece.text + "]]>";
        break;
      case Element::Kind::Comment:
        text += "<!--" + piece.text + "-->";
        break;
      case Element::Kind::Instruction:
        text += "<?" + piece.text + "?>";
        break;
      case Element::Kind::Doctype:
        text += "<!DOCTYPE " + piece.text + ">";
        break;
    }
  }

 private:
  void startLine(int depth) {
    text += '\n';
    text.append(2 * static_cast<std::size_t>(depth), ' ');
  }

  void writeTag(const Element& element, int depth, bool keepsSpace) {
    text.append("<").append(element.text);
    for (const XmlAttribute& attribute : element.attributes) {
      text.append(" ").append(attribute.name).append("=\"");
      writeEscaped(attribute.value, true);
      text += '"';
    }
    text += '>';
    const std::size_t opened = text.size();
    if (keepsSpace || fitsOneLine(element)) {
      for (const auto& piece : element.children) {
        if (keepsSpace || !isSpacing(*piece)) write(*piece, depth, keepsSpace);
      }
    } else if (writeLines(element, depth + 1)) {
      startLine(depth);
    }
    if (text.size() == opened) {
      text.back() = '/';
      text += '>';
    } else {
      text.append("</").append(element.text).append(">");
    }
  }

  void writeEscaped(std::string_view value, bool inAttribute) {
    for (const char letter : value) {
      if (letter == '&') {
        text += "&amp;";
      } else if (letter == '<') {
        text += "&lt;";
      } else if (letter == '>' && !inAttribute) {
        text += "&gt;";
      } else if (letter == '"' && inAttribute) {
        text += "&quot;";
      } else if (letter == '\r' || (inAttribute && (letter == '\n' || letter == '\t'))) {
        text.append("&#").append(std::to_string(int{letter})).append(";");
      } else {
        text += letter;
      }
    }
  }
};

}  // namespace

std::string writeDocument(const Document& document) {
  TreeWriter writer;
  if (document.hasDeclaration) writer.text = R"(<?xml version="1.0" encoding="UTF-8"?>)";
  writer.writeLines(*document.top, 0);
  writer.text += '\n';
  if (!document.windowsLineEnds) return std::move(writer.text);
  std::string text;
  for (const char letter : writer.text) {
    if (letter == '\n') text += '\r';
    text += letter;
  }
  return text;
}

std::string writeElement(const Element& element) {
  TreeWriter writer;
  writer.write(element, 0, false);
  return std::move(writer.text);
}

}  // namespace coppice::detail::graphfile
