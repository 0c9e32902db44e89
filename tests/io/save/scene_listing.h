#pragma once

#include <string>

#include "coppice/scene/node.h"

namespace coppice::test {

/// All that the public getters say of a graph, with a line for each object and every bit of every
/// number. Objects are numbered as they are met, so equal listings mean equal sharing.
std::string listScene(const Node& root);

}  // namespace coppice::test
