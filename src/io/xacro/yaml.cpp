#include "io/xacro/yaml.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <sstream>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include "coppice/core/progress.h"

#include "core/text/text.h"
#include "io/xacro/expression/collections.h"

namespace coppice::detail::xacro {
namespace {

constexpr std::size_t deepestYaml = 64;  // The parser recurses.

bool isMadeOf(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

/// A float needs its point, and its exponent needs a sign: `1e-3` is a string.
bool isYamlFloat(std::string_view digits, bool hasSign) {
  const std::size_t exponent = std::min(digits.find_first_of("eE"), digits.size());
  const std::string_view mantissa = digits.substr(0, exponent);
  return isMadeOf(mantissa, "0123456789.") && std::ranges::count(mantissa, '.') == 1 &&
         !(hasSign && mantissa[0] == '.') &&
         (exponent == digits.size() || digits.find_first_of("+-") == exponent + 1);
}

std::optional<Object> parseYamlNumber(std::string_view text) {
  const bool hasSign = text.find_first_of("+-") == 0;
  const std::string sign(text.substr(0, hasSign ? 1 : 0));
  std::string digits(text.substr(sign.size()));
  if (digits.find_first_of("0123456789.") != 0) return std::nullopt;
  std::erase(digits, '_');
  if (const std::string word = toLower(digits); word == ".inf" || word == ".nan") {
    return parseReal(sign + word.substr(1));
  }
  if (digits.starts_with("0x")) return parseWhole(sign + digits.substr(2), 16);
  if (digits.starts_with("0b")) return parseWhole(sign + digits.substr(2), 2);
  if (isMadeOf(digits, "0123456789")) return parseWhole(sign + digits, digits[0] == '0' ? 8 : 10);
  return isYamlFloat(digits, hasSign) ? parseReal(sign + digits) : std::nullopt;
}

std::optional<Object> parseYamlBool(std::string_view text) {
  static constexpr auto words = std::to_array<std::string_view>(
      {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON",  //
       "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"});
  const auto index = std::ranges::find(words, text) - words.begin();
  return index < std::ssize(words) ? std::optional(boolObject(index < 9)) : std::nullopt;
}

std::optional<double> sizeOfUnit(std::string_view tag) {
  if (tag == "!radians" || tag == "!meters") return 1;
  if (tag == "!degrees") return std::numbers::pi / 180;
  if (tag == "!millimeters") return 0.001;
  if (tag == "!foot") return 0.3048;
  if (tag == "!inches") return 0.0254;
  return std::nullopt;
}

class YamlBuilder : public YAML::EventHandler {
 public:
  YamlBuilder(Interpreter& interpreter, Names& names)
      : interpreter_(&interpreter), heap_(&interpreter.heap()), names_(&names) {}

  const Object& document() const { return document_; }
  int line() const { return line_; }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override { add({}, anchor); }
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
    add(anchors_[anchor], YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    line_ = mark.line;
    add(scalar(tag, text), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, heap_->list({}), anchor);
  }
  void OnSequenceEnd() override {
    *open_.back().collection.items = std::move(open_.back().items);
    open_.pop_back();
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, heap_->dict(), anchor);
  }
  void OnMapEnd() override {
    Dict& dict = *open_.back().collection.dict;
    const Items& items = open_.back().items;
    const auto isMerge = [&](std::size_t key) { return items[key].text == "<<"; };
    for (std::size_t key = 0; key + 1 < items.size(); key += 2) {
      if (isMerge(key)) merge(dict, items[key + 1]);
    }
    for (std::size_t key = 0; key + 1 < items.size(); key += 2) {
      if (!isMerge(key)) setKey(*heap_, dict, items[key], items[key + 1]);
    }
    open_.pop_back();
  }

 private:
  struct Open {
    Object collection;
    Items items{};  // Of a map, its keys and values in turn.
  };

  Object scalar(std::string_view tag, const std::string& text) {
    if (const std::optional<double> unit = sizeOfUnit(tag)) {
      return floatObject(asReal(interpreter_->evaluate(text, *names_)) * *unit);
    }
    constexpr std::string_view standard = "tag:yaml.org,2002:";
    const bool isStandard = tag.starts_with(standard);
    if (isStandard) tag.remove_prefix(standard.size());
    if (tag == "!" || tag == "str") return heap_->string(text);
    if (tag != "?" && !isStandard) refuse("the tag {} is unknown", quote(tag));
    std::optional<Object> value = tag == "float" ? parseReal(text) : parseYamlBool(text);
    if (!value) value = parseYamlNumber(text);
    return value ? *value : heap_->string(text);
  }

  void add(Object value, YAML::anchor_t anchor) {
    heap_->spend(8, Heap::step);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
    if (open_.empty()) {
      document_ = value;
    } else {
      open_.back().items.push_back(value);
    }
  }

  void open(const YAML::Mark& mark, const Object& collection, YAML::anchor_t anchor) {
    line_ = mark.line;
    if (open_.size() == deepestYaml) refuse("the YAML is nested more than {} deep", deepestYaml);
    add(collection, anchor);
    open_.push_back({collection});
  }

  /// Of several maps, the first has the last word.
  void merge(Dict& dict, const Object& merged) {
    Items maps = merged.hasItems() ? itemsOf(*heap_, merged) : Items{merged};
    std::ranges::reverse(maps);
    for (const Object& map : maps) {
      if (map.type != Type::Dict) refuse("'<<' can merge only maps");
      addEntries(*heap_, dict, map);
    }
  }

  Interpreter* interpreter_;
  Heap* heap_;
  Names* names_;
  Object document_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Object> anchors_;
  int line_ = 0;
};

}  // namespace

Object parseYaml(Interpreter& interpreter, Names& names, std::string text,
                 std::string_view fileName) {
  // yaml-cpp knows no line that ends in a carriage return alone.
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  YamlBuilder builder(interpreter, names);
  try {
    std::istringstream stream(text);
    YAML::Parser(stream).HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    const bool hasTabs = text.find("\n\t") != std::string::npos;
    refuse("line {} of {}: the YAML is broken: {}{}", error.mark.line + 1, fileName,
           toUtf8(error.msg), hasTabs ? "; YAML cannot be indented with tabs" : "");
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    refuse("line {} of {}: {}", builder.line() + 1, fileName, error.cause());
  }
  return builder.document();
}

}  // namespace coppice::detail::xacro
