#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "coppice/proc/graph.h"

#include "support/expect.h"

namespace coppice::test {

/// An engine that also has the module `Kit`, whose nodes the standard modules have no match for.
proc::Engine kitEngine();

/// These each give one line of a graph file.
std::string xmlNode(std::string_view name, std::string_view type, std::string_view inside = {});
std::string xmlParameter(std::string_view name, std::string_view value);
/// Each end is `node.socket`.
std::string xmlWire(std::string_view from, std::string_view to);
std::string xmlCall(std::string_view name, std::string_view procedure);

/// A file with Maths and Kit, the input `a` (default 3) and the output `result`. The first node is
/// on line 6, and the first wire two lines below the last one.
std::string xmlGraph(std::string_view nodes, std::string_view wires, std::string_view rest = {});
/// A sub-procedure with the same tables.
std::string xmlProcedure(std::string_view name, std::string_view nodes, std::string_view wires);
/// The wires from `inputs.a` through a node to `outputs.result`.
std::string xmlThrough(std::string_view input, std::string_view output);
/// A file whose result is `a + 4`, through the node `sum`.
std::string xmlSum();

std::string replaced(std::string text, std::string_view old, std::string_view with);

float resultOf(const proc::Procedure& procedure, const proc::Inputs& inputs = {});
float resultOf(std::string_view xml);

/// The lines of the error that loading `xml` as `g.xml` throws.
std::vector<std::string> errorsOf(std::string_view xml);
std::vector<std::string> warningsOf(std::string_view xml);

/// Expects exactly one message, with all these words.
void expectOne(const std::vector<std::string>& messages, const std::vector<std::string>& words);

}  // namespace coppice::test
