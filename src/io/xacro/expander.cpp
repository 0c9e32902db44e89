#include "io/xacro/expander.h"

#include <ranges>

#include "core/text/suggest.h"
#include "io/xacro/directive.h"
#include "io/xacro/recognition.h"

namespace coppice::detail::xacro {
namespace {

constexpr int deepestNesting = 1000;

}  // namespace

Expander::Expander(XmlFile& xml, Packages& packages, Heap& heap, bool isPlain)
    : xml_(&xml),
      heap_(&heap),
      evaluator_(xml, packages, heap),
      isPlain_(isPlain),
      folder_(xml.source().file().parent_path()) {}

pugi::xml_node Expander::run() {
  const pugi::xml_node original = xml_->root();
  root_ = xml_->makeElement({}, original.name(), original);
  Frame top{.next = original.first_child(),
            .output = root_,
            .scope = &evaluator_.newScope(Scope::Kind::Global, &evaluator_.builtIns()),
            .folder = &folder_};
  frames_.push_back(top);
  try {
    walk();
    // xacro does this first, when no argument has its default yet.
    top.isForgiving = isPlain_;
    evaluator_.setFolder(folder_);
    copyAttributes(original, root_, top);
  } catch (const Error& error) {
    xml_->source().throwIfStopped();
    if (!error.location().file.empty()) throw;
    const MacroCall call = frames_.empty() ? MacroCall() : frames_.back().within;
    evaluator_.fail(error.cause(),
                    call.macro ? fmt::format("in macro {}, called on {}", quote(call.macro->name),
                                             xml_->place(call.element))
                               : "");
  }
  return root_;
}

void Expander::walk() {
  while (!frames_.empty()) {
    Frame frame = frames_.back();
    const pugi::xml_node node = frame.next;
    if (!node) {
      frames_.pop_back();
      if (!frame.pending.macro) continue;
      evaluator_.setFolder(*frame.folder);
      finishCall(frame.pending, frame.output, frames_.back());
      continue;
    }
    frames_.back().next = node == frame.last ? pugi::xml_node() : node.next_sibling();
    evaluator_.setPlace({node});
    evaluator_.setFolder(*frame.folder);
    heap_->spend(8, Heap::step);
    if (node.type() == pugi::node_element) {
      frame.next = node.first_child();
      frame.last = {};
      frame.pending = {};
      expandElement(node, frame);
    } else {
      copyText(node, frame);
    }
  }
}

/// Empty for an element that is copied.
std::string_view Expander::directiveOf(pugi::xml_node element, Scope& scope) {
  const std::string_view name = element.name();
  heap_->spend(name.size(), 2);
  if (frames_.back().isForgiving || name == "xacro:") return {};
  if (name.starts_with("xacro:")) return name.substr(6);
  if (isPlain_ || !isElement(root_, "robot")) return {};
  // Early versions let the prefix be left out. That is accepted where URDF has no such element.
  const bool isAtTop = frames_.back().output == root_;
  const bool isOld = name == "insert_block" ||
                     (isAtTop && (isOldDefinition(name) ||
                                  (!isUrdfPart(name) && scope.findMacro(name).first != nullptr)));
  return isOld ? name : std::string_view();
}

/// `inner` is the frame for its children, if they go where it would.
void Expander::expandElement(pugi::xml_node element, Frame inner) {
  Scope& scope = *inner.scope;
  const std::string_view directive = directiveOf(element, scope);
  if (directive.empty()) {
    copyElement(element, element.name(), inner);
  } else if (directive == "property") {
    defineProperty(evaluator_, scope, element);
  } else if (directive == "if" || directive == "unless") {
    const bool isMet = Directive(evaluator_, scope, element, {"value"}).condition("value");
    if (isMet == (directive == "if")) frames_.push_back(inner);
  } else if (directive == "macro") {
    const char* name = Directive(evaluator_, scope, element, {"name", "params"}).written("name");
    const Macro& macro = macros_.emplace_back(parseMacro(*heap_, name, element));
    scope.setMacro(macro.name, macro);
    liftNamespaces(element);
  } else if (directive == "arg") {
    const Directive argument(evaluator_, scope, element, {"name", "default"});
    const std::string_view name = argument.text("name");
    evaluator_.declareArgument(
        name, argument.has("default") ? argument.written("default") : nullptr, scope);
  } else if (directive == "include") {
    include(element, inner);
  } else if (directive == "insert_block") {
    insertBlock(element, inner);
  } else if (directive == "element") {
    copyElement(element, Directive(evaluator_, scope, element, {}).xmlName("xacro:name").c_str(),
                inner);
  } else if (directive == "attribute") {
    setAttribute(element, inner);
  } else {
    startCall(element, directive, inner);
  }
}

void Expander::enter(Frame inner, std::string_view kind, std::string_view name) {
  if (++inner.nesting > deepestNesting) {
    refuse("{} {} is nested more than {} deep: its recursion does not end", kind, quote(name),
           deepestNesting);
  }
  heap_->spend(4, Heap::step);
  frames_.push_back(inner);
}

void Expander::include(pugi::xml_node element, Frame inner) {
  const Directive directive(evaluator_, *inner.scope, element, {"filename", "ns", "optional"});
  const bool isOptional = directive.has("optional") && directive.condition("optional");
  if (const std::string_view space = directive.has("ns") ? directive.text("ns") : "";
      !space.empty()) {
    Scope& outer = *inner.scope;
    inner.scope = &evaluator_.newScope(Scope::Kind::Namespace, &outer);
    outer.set(space, namespaceObject(*inner.scope));
  }
  const std::string_view name = directive.text("filename");
  const auto& files = evaluator_.files().include(name, *inner.folder, isOptional);
  if (files.empty() && !isOptional) evaluator_.warn(fmt::format("no file matches {}", quote(name)));
  // The frame that is pushed last is expanded first.
  for (const Files::Included* file : files | std::views::reverse) {
    liftNamespaces(file->root);
    inner.next = file->root.first_child();
    inner.folder = &file->folder;
    enter(inner, "the included file", name.substr(name.rfind('/') + 1));
  }
}

/// As in xacro, a macro's block is expanded here a second time.
void Expander::insertBlock(pugi::xml_node element, Frame inner) {
  const std::string_view name = Directive(evaluator_, *inner.scope, element, {"name"}).text("name");
  const std::string starred = fmt::format("**{}", name);
  if (const pugi::xml_node content = inner.scope->findBlock(starred)) {
    inner.next = content.first_child();
  } else {
    inner.next = inner.last = inner.scope->findBlock(std::string_view(starred).substr(1));
    if (!inner.next) refuse("block {} is not defined", quote(name));
  }
  enter(inner, "block", name);
}

void Expander::startCall(pugi::xml_node element, std::string_view name, Frame inner) {
  pugi::xml_attribute naming;
  if (name == "call") {
    name = Directive(evaluator_, *inner.scope, element, {}).text("macro");
    naming = element.attribute("macro");
  }
  const auto [macro, parent] = inner.scope->findMacro(name);
  if (!macro) {
    refuse("the xacro macro {} is not defined{}", quote(name),
           didYouMean(name, inner.scope->macroNames()));
  }
  const MacroCall call{macro, element, inner.scope,
                       &evaluator_.newScope(Scope::Kind::Call, parent)};
  call.bindAttributes(evaluator_, naming);
  if (inner.next) {
    inner.output = xml_->makeElement({}, "blocks", element);
    inner.pending = call;
    frames_.push_back(inner);
  } else {
    finishCall(call, {}, inner);
  }
}

void Expander::finishCall(const MacroCall& call, pugi::xml_node blocks, Frame inner) {
  call.bindBlocksAndDefaults(evaluator_, blocks);
  inner.next = call.macro->body.first_child();
  inner.last = {};
  inner.scope = call.own;
  inner.within = call;
  inner.pending = {};
  enter(inner, "macro", call.macro->name);
}

}  // namespace coppice::detail::xacro
