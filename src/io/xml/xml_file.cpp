#include "io/xml/xml_file.h"

#include <algorithm>
#include <cmath>
#include <new>
#include <optional>

#include <fmt/core.h>

#include "core/text/numbers.h"
#include "core/text/scan_number.h"
#include "core/text/text.h"
#include "io/text/spelled_number.h"

namespace coppice::detail {
namespace {

bool isXmlSpace(char letter) {
  return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

/// Adds the numbers of a word with commas or no-break spaces in it, and returns whether it could.
bool addJoinedNumbers(std::string word, std::vector<double>& numbers) {
  constexpr std::string_view noBreakSpace = "\xC2\xA0";
  const bool spaced = word.find(noBreakSpace) != std::string::npos;
  for (char& letter : word) {
    if (spaced ? noBreakSpace.find(letter) != std::string_view::npos : letter == ',') letter = ' ';
  }
  std::string_view rest = word;
  for (auto part = takeXmlWord(rest); !part.empty(); part = takeXmlWord(rest)) {
    const std::optional<double> number = parseSpelledNumber(part);
    if (!number) return false;
    numbers.push_back(*number);
  }
  return true;
}

std::string describeXmlError(const pugi::xml_parse_result& result, std::string_view text) {
  if (result.status == pugi::status_no_document_element) return "holds no XML element";
  const std::size_t offset = std::min(static_cast<std::size_t>(result.offset) + 1, text.size());
  const bool atEnd = trim(text.substr(offset)).empty();
  if (atEnd) return "the XML is cut short: the file ends before its elements are closed";
  if (result.status == pugi::status_end_element_mismatch) {
    return "the XML is broken: this closing tag does not match the element that is open";
  }
  return "the XML is broken: " + toLower(result.description());
}

pugi::xml_parse_result parseInto(pugi::xml_document& document, std::string_view text) {
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  return result;
}

}  // namespace

std::string_view takeXmlWord(std::string_view& text) {
  text = {std::ranges::find_if_not(text, isXmlSpace), text.end()};
  const std::string_view word(text.begin(), std::ranges::find_if(text, isXmlSpace));
  text.remove_prefix(word.size());
  return word;
}

std::string_view xmlAttribute(pugi::xml_node element, const char* name) {
  return trim(element.attribute(name).value());
}

std::string firstXmlElement(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t longestPreamble = 16'384;
  std::string storage;
  std::string_view text =
      trim(decodeText(bytes.first(std::min(bytes.size(), longestPreamble)), storage));
  while (text.starts_with("<?") || text.starts_with("<!")) {
    const std::string_view closing = text.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = text.find(closing);
    if (end == std::string_view::npos) return {};
    text = trim(text.substr(end + closing.size()));
  }
  if (!text.starts_with('<')) return {};
  return std::string(text.substr(1, text.find_first_of(" \t\r\n/>") - 1));
}

XmlFile::XmlFile(Source& source, std::string_view rootName, const char* signOfWholeData)
    : source_(&source), text_(decodeText(source.bytes(), storage_)) {
  if (const pugi::xml_parse_result result = parse(text_); !result) {
    const std::string line =
        fmt::format("line {}", lineAt(text_, static_cast<std::size_t>(result.offset)));
    if (!parse(fmt::format("{}</{}>", text_, rootName)) || !root().child(signOfWholeData)) {
      source.fail(line, describeXmlError(result, text_));
    }
    unclosedRemark_ = fmt::format("</{}> is missing, so the XML may be cut short", rootName);
    source.warn(line, unclosedRemark_);
  }
  if (!isElement(root(), rootName)) {
    fail(root(), fmt::format("the root element is {}, not '{}'", quote(root().name()), rootName));
  }
  if (const pugi::xml_node more = root().next_sibling(); more.type() == pugi::node_element) {
    warn(more, fmt::format("<{}> comes after </{}>, so the rest of the file is ignored",
                           more.name(), rootName));
  }
}

pugi::xml_parse_result XmlFile::parse(std::string_view text) { return parseInto(document_, text); }

pugi::xml_node XmlFile::include(const std::filesystem::path& file) {
  const std::vector<std::uint8_t> bytes = source_->readFile(file);
  Included& part = included_.emplace_back();
  std::string storage;
  part.name = pathAsText(file.lexically_normal());
  part.text = decodeText(bytes, storage);
  if (const pugi::xml_parse_result result = parseInto(part.document, part.text); !result) {
    const std::size_t line = lineAt(part.text, static_cast<std::size_t>(result.offset));
    source_->fail(fmt::format("line {} of {}", line, part.name),
                  describeXmlError(result, part.text));
  }
  return part.document.document_element();
}

pugi::xml_node XmlFile::makeElement(pugi::xml_node parent, const char* name,
                                    pugi::xml_node original) {
  const pugi::xml_node element = (parent ? parent : made_.root()).append_child(name);
  if (!element) throw std::bad_alloc();
  originals_[element.internal_object()] = originalOf(original);
  return element;
}

pugi::xml_node XmlFile::originalOf(pugi::xml_node element) const {
  if (element.root() != made_.root()) return element;
  if (element.type() != pugi::node_element) element = element.parent();
  const auto found = originals_.find(element.internal_object());
  return found == originals_.end() ? element : found->second;
}

std::string XmlFile::placeOfAttribute(pugi::xml_node element, pugi::xml_attribute attribute) const {
  const pugi::xml_node original = originalOf(element);
  std::ptrdiff_t offset = original.offset_debug();
  if (offset < 0) return {};
  // The names of a parsed element lie where they did in the text.
  if (attribute && original == element) offset += attribute.name() - element.name();
  const auto at = static_cast<std::size_t>(offset);
  for (const Included& part : included_) {
    if (original.root() == part.document.root()) {
      return fmt::format("line {} of {}", lineAt(part.text, at), part.name);
    }
  }
  return fmt::format("line {}", lineAt(text_, at));
}

void XmlFile::fail(pugi::xml_node element, std::string cause) const {
  if (!unclosedRemark_.empty()) cause += "; " + unclosedRemark_;
  source_->fail(place(element), std::move(cause));
}

void XmlFile::warn(pugi::xml_node element, std::string cause) const {
  source_->warn(source_->keepsWarnings() ? place(element) : "", std::move(cause));
}

std::vector<double> XmlFile::numbers(pugi::xml_node element, std::string_view text) const {
  std::vector<double> numbers;
  const char* last = text.data() + text.size();
  for (const char* at = text.data(); (at = std::find_if_not(at, last, isXmlSpace)) != last;) {
    double plain = 0;
    if (const char* end = scanNumber(at, last, plain); end && (end == last || isXmlSpace(*end))) {
      numbers.push_back(plain);
      at = end;
      continue;
    }
    const std::string_view word(at, std::find_if(at, last, isXmlSpace));
    at += word.size();
    if (const std::optional<double> number = parseSpelledNumber(word)) {
      numbers.push_back(*number);
    } else if (!addJoinedNumbers(std::string(word), numbers)) {
      fail(element, fmt::format("{} in <{}> is not a number", quote(word), element.name()));
    }
  }
  return numbers;
}

std::vector<double> XmlFile::numbers(pugi::xml_node element) const {
  std::vector<double> all;
  for (const pugi::xml_node text : element.children()) {
    const std::vector<double> more = numbers(element, text.value());
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

std::vector<double> XmlFile::finiteNumbers(pugi::xml_node element, std::string_view text,
                                           std::size_t count, std::string_view what) const {
  std::vector<double> found = numbers(element, text);
  if (found.size() != count) {
    fail(element, fmt::format("{} needs {} number{}, but {} has {}", what, count,
                              count == 1 ? "" : "s", quote(trim(text)), found.size()));
  }
  if (!std::ranges::all_of(found, [](double number) { return std::isfinite(number); })) {
    fail(element, fmt::format("{} must be finite, but is {}", what, quote(trim(text))));
  }
  return found;
}

}  // namespace coppice::detail
