#pragma once

#include <QWidget>

#include "model/workspace.h"

class QBoxLayout;
class QToolButton;

namespace coppice::editor {

/// What a dock holds: a column of widgets that follow the workspace.
class Panel : public QWidget {
 public:
  explicit Panel(Workspace& workspace);

 protected:
  /// Calls `slot` at each firing, for as long as the panel lives.
  template <class... Args, class Slot>
  void follow(Signal<Args...>& signal, Slot slot) {
    connections_.push_back(signal.connect(std::move(slot)));
  }

  /// Adds a row of small widgets.
  QBoxLayout* addBar();

  Workspace& workspace_;
  Document& document_;
  QBoxLayout* column_;

 private:
  std::vector<Connection> connections_;
};

QToolButton* iconButton(std::string_view icon, const QString& tip, std::function<void()> clicked);

// The panels that nothing else needs to know more of.
Panel* makeLibraryPanel(Workspace& workspace, std::function<void(const CatalogEntry&)> addNode,
                        std::function<void()> addModule);
Panel* makeProceduresPanel(Workspace& workspace);
Panel* makeProblemsPanel(Workspace& workspace);
Panel* makePropertiesPanel(Workspace& workspace);
Panel* makeAttributesPanel(Workspace& workspace);
Panel* makeTimePanel(Workspace& workspace);

/// The file's problems, and those of the last run.
std::vector<proc::Problem> allProblems(const Workspace& workspace);

}  // namespace coppice::editor
