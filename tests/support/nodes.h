#pragma once

#include <map>
#include <string>

#include "coppice/proc/engine.h"

/// Runs single nodes of the modules that were built beside the engine.
namespace coppice {

/// A node's settings, as text.
using Settings = std::map<std::string, std::string>;

/// A procedure of one node, such as `Mesh::Grid`, whose tables are that node's sockets.
proc::Procedure procedureOfNode(const std::string& type, const Settings& settings = {},
                                const proc::Engine& engine = proc::Engine::shared());

/// Never from the cache. The inputs may be fields, and strings are parsed.
proc::Result runNode(const std::string& type, const proc::Inputs& inputs = {},
                     const Settings& settings = {}, const proc::RunOptions& options = {});

/// The first output.
template <class T>
T runNode(const std::string& type, const proc::Inputs& inputs = {}, const Settings& settings = {}) {
  return runNode(type, inputs, settings).outputs.at(0).second.template as<T>();
}

}  // namespace coppice
