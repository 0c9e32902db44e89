#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <pugixml.hpp>

#include "io/loading/source.h"

namespace coppice::detail {

/// The name of the first element, or nothing if the bytes do not start as XML does.
std::string firstXmlElement(std::span<const std::uint8_t> bytes);

/// A parsed XML file in any common encoding, whose problems are reported by line.
class XmlFile {
 public:
  /// Fails unless the file is well formed, with a root element of that name. The root's closing tag
  /// may be missing, with a warning, if the root has a child called `signOfWholeData`.
  XmlFile(Source& source, std::string_view rootName, const char* signOfWholeData);
  XmlFile(const XmlFile&) = delete;
  XmlFile& operator=(const XmlFile&) = delete;

  Source& source() const { return *source_; }
  pugi::xml_node root() const { return madeRoot_ ? madeRoot_ : document_.document_element(); }
  /// As it was written, in UTF-8.
  std::string_view text() const { return text_; }

  /// Such as `line 12`, or `line 12 of parts/arm.xacro` for what an included file holds. It costs
  /// a pass over the file.
  std::string place(pugi::xml_node element) const { return placeOfAttribute(element, {}); }
  std::string placeOfAttribute(pugi::xml_node element, pugi::xml_attribute attribute) const;
  [[noreturn]] void fail(pugi::xml_node element, std::string cause) const;
  void warn(pugi::xml_node element, std::string cause) const;

  /// The numbers in some text of `element`. They may be spelt in any usual way, have commas between
  /// them, and need not be finite.
  std::vector<double> numbers(pugi::xml_node element, std::string_view text) const;
  /// Those in the element's own text, which comments may interrupt.
  std::vector<double> numbers(pugi::xml_node element) const;
  /// Exactly so many finite ones. `what` starts the message.
  std::vector<double> finiteNumbers(pugi::xml_node element, std::string_view text,
                                    std::size_t count, std::string_view what) const;

  /// Reads another file through the source, and gives its root. Its elements last as long as this
  /// object, which can tell their places.
  pugi::xml_node include(const std::filesystem::path& file);
  /// Adds an empty element that has the place of `original`. Without a parent, it is in no tree
  /// that `root` leads to.
  pugi::xml_node makeElement(pugi::xml_node parent, const char* name, pugi::xml_node original);
  /// `element` comes from `makeElement`.
  void setRoot(pugi::xml_node element) { madeRoot_ = element; }

 private:
  struct Included {
    std::string name;
    std::string text;
    pugi::xml_document document;
  };

  pugi::xml_parse_result parse(std::string_view text);
  pugi::xml_node originalOf(pugi::xml_node element) const;

  Source* source_;
  std::string storage_;
  std::string_view text_;
  pugi::xml_document document_;
  std::string unclosedRemark_;
  std::deque<Included> included_;
  pugi::xml_document made_;
  pugi::xml_node madeRoot_;
  std::unordered_map<const pugi::xml_node_struct*, pugi::xml_node> originals_;
};

/// Takes the first word off `text`. It is empty at the end.
std::string_view takeXmlWord(std::string_view& text);

/// An attribute's value without the spaces around it. Empty if it is missing.
std::string_view xmlAttribute(pugi::xml_node element, const char* name);

inline bool isElement(pugi::xml_node node, std::string_view name) { return node.name() == name; }

}  // namespace coppice::detail
