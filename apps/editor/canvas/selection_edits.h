#pragma once

#include "canvas/graph_canvas.h"

/// What the menus and the keys do to the selection.
namespace coppice::editor {

void selectAll(Document& document);
/// With `reconnect`, wires pass through where the nodes were.
void deleteSelection(Document& document, bool reconnect);
void copySelection(const Document& document);
void pasteAtPointer(GraphCanvas& canvas);
void duplicateSelection(GraphCanvas& canvas);
void toggleMuted(Document& document);
void toggleFolded(Document& document);
/// Joins each selected node to the next on its right.
void linkSelection(Document& document);
void groupSelection(Document& document);
void ungroupSelection(Document& document);
void enterOrLeaveGroup(Document& document);
/// Around the selected nodes, if there are any.
void addNote(GraphCanvas& canvas);
/// The selected nodes if there are several, and otherwise all.
void arrangeNodes(GraphCanvas& canvas);

}  // namespace coppice::editor
