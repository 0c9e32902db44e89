#include "window/welcome.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QPointer>
#include <QToolButton>
#include <algorithm>

#include "look/icons.h"
#include "model/conversions.h"
#include "window/examples.h"

namespace coppice::editor {
namespace {

/// Without a picture, it shows an icon.
QIcon tileIcon(const QImage& picture, std::string_view icon, const QSize& size) {
  QPixmap tile(size * 2);
  tile.fill(Qt::transparent);
  QPainter painter(&tile);
  painter.setRenderHint(QPainter::Antialiasing);
  QPainterPath outline;
  outline.addRoundedRect(tile.rect(), 10, 10);
  if (picture.isNull()) {
    painter.fillPath(outline, theme::well);
    iconNamed(icon, theme::quietText)
        .paint(&painter, {tile.rect().center() - QPoint(32, 32), QSize(64, 64)});
  } else {
    const QImage fitted =
        picture.scaled(tile.size(), Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
    painter.setBrushOrigin(tile.rect().center() - fitted.rect().center());
    painter.fillPath(outline, fitted);
  }
  painter.end();
  return {tile};
}

class Welcome : public QWidget {
 public:
  Welcome(QWidget& window, Files& files, Document& document)
      : QWidget(&window),
        files_(files),
        focusBefore_(window.focusWidget()),
        opened_(document.opened.connect([this] { dismiss(); })) {
    setObjectName("welcome");
    card_.setObjectName("card");
    (new QGridLayout(this))->addWidget(&card_, 0, 0, Qt::AlignCenter);
    auto* column = new QVBoxLayout(&card_);
    column->setContentsMargins(22, 18, 22, 16);
    column->setSpacing(10);
    column->addWidget(
        new QLabel("<span style='font-size: 22px; font-weight: bold'>Coppice</span> "
                   "&nbsp; Start from nothing, or from an example."));
    column->addLayout(makeTiles(std::clamp(window.width() / 7, 110, 320)));
    column->addLayout(makeFileRow());
    window.installEventFilter(this);
    setGeometry(window.rect());
    show();
    setFocus();
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Resize) setGeometry(parentWidget()->rect());
    return false;
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter(this).fillRect(rect(), QColor(0, 0, 0, 150));
  }

  void mousePressEvent(QMouseEvent* event) override {
    if (!card_.geometry().contains(event->position().toPoint())) dismiss();
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_Escape || !event->text().isEmpty()) dismiss();
  }

 private:
  void dismiss() {
    if (focusBefore_) focusBefore_->setFocus();
    hide();
    deleteLater();
  }

  QToolButton* makeButton(const QString& text, const QIcon& icon, const QString& tip,
                          std::function<void()> action) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setIcon(icon);
    button->setToolTip("<p>" + tip.toHtmlEscaped());
    button->setCursor(Qt::PointingHandCursor);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(button, &QToolButton::clicked, this, std::move(action));
    return button;
  }

  QLayout* makeTiles(int tileWidth) {
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    const QSize tileSize(tileWidth, tileWidth * 5 / 8);
    const std::vector<Example> examples = listExamples();
    const int columns = examples.size() < 8 ? 4 : 5;
    const auto add = [&](QToolButton* tile) {
      tile->setIconSize(tileSize);
      tile->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
      grid->addWidget(tile, grid->count() / columns, grid->count() % columns);
    };
    add(makeButton("Empty graph", tileIcon({}, "add", tileSize), "Start from nothing.",
                   [this] { files_.makeNew(); }));
    for (const Example& example : examples) {
      const QString name = qtPath(example.file.stem()).replace('_', ' ');
      add(makeButton(name.left(1).toUpper() + name.mid(1),
                     tileIcon(pictureOfExample(example), "coppice", tileSize), example.summary,
                     [this, example] { files_.open(example.file); }));
    }
    return grid;
  }

  QLayout* makeFileRow() {
    auto* row = new QHBoxLayout;
    row->addWidget(
        makeButton("Open…", iconNamed("open"), "Open a graph file.", [this] { files_.open(); }));
    for (const QString& file : files_.recentFiles().mid(0, 4)) {
      const QString name =
          fontMetrics().elidedText(qtPath(pathOf(file).filename()), Qt::ElideMiddle, 130);
      row->addWidget(
          makeButton(name, iconNamed("new"), file, [this, file] { files_.open(pathOf(file)); }));
    }
    row->addStretch();
    return row;
  }

  Files& files_;
  QPointer<QWidget> focusBefore_;
  QFrame card_;
  Connection opened_;
};

}  // namespace

void showWelcome(QWidget& window, Files& files, Document& document) {
  new Welcome(window, files, document);
}

}  // namespace coppice::editor
