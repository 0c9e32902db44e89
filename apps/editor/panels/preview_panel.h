#pragma once

#include <QComboBox>
#include <QLabel>
#include <QStackedWidget>

#include "coppice/viewport/viewport.h"

#include "panels/image_view.h"
#include "panels/panel.h"

namespace coppice::editor {

/// Shows the previewer's result: in 3D, as an image, or as text.
class PreviewPanel : public Panel {
 public:
  explicit PreviewPanel(Workspace& workspace);

  Viewport& sceneView() { return sceneView_; }

 private:
  void present(bool isAnother);
  void chooseLook();
  void listSubjects();
  void showState();
  void frame();

  Scene scene_;
  Box framed_;
  bool shaded_ = true;
  std::vector<std::optional<proc::SocketRef>> subjects_;
  QComboBox chooser_;
  QLabel failure_;
  QLabel summary_;
  QStackedWidget pages_;
  QLabel textView_;
  ImageView imageView_;
  std::unique_ptr<QWidget> sceneWidget_;
  Viewport& sceneView_;
};

}  // namespace coppice::editor
