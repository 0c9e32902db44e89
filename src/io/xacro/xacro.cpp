#include "io/xacro/xacro.h"

#include <algorithm>
#include <sstream>

#include "coppice/core/limits.h"
#include "coppice/io/xacro.h"

#include "core/text/suggest.h"
#include "core/threads/progress_scope.h"
#include "io/xacro/expander.h"
#include "io/xacro/recognition.h"

namespace coppice {
namespace detail::xacro {
namespace {

/// It runs out in about a second. A large file may be copied whole as well.
std::uint64_t budgetFor(const XmlFile& xml) {
  constexpr std::uint64_t leastBudget = 1 << 20;  // The built-in names are paid from it too.
  const std::uint64_t usual = (std::uint64_t{256} << 20) + 64 * xml.text().size();
  return std::clamp(limits().fileBytes, leastBudget, usual);
}

void warnOfUnusedArguments(Source& source, const std::set<std::string>& used) {
  if (source.isNested()) return;  // They were meant for the file that names this one.
  for (const auto& [name, value] : source.options().arguments) {
    if (used.contains(name)) continue;
    source.warn({}, fmt::format("the file does not use the argument {}{}", quote(name),
                                didYouMean(name, std::vector(used.begin(), used.end()))));
  }
}

void expandContent(XmlFile& xml, Packages& packages, bool isPlain) {
  Heap heap(budgetFor(xml));
  Expander expander(xml, packages, heap, isPlain);
  xml.setRoot(expander.run());
  warnOfUnusedArguments(xml.source(), expander.usedArguments());
}

}  // namespace

void expand(XmlFile& xml, Packages& packages) {
  const Content content = recognizeContent(xml);
  if (content == Content::Plain) {
    warnOfUnusedArguments(xml.source(), {});
  } else {
    expandContent(xml, packages, content != Content::Elements);
  }
}

}  // namespace detail::xacro

ExpandedXacro expandXacro(const std::filesystem::path& file, const LoadOptions& options) {
  using namespace detail;
  const ProgressScope scope(options.progress ? options.progress : ProgressScope::current());
  if (options.beforeReading) options.beforeReading(file);
  reportDependency(file, options);
  Source source(FileBytes(file), file, options);
  const std::string rootName = firstXmlElement(source.bytes());
  if (rootName.empty()) source.fail({}, "is not XML, so it cannot be expanded as xacro");
  XmlFile xml(source, rootName, "link");
  Packages packages(source);
  // No part is passed over here, since any of them may matter to the program that reads the result.
  const auto isDirective = [](pugi::xml_node node) {
    return std::string_view(node.name()).starts_with("xacro:");
  };
  const bool isPlain = lowerCaseExtension(file) != ".xacro" &&
                       xacro::recognizeContent(xml) != xacro::Content::Elements &&
                       !xml.root().find_node(isDirective);
  xacro::expandContent(xml, packages, isPlain);

  std::ostringstream text;
  text << "<?xml version=\"1.0\"?>\n";
  xml.root().print(text, "  ", pugi::format_default, pugi::encoding_utf8);
  return {std::move(text).str(), rootName, source.takeWarnings()};
}

}  // namespace coppice
