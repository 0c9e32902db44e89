#pragma once

#include <set>

#include "io/xacro/expression/interpreter.h"
#include "io/xacro/files.h"
#include "io/xacro/scope.h"

namespace coppice::detail::xacro {

/// The length of the `${...}` or `$(...)` that `text` starts with, or 0 if it is not closed.
std::size_t lengthOfSubstitution(Heap& heap, std::string_view text);

/// Replaces the `${...}` and `$(...)` in a text, and holds what they may refer to.
class Evaluator : public Interpreter {
 public:
  Evaluator(XmlFile& xml, Packages& packages, Heap& heap);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  Files& files() { return files_; }
  Scope& newScope(Scope::Kind kind, Scope* parent);
  Scope& builtIns() { return *builtIns_; }

  /// Where errors and warnings arise.
  void setPlace(const Place& place) { place_ = place; }
  /// Where relative names start: the folder of the file that is being included.
  const std::filesystem::path& folder() const { return *folder_; }
  void setFolder(const std::filesystem::path& folder) { folder_ = &folder; }

  /// A text that is one expression keeps its type. The text must last as long as the heap.
  Object substitute(std::string_view text, Scope& scope);
  std::string_view substituteAsText(std::string_view text, Scope& scope);
  Object evaluateProperty(std::string_view name, std::string_view text, Scope& scope,
                          const Place& place);

  /// A default is evaluated only if the argument has no value yet.
  void declareArgument(std::string_view name, const char* byDefault, Scope& scope);
  std::optional<std::string_view> findArgument(std::string_view name);
  std::string_view argument(std::string_view name);
  /// Those that the file has declared or read.
  const std::set<std::string>& usedArguments() const { return usedArguments_; }
  std::string_view variable(std::string_view name);
  std::string_view absoluteName(std::string_view name);
  Object loadYaml(std::string_view name);

  void warn(const std::string& cause);
  /// Reports an error that has just been caught, with the expression and property that it arose in.
  [[noreturn]] void fail(const std::string& cause, const std::string& context) const;
  /// For one that is passed over instead.
  void forgetError();

 private:
  struct OpenProperty {
    std::string_view name;
    Place usedAt;
  };

  void addBuiltIns();
  Object takePiece(std::string_view& text, Scope& scope);
  [[gnu::noinline]] std::string_view runCommand(std::string_view text);
  std::string_view evaluateCommand(std::string_view expression);

  XmlFile* xml_;
  Files files_;
  std::deque<Scope> scopes_;
  Scope* builtIns_ = nullptr;
  Scope* commandNames_ = nullptr;  // Those of `$(eval)`.
  std::map<std::string_view, std::string_view> arguments_;
  std::set<std::string> usedArguments_;
  const std::filesystem::path* folder_ = nullptr;
  bool isLoadingYaml_ = false;
  std::set<std::string> warnings_;

  // An error leaves these as they were when it was thrown.
  Place place_;
  std::string_view substitution_;
  std::vector<OpenProperty> openProperties_;
};

}  // namespace coppice::detail::xacro
