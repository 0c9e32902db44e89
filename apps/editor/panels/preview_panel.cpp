#include "panels/preview_panel.h"

#include <QBoxLayout>
#include <QToolButton>
#include <algorithm>

#include "coppice/qt/raster_scene_widget.h"
#include "coppice/qt/scene_widget.h"

#include "look/theme.h"
#include "model/conversions.h"

namespace coppice::editor {
namespace {

std::unique_ptr<QWidget> makeSceneWidget(Scene& scene) {
  if (SceneWidget::isAvailable()) return std::make_unique<SceneWidget>(scene);
  return std::make_unique<RasterSceneWidget>(scene);
}

}  // namespace

PreviewPanel::PreviewPanel(Workspace& workspace)
    : Panel(workspace),
      sceneWidget_(makeSceneWidget(scene_)),
      sceneView_(dynamic_cast<Viewport&>(*sceneWidget_)) {
  chooser_.setToolTip("What to preview. Ctrl+Shift+click a node to see it here.");
  chooser_.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  chooser_.setFocusPolicy(Qt::NoFocus);
  QBoxLayout* bar = addBar();
  bar->addWidget(&chooser_, 1);
  QToolButton* grid = iconButton("grid", "Show the floor",
                                 [this] { sceneView_.setGridVisible(!sceneView_.gridVisible()); });
  grid->setCheckable(true);
  bar->addWidget(grid);
  QToolButton* shade = iconButton("shade", "Show the occlusion and the ground's shadow", [this] {
    shaded_ = !shaded_;
    chooseLook();
  });
  shade->setCheckable(true);
  shade->setChecked(shaded_);
  bar->addWidget(shade);
  bar->addWidget(iconButton("frame", "Fit it in the view (Home)", [this] { frame(); }));

  for (QLabel* label : {&failure_, &summary_, &textView_}) {
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(label != &summary_);
  }
  failure_.setObjectName("failure");
  summary_.setObjectName("quiet");
  summary_.setContentsMargins(6, 2, 6, 2);
  summary_.setMinimumWidth(1);
  textView_.setAlignment(Qt::AlignCenter);
  textView_.setMargin(12);
  textView_.setMinimumSize(1, 1);
  textView_.setTextInteractionFlags(Qt::TextSelectableByMouse);
  sceneView_.onKey([this](Key key) {
    if (key == Key::Home || key == Key::F) frame();
  });
  pages_.setMinimumSize(160, 100);
  pages_.addWidget(&textView_);
  pages_.addWidget(&imageView_);
  pages_.addWidget(sceneWidget_.get());
  column_->addWidget(&pages_, 1);
  column_->addWidget(&failure_);
  column_->addWidget(&summary_);

  connect(&chooser_, &QComboBox::activated, this,
          [this](int index) { document_.watch(subjects_[index]); });
  follow(workspace.previewer.previewChanged, [this](bool isAnother) { present(isAnother); });
  follow(workspace.previewer.reported, [this] { showState(); });
  present(true);
  showState();
}

void PreviewPanel::present(bool isAnother) {
  const Preview& preview = workspace_.previewer.preview();
  scene_.root().clearChildren();
  imageView_.setImage(preview.pixels, preview.picture);
  if (isAnother) imageView_.fit();
  if (preview.nodes) {
    scene_.root().addChild(preview.nodes);
    pages_.setCurrentWidget(sceneWidget_.get());
    // The camera stays where it was put, unless that would show little of the result.
    const double before = framed_.empty() ? 0 : glm::length(framed_.size());
    const double now = glm::length(preview.bounds.size());
    const double slack = isAnother ? 1.3 : 2.5;
    if (!preview.bounds.empty() &&
        !(now < before * slack && before < now * slack &&
          glm::distance(framed_.center(), preview.bounds.center()) < now)) {
      frame();
    }
  } else if (!preview.picture.isNull()) {
    pages_.setCurrentWidget(&imageView_);
  } else {
    pages_.setCurrentWidget(&textView_);
  }
  chooseLook();
}

void PreviewPanel::chooseLook() {
  sceneView_.setRenderOptions(
      {.background = linearColor(theme::nodeBody.lighter(115)),
       .effects = shaded_ ? inspectionEffects(scene_)
                          : EffectOptions{.ambientOcclusion = false, .ground = false}});
}

void PreviewPanel::frame() {
  imageView_.fit();
  const Box& bounds = workspace_.previewer.preview().bounds;
  if (bounds.empty()) return;
  if (std::exchange(framed_, bounds).empty()) {
    sceneView_.resetView();
  } else {
    sceneView_.frame();
  }
}

void PreviewPanel::showState() {
  const Previewer& previewer = workspace_.previewer;
  const RunReport& report = previewer.report();
  const QString& text = previewer.preview().text;
  const bool isText = pages_.currentWidget() == &textView_;
  textView_.setText(previewer.subject() ? text
                                        : "Select a node, or connect an output,\nto see it here.");
  textView_.setEnabled(previewer.subject().has_value());
  summary_.setText(previewer.stopped() ? "Stopped. F5 runs it again." : isText ? "" : text);
  failure_.setText(
      ((report.failedNode.empty() ? "" : qtText(report.failedNode) + ": ") + report.failure)
          .left(240));
  failure_.setVisible(!report.failure.isEmpty());
  listSubjects();
}

void PreviewPanel::listSubjects() {
  const auto nameOf = [](const proc::SocketRef& socket) {
    return qtText((socket.node == outputTable ? "Output" : socket.node) + " › " + socket.socket);
  };
  const std::optional<proc::SocketRef>& watched = document_.watched();
  const std::optional<proc::SocketRef>& subject = workspace_.previewer.subject();
  subjects_ = {std::nullopt};
  for (const proc::Port& row : document_.diagram().find(outputTable)->view.inputs) {
    subjects_.emplace_back(proc::SocketRef{outputTable, row.socket.name});
  }
  const NodeBox* box = subject ? document_.diagram().find(subject->node) : nullptr;
  for (const proc::Port& output : box ? box->view.outputs : std::vector<proc::Port>()) {
    subjects_.emplace_back(proc::SocketRef{subject->node, output.socket.name});
  }
  chooser_.clear();
  for (const std::optional<proc::SocketRef>& each : subjects_) {
    chooser_.addItem(each                  ? nameOf(*each)
                     : subject && !watched ? "Automatic: " + nameOf(*subject)
                                           : "Automatic");
  }
  chooser_.setCurrentIndex(
      static_cast<int>(std::ranges::find(subjects_, watched) - subjects_.begin()));
}

}  // namespace coppice::editor
