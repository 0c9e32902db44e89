#include "window/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QProgressBar>
#include <QScreen>
#include <QStatusBar>
#include <QToolButton>
#include <QUrl>
#include <algorithm>

#include "controls/popups.h"
#include "look/icons.h"
#include "model/conversions.h"
#include "panels/preview_panel.h"
#include "panels/scene_panel.h"
#include "window/welcome.h"

namespace coppice::editor {
namespace {

QString settingsFileIn(const std::filesystem::path& folder) {
  return qtPath(folder / "editor.ini");
}

void showProblemCount(QToolButton& button, const std::vector<proc::Problem>& problems) {
  const auto errors = std::ranges::count(problems, true, &proc::Problem::isError);
  const auto count = errors > 0 ? errors : std::ssize(problems);
  const QString text = count == 0 ? "No problems"
                                  : QString("%1 %2%3").arg(count).arg(
                                        errors > 0 ? "error" : "warning", count > 1 ? "s" : "");
  if (text == button.text()) return;
  button.setText(text);
  button.setIcon(count == 0   ? iconNamed("fine", theme::quietText)
                 : errors > 0 ? iconNamed("error", theme::error)
                              : iconNamed("warning", theme::warning));
}

}  // namespace

void addRememberedModules(proc::Engine& engine, const std::filesystem::path& stateFolder) {
  const QSettings settings(settingsFileIn(stateFolder), QSettings::IniFormat);
  for (const QString& folder : settings.value("moduleFolders").toStringList()) {
    std::error_code gone;
    if (std::filesystem::is_directory(pathOf(folder), gone)) engine.addModuleFolder(pathOf(folder));
  }
}

MainWindow::MainWindow(const proc::Engine& engine, const std::filesystem::path& stateFolder)
    : settings_(settingsFileIn(stateFolder), QSettings::IniFormat),
      workspace_(engine),
      files_(*this, workspace_, settings_, stateFolder / "recovery"),
      canvas_(new GraphCanvas(workspace_)),
      menus_(*this, *canvas_, files_) {
  setWindowIcon(iconNamed("coppice", kindColor(proc::NodeKind::Generator).lighter()));
  setAcceptDrops(true);
  setCentralWidget(canvas_);
  addDocks();
  fillStatusBar();
  if (!restoreGeometry(settings_.value("geometry").toByteArray())) {
    const QRect room = screen()->availableGeometry();
    setGeometry(room.width() <= 1440 ? room : room.marginsRemoved(QMargins(60, 50, 60, 50)));
  }
  arrangeDocks();
  restoreState(settings_.value("docks").toByteArray());
  connections_.push_back(workspace_.document.changed.connect([this] { showTitle(); }));
  showTitle();
}

// The widgets refer to the workspace, so they go first.
MainWindow::~MainWindow() {
  connections_.clear();
  closeTextEditor(*this);
  while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) delete child;
}

void MainWindow::start(std::optional<proc::Graph> graph) {
  show();
  activateWindow();
  canvas_->setFocus();
  if (graph) {
    files_.adopt(std::move(*graph));
  } else {
    showWelcome(*this, files_, workspace_.document);
  }
  QTimer::singleShot(0, this, [this] { files_.offerRecovery(); });
}

void MainWindow::addDock(const QString& title, QWidget* panel) {
  auto* made = new QDockWidget(title, this);
  made->setObjectName(title);
  made->setWidget(panel);
  menus_.viewMenu().addAction(made->toggleViewAction());
}

QDockWidget* MainWindow::dock(const QString& title) const { return findChild<QDockWidget*>(title); }

void MainWindow::addDocks() {
  auto* preview = new PreviewPanel(workspace_);
  addDock("Nodes",
          makeLibraryPanel(
              workspace_, [this](const CatalogEntry& entry) { canvas_->addNodeInView(entry); },
              [this] { files_.addModule(); }));
  addDock("Procedures", makeProceduresPanel(workspace_));
  addDock("Problems", makeProblemsPanel(workspace_));
  addDock("Preview", preview);
  addDock("Properties", makePropertiesPanel(workspace_));
  addDock("Scene", new ScenePanel(workspace_, preview->sceneView()));
  addDock("Attributes", makeAttributesPanel(workspace_));
  addDock("Time", makeTimePanel(workspace_));
  connect(menus_.viewMenu().addAction("Reset the Layout"), &QAction::triggered, this,
          [this] { arrangeDocks(); });
}

