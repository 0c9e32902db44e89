#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "proc/editing/session.h"

/// Parts of a graph on their way to another: for groups and for the clipboard.
namespace coppice::detail::graphfile {

/// From the names that nodes have to those that they get.
using Renaming = std::map<std::string, std::string, std::less<>>;

/// Those of `names` that are no tables, each keeping its name. Throws if one does not exist.
Renaming selectNodes(const ResolvedGraph& graph, const std::vector<std::string>& names);

/// A new `<graph>` with copies of these nodes, the wires among them, the comments that belong to
/// either, and their positions moved by `offset`.
std::unique_ptr<Element> extractNodes(const Element& graph, const Renaming& nodes,
                                      const Vec2& offset = {});

/// Adds all the nodes of `graph` to the edited procedure, under names that are free there.
Renaming importNodes(Session& session, const Element& graph, const Vec2& offset,
                     std::vector<std::string>& newNames);

/// A child of a `<graph>` that is in no document, made if need be.
Element& sectionIn(Element& graph, std::string_view section);

/// The comments on the lines just above an element.
std::vector<Element*> commentsAbove(const Element& element);

struct Extent {
  Vec2 least;
  Vec2 most;

  Vec2 middle() const { return glm::round((least + most) / 2.0); }
};

/// Of the positions of the nodes that are no tables. Nothing if none has one.
std::optional<Extent> extentOf(const Element& graph);

}  // namespace coppice::detail::graphfile
