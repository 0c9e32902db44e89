#pragma once

#include "model/catalog.h"
#include "model/previewer.h"

namespace coppice::editor {

/// All that the window shows. Its parts know of this, and not of each other.
struct Workspace {
  explicit Workspace(const proc::Engine& shared)
      : engine(shared), catalog(shared), document(shared) {}

  /// Looks again for modules, and at the files that the graph calls and reads.
  void refresh() {
    catalog = Catalog(engine);
    document.refresh();
    catalogChanged.fire();
  }

  proc::Engine engine;
  Catalog catalog;
  Document document;
  Previewer previewer{document};

  Signal<> catalogChanged;
  /// Asks the canvas to bring the selection into view.
  Signal<> revealWanted;
};

}  // namespace coppice::editor
