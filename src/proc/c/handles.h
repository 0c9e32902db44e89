#pragma once

#include <array>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "coppice/proc/engine.h"

#include "proc/c/boundary.h"

namespace coppice::detail {

/// Keeps each string for as long as it lives, at one address.
class StringsForC {
 public:
  const char* keep(std::string text) { return strings_.insert(std::move(text)).first->c_str(); }

 private:
  std::set<std::string> strings_;
};

/// A list for each `CoppiceRole`.
using SocketsForC = std::array<std::vector<CoppiceSocket>, 3>;

std::vector<CoppiceSocket> socketsForC(const std::vector<proc::Socket>& sockets,
                                       StringsForC& strings);

struct NodeTypeForC : CoppiceNodeType {
  SocketsForC sockets;
};

struct ModuleForC : CoppiceModule {
  std::vector<NodeTypeForC> nodeTypes;
};

}  // namespace coppice::detail

struct CoppiceEngine {
  coppice::proc::Engine engine;
  std::mutex mutex;  // Guards what follows.
  coppice::detail::StringsForC strings;
  std::map<std::string, coppice::detail::ModuleForC> modules;
};

struct CoppiceProcedure {
  coppice::proc::Procedure procedure;
  coppice::detail::StringsForC strings{};
  coppice::detail::SocketsForC sockets{};
  std::vector<std::string> warnings{};
};
