#pragma once

#include <QMainWindow>

#include "window/menus.h"

class QDockWidget;

namespace coppice::editor {

class MainWindow : public QMainWindow {
 public:
  /// It keeps its settings, and its copies of unsaved work, in `stateFolder`.
  MainWindow(const proc::Engine& engine, const std::filesystem::path& stateFolder);
  MainWindow(const MainWindow&) = delete;
  MainWindow& operator=(const MainWindow&) = delete;
  ~MainWindow() override;

  /// Shows the window with a graph, or else with the examples, and offers any work that was left
  /// unsaved.
  void start(std::optional<proc::Graph> graph = {});

  Workspace& workspace() { return workspace_; }
  GraphCanvas& canvas() { return *canvas_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void addDock(const QString& title, QWidget* panel);
  QDockWidget* dock(const QString& title) const;
  void addDocks();
  void arrangeDocks();
  void fillStatusBar();
  void showTitle();

  QSettings settings_;
  Workspace workspace_;
  Files files_;
  GraphCanvas* canvas_;
  Menus menus_;
  std::vector<Connection> connections_;
};

/// Lets an engine find the modules that were added in the editor before.
void addRememberedModules(proc::Engine& engine, const std::filesystem::path& stateFolder);

}  // namespace coppice::editor
