#include <QBoxLayout>
#include <QListWidget>
#include <QToolButton>
#include <algorithm>

#include "controls/popups.h"
#include "look/icons.h"
#include "model/conversions.h"
#include "panels/panel.h"

namespace coppice::editor {
namespace {

class ProceduresPanel : public Panel {
 public:
  explicit ProceduresPanel(Workspace& workspace)
      : Panel(workspace),
        remove_(iconButton("delete", "Remove this procedure", [this] { remove(); })) {
    column_->addWidget(&list_);
    list_.setIconSize({16, 16});
    list_.setToolTip("Click to edit a procedure, and double-click to rename it");
    QBoxLayout* bar = addBar();
    bar->addWidget(iconButton("add", "Add an empty procedure", [this] { add(); }));
    bar->addWidget(remove_);
    bar->addStretch();

    connect(&list_, &QListWidget::itemClicked, this,
            [this] { document_.goTo(names_[list_.currentRow()]); });
    connect(&list_, &QListWidget::itemActivated, this, [this] { rename(); });
    follow(document_.changed, [this] { fill(); });
    fill();
  }

 private:
  void fill() {
    const proc::Graph& graph = document_.graph();
    std::vector<std::string> names = graph.procedures();
    names.insert(names.begin(), std::string());
    if (std::exchange(names_, names) != names) {
      list_.clear();
      for (const std::string& name : names) {
        new QListWidgetItem(iconNamed(name.empty() ? "coppice" : "group"), qtText(name), &list_);
      }
    }
    list_.item(0)->setText(qtText(graph.name()));
    list_.setCurrentRow(
        static_cast<int>(std::ranges::find(names, graph.editedProcedure()) - names.begin()));
    remove_->setEnabled(!graph.editedProcedure().empty());
  }

  void add() {
    std::string name = "procedure";
    for (int number = 2; std::ranges::count(names_, name) > 0; ++number)
      name = "procedure" + std::to_string(number);
    if (!document_.edit("Add procedure", [&](proc::Graph& graph) { graph.addProcedure(name); }))
      return;
    document_.goTo(name);
    rename();
  }

  void remove() {
    document_.edit("Remove procedure",
                   [](proc::Graph& graph) { graph.removeProcedure(graph.editedProcedure()); });
  }

  void rename() {
    const auto accept = [this, old = names_[list_.currentRow()]](const QString& text) {
      return document_.edit("Rename procedure", [&](proc::Graph& graph) {
        graph.renameProcedure(old, text.trimmed().toStdString());
      });
    };
    editText(*list_.viewport(), list_.visualItemRect(list_.currentItem()),
             {.text = list_.currentItem()->text(), .accept = accept});
  }

  QListWidget list_;
  QToolButton* remove_;
  std::vector<std::string> names_;
};

}  // namespace

Panel* makeProceduresPanel(Workspace& workspace) { return new ProceduresPanel(workspace); }

}  // namespace coppice::editor
