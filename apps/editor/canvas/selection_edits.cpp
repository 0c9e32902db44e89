#include "canvas/selection_edits.h"

#include <QClipboard>
#include <QGuiApplication>
#include <algorithm>

#include "model/conversions.h"

namespace coppice::editor {
namespace {

/// Moves the nodes together, so that the first corner of their box is at `corner`.
proc::Positions placedAt(proc::Positions positions, const Vec2& corner) {
  Vec2 least(std::numeric_limits<double>::infinity());
  for (const auto& [name, position] : positions) least = glm::min(least, position);
  for (auto& [name, position] : positions) position += corner - least;
  return positions;
}

/// The graph with the selected nodes, even if their positions are not yet in the file.
std::string selectionAsXml(const Document& document) {
  proc::Graph copy = proc::Graph::parse(document.graph().copy(document.selection().plainNodes()),
                                        document.graph().file(), document.graph().engine());
  for (const std::string& name : document.selection().plainNodes()) {
    copy.setPosition(name, positionOf(document.diagram().find(name)->rect.topLeft()));
  }
  return copy.toXml();
}

/// Turns a flag on for all the selected nodes, unless all have it.
void toggleFlag(Document& document, std::string_view step, bool proc::NodeView::* flag,
                void (proc::Graph::*set)(std::string_view, bool)) {
  const std::vector<std::string> names = document.selection().plainNodes();
  const bool allHaveIt = std::ranges::all_of(
      names, [&](const std::string& name) { return document.diagram().find(name)->view.*flag; });
  document.edit(step, [&](proc::Graph& graph) {
    for (const std::string& name : names) (graph.*set)(name, !allHaveIt);
  });
}

}  // namespace

void selectAll(Document& document) {
  Selection all = document.selection();
  for (const NodeBox& box : document.diagram().boxes) all.nodes.insert(box.view.name);
  for (std::size_t note = 0; note < document.diagram().notes.size(); ++note) all.notes.insert(note);
  document.select(all);
}

void deleteSelection(Document& document, bool reconnect) {
  const Selection doomed = document.selection();
  const bool deleted = document.edit("Delete", [&](proc::Graph& graph) {
    (graph.*
     (reconnect ? &proc::Graph::dissolveNodes : &proc::Graph::removeNodes))(doomed.plainNodes());
    std::size_t gone = 0;
    for (const std::size_t note : doomed.notes) graph.removeNote(note - gone++);
  });
  if (deleted) document.select({});
}

void copySelection(const Document& document) {
  QGuiApplication::clipboard()->setText(qtText(selectionAsXml(document)));
}

void pasteAtPointer(GraphCanvas& canvas) {
  std::vector<std::string> names;
  const bool pasted = canvas.document().edit("Paste", [&](proc::Graph& graph) {
    names = graph.paste(QGuiApplication::clipboard()->text().toStdString());
    const std::set<std::string> isNew(names.begin(), names.end());
    proc::Positions positions;
    proc::Positions automatic;
    for (const proc::NodeView& node : graph.nodes()) {
      if (!isNew.contains(node.name)) continue;
      if (!node.position && automatic.empty()) automatic = arranged(graph);
      positions[node.name] = node.position ? *node.position : automatic[node.name];
    }
    graph.setPositions(placedAt(positions, positionOf(canvas.pointer().world)));
  });
  if (pasted) canvas.document().select(Selection::of(names));
}

void duplicateSelection(GraphCanvas& canvas) {
  Document& document = canvas.document();
  const std::uint64_t step = document.newMergeKey();
  std::vector<std::string> names;
  const auto edits = [&](proc::Graph& graph) {
    names = graph.paste(graph.copy(document.selection().plainNodes()), {30, 30});
  };
  if (!document.edit("Duplicate", edits, step)) return;
  document.select(Selection::of(names));
  canvas.grabSelection(step);
}

void toggleMuted(Document& document) {
  toggleFlag(document, "Mute", &proc::NodeView::muted, &proc::Graph::setMuted);
}

void toggleFolded(Document& document) {
  toggleFlag(document, "Fold", &proc::NodeView::folded, &proc::Graph::setFolded);
}

void linkSelection(Document& document) {
  std::multimap<double, std::string> chain;
  for (const std::string& name : document.selection().nodes) {
    chain.emplace(document.diagram().find(name)->rect.left(), name);
  }
  document.edit("Connect", [&](proc::Graph& graph) {
    for (auto next = std::next(chain.begin()); next != chain.end(); ++next) {
      graph.join({std::prev(next)->second}, {next->second});
    }
  });
}

void groupSelection(Document& document) {
  std::string node;
  const auto edits = [&](proc::Graph& graph) {
    node = graph.group(document.selection().plainNodes());
  };
  if (document.edit("Group", edits)) document.select(Selection::of({node}));
}

void ungroupSelection(Document& document) {
  std::vector<std::string> names;
  const auto edits = [&](proc::Graph& graph) {
    names = graph.ungroup(document.selection().active);
  };
  if (document.edit("Ungroup", edits)) document.select(Selection::of(names));
}

void enterOrLeaveGroup(Document& document) {
  const NodeBox* box = document.activeBox();
  if (box && !box->view.procedure.empty()) {
    document.enter(std::string(box->view.name));
  } else {
    document.leave();
  }
}

void addNote(GraphCanvas& canvas) {
  Document& document = canvas.document();
  const QRectF around = document.diagram().boundsOf(document.selection());
  const QRectF rect = around.isNull() ? QRectF(canvas.pointer().world, QSizeF(260, 120))
                                      : around.adjusted(-30, -80, 30, 30);
  std::size_t index = 0;
  const auto edits = [&](proc::Graph& graph) {
    index = graph.addNote(
        {"Note", positionOf(rect.topLeft()), positionOf({rect.width(), rect.height()})});
  };
  if (!document.edit("Add note", edits)) return;
  document.select({.notes = {index}});
  canvas.rename();
}

void arrangeNodes(GraphCanvas& canvas) {
  Document& document = canvas.document();
  const bool isPart = document.selection().plainNodes().size() > 1 &&
                      document.selection().nodes.size() < document.diagram().boxes.size();
  document.edit("Arrange", [&](proc::Graph& graph) {
    if (!isPart) {
      graph.setPositions(arranged(graph));
      return;
    }
    proc::Positions positions = arranged(proc::Graph::parse(
        graph.copy(document.selection().plainNodes()), graph.file(), graph.engine()));
    positions.erase(inputTable);
    positions.erase(outputTable);
    const QRectF before = document.diagram().boundsOf(document.selection());
    graph.setPositions(placedAt(positions, positionOf(before.topLeft())));
  });
  if (!isPart) canvas.frameAll();
}

}  // namespace coppice::editor
