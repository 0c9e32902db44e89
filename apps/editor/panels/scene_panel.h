#pragma once

#include <QTreeWidget>

#include "coppice/viewport/viewport.h"

#include "panels/panel.h"

namespace coppice::editor {

/// The tree of the scene that a viewport shows. A click in either selects in both, and what is
/// hidden stays so when the graph runs again.
class ScenePanel : public Panel {
 public:
  ScenePanel(Workspace& workspace, Viewport& viewport);
  ScenePanel(const ScenePanel&) = delete;
  ScenePanel& operator=(const ScenePanel&) = delete;
  /// The viewport may be gone by now.
  ~ScenePanel() override { tree_.disconnect(this); }

 private:
  /// The indices of the children that lead from the scene's root.
  using Route = std::vector<std::size_t>;

  static Route routeOf(const QTreeWidgetItem* item);
  /// Empty if the scene no longer has it.
  Path pathAlong(const Route& route) const;
  void fill(bool isAnother);
  void addChildren(QTreeWidgetItem* parent);
  void reveal(const std::optional<Hit>& hit);

  Viewport& viewport_;
  QTreeWidget tree_;
  std::set<Route> hidden_;
};

}  // namespace coppice::editor
