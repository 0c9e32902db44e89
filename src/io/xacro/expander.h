#pragma once

#include "io/xacro/macro.h"

namespace coppice::detail::xacro {

/// Walks a file's elements, and makes those of its expansion. Its stack is on the heap, so macros
/// may nest deeply on any thread.
class Expander {
 public:
  /// If `isPlain`, the file has none of xacro's elements where a reader looks. A substitution that
  /// fails anywhere else is then kept as it was written.
  Expander(XmlFile& xml, Packages& packages, Heap& heap, bool isPlain);

  /// Gives the new root.
  pugi::xml_node run();
  const std::set<std::string>& usedArguments() const { return evaluator_.usedArguments(); }

 private:
  /// A run of siblings that is being expanded.
  struct Frame {
    pugi::xml_node next{};
    pugi::xml_node output{};
    Scope* scope = nullptr;
    const std::filesystem::path* folder = nullptr;
    pugi::xml_node last{};  // If the run ends early.
    int nesting = 0;        // Of macros, blocks and includes.
    bool isForgiving = false;
    MacroCall within{};
    /// The call whose blocks these are. It is made when they end.
    MacroCall pending{};
  };

  void walk();
  void expandElement(pugi::xml_node element, Frame inner);
  std::string_view directiveOf(pugi::xml_node element, Scope& scope);
  void copyText(pugi::xml_node text, const Frame& frame);
  void copyElement(pugi::xml_node element, const char* name, Frame inner);
  void copyAttributes(pugi::xml_node from, pugi::xml_node to, const Frame& frame);
  void warnOfEnvironment(std::string_view written, std::string_view value);
  void setAttribute(pugi::xml_node element, const Frame& frame);
  void liftNamespaces(pugi::xml_node element);
  pugi::xml_attribute findAttribute(pugi::xml_node element, const char* name);
  std::string_view substitute(const char* text, const Frame& frame);

  void include(pugi::xml_node element, Frame inner);
  void insertBlock(pugi::xml_node element, Frame inner);
  void startCall(pugi::xml_node element, std::string_view name, Frame inner);
  void finishCall(const MacroCall& call, pugi::xml_node blocks, Frame inner);
  /// `kind` and `name` are those of what is entered, for the error if it never ends.
  void enter(Frame inner, std::string_view kind, std::string_view name);

  XmlFile* xml_;
  Heap* heap_;
  Evaluator evaluator_;
  bool isPlain_;
  std::filesystem::path folder_;
  pugi::xml_node root_;
  std::vector<Frame> frames_;
  std::deque<Macro> macros_;
};

}  // namespace coppice::detail::xacro
