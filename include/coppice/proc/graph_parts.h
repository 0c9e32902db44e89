#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coppice/core/math.h"
#include "coppice/proc/module.h"

/// @file
/// The values that a `Graph` takes and gives. They are copies, and outlive any edit.
namespace coppice::proc {

struct SocketRef {
  std::string node{};
  std::string socket{};

  bool operator==(const SocketRef&) const = default;
};

struct Wire {
  SocketRef from{};
  SocketRef to{};

  bool operator==(const Wire&) const = default;
};

/// A setting or a socket of one node.
struct Port {
  /// Its type is null if only the file's wires or parameters tell of it, or it is not known.
  Socket socket{};
  /// A setting's or an input's parameter, or else its default. Empty if that has no text.
  std::string text{};
  bool isSet = false;  ///< The node has a parameter for it.
  bool connected = false;
  bool carriesField = false;  ///< It is sure to.
};

struct NodeView {
  std::string name{};
  std::string type{};    ///< As the file writes it. Empty for a table.
  std::string module{};  ///< The module's own name.
  NodeInfo info{};       ///< Of the type.
  std::vector<Port> settings{};
  std::vector<Port> inputs{};
  std::vector<Port> outputs{};
  std::string procedure{};  ///< The sub-procedure of this file that it calls, if any.
  std::optional<Vec2> position{};
  bool muted = false;
  bool missing = false;  ///< Its module or its type was not found.
  bool faulty = false;   ///< It has an error, or calls a procedure that has one.
  bool folded = false;   ///< An editor shows only its ports that are set or connected.
};

/// A node type, and its socket that fits.
struct TypeFit {
  std::string type{};
  std::string socket{};
  bool converts = false;  ///< The data types differ.
};

enum class Table { In, Out };

struct Row {
  std::string name{};
  std::string type{};         ///< Such as `Maths::Float`.
  std::string defaultText{};  ///< Empty for the type's default.
  std::string description{};
  Range range{};
  std::vector<std::string> choices{};  ///< For `Core::Choice`.
  bool field = false;

  bool operator==(const Row&) const = default;
};

/// A `<module>` line.
struct ModuleUse {
  std::string name{};    ///< The namespace.
  std::string file{};    ///< As the line writes it, or else `name`.
  std::string module{};  ///< The module's own name. Empty if it is missing.
};

using Positions = std::map<std::string, Vec2, std::less<>>;

struct Note {
  std::string text{};
  Vec2 position{};
  Vec2 size{200, 100};

  bool operator==(const Note&) const = default;
};

/// An error or a warning. Any of the fields that place it may be empty.
struct Problem {
  bool isError = true;
  std::string file{};
  std::size_t line = 0;     ///< In the file as it was opened.
  std::string procedure{};  ///< Empty for the main one.
  std::string node{};
  std::string socket{};
  std::string cause{};

  /// All of it on one line.
  std::string message() const;
};

}  // namespace coppice::proc
