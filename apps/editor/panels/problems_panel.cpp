#include <QBoxLayout>
#include <QListWidget>
#include <algorithm>

#include "look/icons.h"
#include "model/conversions.h"
#include "panels/panel.h"

namespace coppice::editor {
namespace {

class ProblemsPanel : public Panel {
 public:
  explicit ProblemsPanel(Workspace& workspace) : Panel(workspace) {
    list_.setWordWrap(true);
    list_.setSpacing(2);
    list_.setTextElideMode(Qt::ElideNone);
    list_.setResizeMode(QListView::Adjust);
    list_.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_.setVerticalScrollMode(QListView::ScrollPerPixel);
    column_->addWidget(&list_);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
      connect(&list_, signal, this, [this] { jumpTo(list_.currentRow()); });
    }
    follow(document_.changed, [this] { fill(); });
    follow(workspace.previewer.reported, [this] { fill(); });
    fill();
  }

 private:
  /// The nodes of this file need no file and no line.
  QString textOf(proc::Problem problem) const {
    if (isOwnProblem(document_.graph(), problem)) {
      problem.file.clear();
      if (!problem.node.empty()) problem.line = 0;
    }
    return qtText(problem.message());
  }

  void fill() {
    constexpr std::size_t most = 200;
    problems_ = allProblems(workspace_);
    const std::size_t count = problems_.size();
    problems_.resize(std::min(count, most));
    QStringList texts;
    for (const proc::Problem& problem : problems_) texts << textOf(problem);
    if (count == 0 || count > most)
      texts << (count == 0 ? "None" : QString("And %1 more").arg(count - most));
    if (std::exchange(texts_, texts) == texts) return;

    list_.clear();
    list_.addItems(texts);
    for (int row = 0; row < static_cast<int>(problems_.size()); ++row) {
      list_.item(row)->setIcon(problems_[row].isError ? errorIcon_ : warningIcon_);
    }
    if (count == 0 || count > most) list_.item(list_.count() - 1)->setFlags({});
  }

  void jumpTo(int row) {
    if (row < 0 || row >= static_cast<int>(problems_.size())) return;
    const proc::Problem problem = problems_[row];
    const proc::Graph& graph = document_.graph();
    if (problem.node.empty() || !isOwnProblem(graph, problem)) return;
    if (problem.procedure.empty() ||
        std::ranges::count(graph.procedures(), problem.procedure) > 0) {
      document_.goTo(problem.procedure);
      document_.select(Selection::of({problem.node}));
      workspace_.revealWanted.fire();
    }
  }

  QListWidget list_;
  QIcon errorIcon_ = iconNamed("error", theme::error);
  QIcon warningIcon_ = iconNamed("warning", theme::warning);
  std::vector<proc::Problem> problems_;
  QStringList texts_;
};

}  // namespace

std::vector<proc::Problem> allProblems(const Workspace& workspace) {
  const proc::Graph& graph = workspace.document.graph();
  const RunReport& report = workspace.previewer.report();
  std::vector<proc::Problem> problems;
  if (!report.failedNode.empty()) {
    problems.push_back({.file = ownFileName(graph),
                        .procedure = graph.editedProcedure(),
                        .node = report.failedNode,
                        .cause = report.failure.toStdString()});
  }
  for (const bool isError : {true, false}) {
    std::ranges::copy_if(workspace.document.problems(), std::back_inserter(problems),
                         [&](const proc::Problem& problem) { return problem.isError == isError; });
  }
  for (const Warning& warning : report.warnings) {
    problems.push_back({.isError = false,
                        .cause = Warning{{{}, warning.location.place}, warning.cause}.message()});
  }
  return problems;
}

Panel* makeProblemsPanel(Workspace& workspace) { return new ProblemsPanel(workspace); }

}  // namespace coppice::editor
