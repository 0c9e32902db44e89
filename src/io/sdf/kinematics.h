#pragma once

#include <memory>
#include <vector>

#include "io/sdf/frame_graph.h"

namespace coppice::detail::sdf {

/// For each link and joint, its own name. Where two are alike, the names of their models come
/// first.
std::vector<std::string> distinctNames(const FrameGraph& graph);

/// A tree that hangs from the world, and the frame of its first link.
struct LinkTree {
  std::shared_ptr<Node> top{};
  std::size_t link = 0;
};

/// Joins the links, which are listed by their frames. A joint that would close a loop is left out.
std::vector<LinkTree> joinLinks(const FrameGraph& graph, const std::vector<std::string>& names,
                                const std::vector<std::shared_ptr<RobotLink>>& links);

}  // namespace coppice::detail::sdf
