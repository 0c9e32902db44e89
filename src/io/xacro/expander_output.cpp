#include <algorithm>
#include <cstring>

#include "io/xacro/directive.h"
#include "io/xacro/expander.h"
#include "io/xacro/recognition.h"

// The expander's making of elements, attributes and text.
namespace coppice::detail::xacro {
namespace {

template <class Holder>
void setXmlValue(Holder holder, std::string_view value) {
  if (!holder.set_value(value.data(), value.size())) throw std::bad_alloc();
}

}  // namespace

std::string_view Expander::substitute(const char* text, const Frame& frame) {
  try {
    return evaluator_.substituteAsText(text, *frame.scope);
  } catch (const Error&) {
    if (!frame.isForgiving) throw;
    xml_->source().throwIfStopped();
    evaluator_.forgetError();
    heap_->spend(4096, Heap::step);  // Throwing from deep within is slow.
    return text;
  }
}

void Expander::copyText(pugi::xml_node text, const Frame& frame) {
  Frame place = frame;
  place.isForgiving = frame.isForgiving || (isPlain_ && isElement(root_, "robot"));
  const bool isVerbatim = text.type() == pugi::node_cdata;
  const std::string_view value = isVerbatim ? text.value() : substitute(text.value(), place);
  heap_->spend(value.size());
  if (value.empty()) return;
  pugi::xml_node output = frame.output;
  const pugi::xml_node last = output.last_child();
  if (isVerbatim || last.type() != pugi::node_pcdata) {
    setXmlValue(output.append_child(text.type()), value);
    return;
  }
  // A reader expects one text. xacro writes each piece on a line of its own.
  heap_->spend(std::strlen(last.value()));
  setXmlValue(last, fmt::format("{} {}", last.value(), value));
}

void Expander::copyElement(pugi::xml_node element, const char* name, Frame inner) {
  heap_->spend(frames_.size() + 2 * Heap::step, 2);  // It may be saved with so much indentation.
  const bool isInRobot = inner.output == root_ && isElement(root_, "robot");
  inner.output = xml_->makeElement(inner.output, name, element);
  if (isPlain_ && !isReadPart(name, isInRobot)) inner.isForgiving = true;
  copyAttributes(element, inner.output, inner);
  if (inner.next) frames_.push_back(inner);
}

void Expander::copyAttributes(pugi::xml_node from, pugi::xml_node to, const Frame& frame) {
  for (const pugi::xml_attribute attribute : from.attributes()) {
    std::string_view name = attribute.name();
    heap_->spend(2 * Heap::step + name.size());
    if (to == root_ && name == "xacro:targetNamespace") name = "xmlns";
    if (name.starts_with("xacro:") || name == "xmlns:xacro") continue;
    const char* terminated = name == "xmlns" ? "xmlns" : attribute.name();
    if (to == root_ && findAttribute(to, terminated)) continue;
    evaluator_.setPlace({from, attribute});
    const std::string_view value = substitute(attribute.value(), frame);
    setXmlValue(to.append_attribute(terminated), value);
    if (isPlain_ && !frame.isForgiving) warnOfEnvironment(attribute.value(), value);
  }
}

/// Nobody expects the shape of a plain model to depend on the environment.
void Expander::warnOfEnvironment(std::string_view written, std::string_view value) {
  const std::size_t start = std::min(written.find("$(optenv "), written.find("$(env "));
  if (start == std::string_view::npos || lowerCaseExtension(xml_->source().file()) == ".xacro")
    return;
  evaluator_.warn(
      fmt::format("{} was left unexpanded and depends on the environment; here it is {}",
                  quote(written.substr(start)), quote(value)));
}

pugi::xml_attribute Expander::findAttribute(pugi::xml_node element, const char* name) {
  const std::size_t length = std::strlen(name);
  for (const pugi::xml_attribute attribute : element.attributes()) {
    heap_->spend(8 + length / 4);
    if (std::strcmp(attribute.name(), name) == 0) return attribute;
  }
  return {};
}

void Expander::setAttribute(pugi::xml_node element, const Frame& frame) {
  const Directive directive(evaluator_, *frame.scope, element, {"name", "value"});
  const std::string name = directive.xmlName("name");
  const std::string_view value = directive.text("value");
  const std::string_view parent = element.parent().name();
  if (parent.starts_with("xacro:") && parent != "xacro:element") {
    evaluator_.warn(fmt::format("the attribute {} is ignored, as in xacro, since it is set on <{}>",
                                quote(name), parent));
    return;
  }
  pugi::xml_node output = frame.output;
  const pugi::xml_attribute existing = findAttribute(output, name.c_str());
  setXmlValue(existing ? existing : output.append_attribute(name.c_str()), value);
}

/// The elements of a macro or an included file may use the prefixes that it declares.
void Expander::liftNamespaces(pugi::xml_node element) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    heap_->spend(Heap::step + name.size());
    if (name.starts_with("xmlns:") && name != "xmlns:xacro" &&
        !findAttribute(root_, attribute.name())) {
      setXmlValue(root_.append_attribute(attribute.name()), attribute.value());
    }
  }
}

}  // namespace coppice::detail::xacro
