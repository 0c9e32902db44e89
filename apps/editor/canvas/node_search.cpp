#include "canvas/node_search.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>
#include <algorithm>

#include "controls/popups.h"
#include "look/icons.h"
#include "model/conversions.h"

namespace coppice::editor {
namespace {

class NodeSearch : public QFrame {
 public:
  NodeSearch(QWidget& host, std::vector<CatalogEntry> offers, const QString& typed,
             std::function<void(const CatalogEntry&)> chosen)
      : QFrame(&host, Qt::Popup), offers_(std::move(offers)), chosen_(std::move(chosen)) {
    setObjectName("popup");
    setAttribute(Qt::WA_DeleteOnClose);
    setFixedSize(360, 380);
    words_.setPlaceholderText("Search for a node");
    words_.addAction(iconNamed("search", theme::quietText), QLineEdit::LeadingPosition);
    list_.setColumnCount(2);
    list_.setHeaderHidden(true);
    list_.setRootIsDecorated(false);
    list_.setUniformRowHeights(true);
    list_.setMouseTracking(true);
    list_.setFocusPolicy(Qt::NoFocus);
    list_.header()->setStretchLastSection(false);
    list_.header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_.header()->resizeSection(1, 135);
    about_.setObjectName("quiet");
    about_.setTextFormat(Qt::PlainText);
    about_.setWordWrap(true);
    about_.setAlignment(Qt::AlignTop);
    about_.setFixedHeight(3 * fontMetrics().lineSpacing());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->addWidget(&words_);
    column->addWidget(&list_);
    column->addWidget(&about_);

    connect(&words_, &QLineEdit::textChanged, this, [this] { narrow(); });
    connect(&words_, &QLineEdit::returnPressed, this, [this] { choose(); });
    connect(&list_, &QTreeWidget::itemClicked, this, [this] { choose(); });
    connect(&list_, &QTreeWidget::itemEntered, this,
            [this](QTreeWidgetItem* item) { list_.setCurrentItem(item); });
    connect(&list_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
      about_.setText(item ? item->data(0, Qt::UserRole).toString() : "Nothing matches.");
    });
    words_.setText(typed);
    if (typed.isEmpty()) narrow();
    words_.setFocus();
  }
  NodeSearch(const NodeSearch&) = delete;
  NodeSearch& operator=(const NodeSearch&) = delete;
  ~NodeSearch() override { list_.disconnect(this); }

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    const int key = event->key();
    const int step = key == Qt::Key_Down       ? 1
                     : key == Qt::Key_Up       ? -1
                     : key == Qt::Key_PageDown ? 10
                     : key == Qt::Key_PageUp   ? -10
                                               : 0;
    if (step == 0 || found_.empty()) {
      QFrame::keyPressEvent(event);
      return;
    }
    const int row = std::clamp(list_.currentIndex().row() + step, 0, list_.topLevelItemCount() - 1);
    list_.setCurrentItem(list_.topLevelItem(row));
  }

 private:
  void narrow() {
    found_ = searchCatalog(offers_, words_.text());
    list_.clear();
    QList<QTreeWidgetItem*> items;
    for (const CatalogEntry& entry : found_) {
      const QString socket = entry.socket.empty() ? "" : " › " + qtText(entry.socket);
      auto* item = new QTreeWidgetItem(QStringList{entry.title, entry.module + socket});
      QIcon& icon = icons_[entry.color.rgb()];
      if (icon.isNull()) icon = swatchIcon(entry.color);
      item->setIcon(0, icon);
      item->setData(0, Qt::UserRole, entry.description);
      item->setForeground(1, theme::quietText);
      items << item;
    }
    list_.addTopLevelItems(items);
    list_.setCurrentItem(list_.topLevelItem(0));
  }

  void choose() {
    if (!list_.currentItem()) return;
    close();
    chosen_(found_[list_.currentIndex().row()]);
  }

  std::vector<CatalogEntry> offers_;
  std::vector<CatalogEntry> found_;
  std::function<void(const CatalogEntry&)> chosen_;
  std::map<QRgb, QIcon> icons_;
  QLineEdit words_;
  QTreeWidget list_;
  QLabel about_;
};

std::vector<CatalogEntry> offersThatFit(const Workspace& workspace, const LooseWire& wire) {
  const proc::Graph& graph = workspace.document.graph();
  const bool isOutput = wire.side == Side::Output;
  std::vector<CatalogEntry> offers{
      {.module = "Table",
       .title = isOutput ? "Output" : "Input",
       .description = isOutput ? "Makes this one of the procedure's outputs."
                               : "Exposes this as one of the procedure's inputs.",
       .color = theme::table}};
  std::vector<CatalogEntry> rest = workspace.catalog.entries;
  for (const proc::TypeFit& fit :
       isOutput ? graph.typesAfter(wire.end) : graph.typesBefore(wire.end)) {
    const auto entry = std::ranges::find(rest, fit.type, &CatalogEntry::type);
    if (entry == rest.end()) continue;
    offers.push_back(*entry);
    if (!(fit.converts && entry->takesAnyType)) offers.back().socket = fit.socket;
    entry->takesAnyType = false;
  }
  std::ranges::copy_if(rest, std::back_inserter(offers), &CatalogEntry::takesAnyType);
  return offers;
}

}  // namespace

std::vector<CatalogEntry> offersFor(const Workspace& workspace,
                                    const std::optional<LooseWire>& wire) {
  if (wire && !wire->end.socket.empty()) return offersThatFit(workspace, *wire);
  std::vector<CatalogEntry> offers = workspace.catalog.entries;
  const proc::Graph& graph = workspace.document.graph();
  for (const std::string& name : graph.procedures()) {
    if (name == graph.editedProcedure()) continue;
    offers.push_back({.type = "Core::Procedure",
                      .module = "Group",
                      .title = qtText(name),
                      .description = "Calls this procedure of the file.",
                      .color = theme::group,
                      .procedure = name});
  }
  return offers;
}

void showNodeSearch(QWidget& host, const QPoint& at, std::vector<CatalogEntry> offers,
                    const QString& typed, std::function<void(const CatalogEntry&)> chosen) {
  showPopupAt(*new NodeSearch(host, std::move(offers), typed, std::move(chosen)),
              host.mapToGlobal(at - QPoint(40, 20)));
}

}  // namespace coppice::editor
