#include <QBoxLayout>
#include <QLineEdit>
#include <QMimeData>
#include <QToolButton>
#include <QTreeWidget>

#include "canvas/graph_canvas.h"
#include "look/icons.h"
#include "model/conversions.h"
#include "panels/panel.h"

namespace coppice::editor {
namespace {

class NodeTypeTree : public QTreeWidget {
 protected:
  QStringList mimeTypes() const override { return {nodeTypeMime}; }

  QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override {
    auto* dragged = new QMimeData;
    dragged->setData(nodeTypeMime, items.value(0)->data(0, Qt::UserRole).toString().toUtf8());
    return dragged;
  }
};

class LibraryPanel : public Panel {
 public:
  LibraryPanel(Workspace& workspace, std::function<void(const CatalogEntry&)> addNode,
               std::function<void()> addModule)
      : Panel(workspace), addNode_(std::move(addNode)) {
    words_.setPlaceholderText("Search");
    words_.setClearButtonEnabled(true);
    words_.addAction(iconNamed("search", theme::quietText), QLineEdit::LeadingPosition);
    QBoxLayout* bar = addBar();
    bar->addWidget(&words_);
    bar->addWidget(iconButton("module", "Add a module of your own…", std::move(addModule)));
    tree_.setHeaderHidden(true);
    tree_.setIndentation(12);
    tree_.setDragEnabled(true);
    tree_.setUniformRowHeights(true);
    column_->addWidget(&tree_);

    connect(&words_, &QLineEdit::textChanged, this, [this] { fill(); });
    connect(&words_, &QLineEdit::returnPressed, this, [this] { add(tree_.currentItem()); });
    connect(&tree_, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { add(item); });
    follow(workspace.catalogChanged, [this] { fill(); });
    fill();
  }

 private:
  void add(const QTreeWidgetItem* item) const {
    const QString type = item ? item->data(0, Qt::UserRole).toString() : "";
    if (!type.isEmpty()) addNode_({.type = type.toStdString()});
  }

  static QTreeWidgetItem* addBranch(QTreeWidgetItem* parent, const QString& name) {
    auto* branch = new QTreeWidgetItem(parent, {name});
    branch->setFlags(Qt::ItemIsEnabled);
    return branch;
  }

  /// While searching, the best match's module comes first.
  void fill() {
    tree_.clear();
    const Catalog& catalog = workspace_.catalog;
    const bool isSearch = !words_.text().trimmed().isEmpty();
    std::map<QString, QTreeWidgetItem*> branches;
    for (const CatalogModule& module : isSearch ? std::vector<CatalogModule>() : catalog.modules) {
      QTreeWidgetItem* branch = branches[module.name] =
          addBranch(tree_.invisibleRootItem(), module.name);
      branch->setToolTip(0, module.description);
      if (!module.usable) branch->setIcon(0, iconNamed("error", theme::error));
    }
    std::map<QRgb, QIcon> icons;
    for (const CatalogEntry& entry :
         isSearch ? searchCatalog(catalog.entries, words_.text()) : catalog.entries) {
      QTreeWidgetItem*& module = branches[entry.module];
      if (!module) module = addBranch(tree_.invisibleRootItem(), entry.module);
      const QString family = isSearch ? "" : qtText(entry.type).section("::", 1, -2);
      QTreeWidgetItem*& parent = family.isEmpty() ? module : branches[entry.module + ' ' + family];
      if (!parent) parent = addBranch(module, family);

      auto* item = new QTreeWidgetItem(parent, {entry.title.mid(family.size()).trimmed()});
      QIcon& icon = icons[entry.color.rgb()];
      if (icon.isNull()) icon = swatchIcon(entry.color);
      item->setIcon(0, icon);
      item->setData(0, Qt::UserRole, qtText(entry.type));
      item->setToolTip(
          0, QString("<b>%1</b><br>%2<p>Drag it to the canvas, or double-click.")
                 .arg(qtText(entry.type).toHtmlEscaped(), entry.description.toHtmlEscaped()));
      if (isSearch && !tree_.currentItem()) tree_.setCurrentItem(item);
    }
    if (isSearch) tree_.expandAll();
  }

  std::function<void(const CatalogEntry&)> addNode_;
  QLineEdit words_;
  NodeTypeTree tree_;
};

}  // namespace

Panel* makeLibraryPanel(Workspace& workspace, std::function<void(const CatalogEntry&)> addNode,
                        std::function<void()> addModule) {
  return new LibraryPanel(workspace, std::move(addNode), std::move(addModule));
}

}  // namespace coppice::editor