void MainWindow::arrangeDocks() {
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  const auto stack = [this](Qt::DockWidgetArea area, const QStringList& titles) {
    for (const QString& title : titles) {
      dock(title)->setFloating(false);
      addDockWidget(area, dock(title));
      if (title != titles[0]) tabifyDockWidget(dock(titles[0]), dock(title));
      dock(title)->show();
    }
    dock(titles[0])->raise();
  };
  stack(Qt::LeftDockWidgetArea, {"Nodes"});
  stack(Qt::LeftDockWidgetArea, {"Procedures", "Problems"});
  stack(Qt::RightDockWidgetArea, {"Preview"});
  stack(Qt::RightDockWidgetArea, {"Properties", "Scene", "Attributes"});
  stack(Qt::BottomDockWidgetArea, {"Time"});
  resizeDocks({dock("Nodes"), dock("Preview")},
              {std::clamp(width() / 9, 190, 280), width() * 28 / 100}, Qt::Horizontal);
  resizeDocks({dock("Nodes"), dock("Procedures"), dock("Preview"), dock("Properties")},
              {height() * 6 / 10, height() * 3 / 10, height() * 45 / 100, height() * 45 / 100},
              Qt::Vertical);
}

void MainWindow::fillStatusBar() {
  auto* hint = new QLabel(usualHint);
  hint->setObjectName("quiet");
  hint->setIndent(6);
  hint->setMinimumWidth(1);
  auto* running = new QLabel("Running. Esc stops.");
  auto* progress = new QProgressBar;
  progress->setTextVisible(false);
  progress->setFixedWidth(140);
  QToolButton* problems = iconButton({}, "Show the problems", [this] {
    dock("Problems")->show();
    dock("Problems")->raise();
  });
  problems->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(hint, 1);
  statusBar()->addPermanentWidget(running);
  statusBar()->addPermanentWidget(progress);
  statusBar()->addPermanentWidget(problems);

  const auto showProgress = [this, running, progress] {
    const BackgroundTask& task =
        files_.exporting().busy() ? files_.exporting() : workspace_.previewer.task();
    running->setVisible(task.isSlow());
    progress->setVisible(task.isSlow());
    progress->setValue(qRound(task.fraction() * 100));
  };
  const auto countProblems = [this, problems] {
    showProblemCount(*problems, allProblems(workspace_));
  };
  connections_.push_back(workspace_.previewer.progressed.connect(showProgress));
  connections_.push_back(files_.exporting().progressed.connect(showProgress));
  connections_.push_back(workspace_.previewer.reported.connect(countProblems));
  connections_.push_back(workspace_.document.changed.connect(countProblems));
  connections_.push_back(
      canvas_->hintChanged.connect([hint](const QString& text) { hint->setText(text); }));
  connections_.push_back(files_.announced.connect(
      [this](const QString& text) { statusBar()->showMessage(text, 6000); }));
  showProgress();
  countProblems();
}

void MainWindow::showTitle() {
  const proc::Graph& graph = workspace_.document.graph();
  const QString name = graph.file().empty() ? "Untitled" : qtPath(graph.file().filename());
  setWindowTitle(name + (files_.showsExample() ? " (example)" : "") + "[*] – Coppice");
  setWindowModified(graph.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  canvas_->setFocus();  // Which accepts a value that is being typed.
  event->setAccepted(files_.mayQuit());
  if (!event->isAccepted()) return;
  settings_.setValue("geometry", saveGeometry());
  settings_.setValue("docks", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  const QString file = event->mimeData()->urls().value(0).toLocalFile();
  QTimer::singleShot(0, this, [this, file] { files_.open(pathOf(file)); });
}

}  // namespace coppice::editor
