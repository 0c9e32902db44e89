#pragma once

#include <QWidget>
#include <exception>
#include <functional>
#include <memory>

#include "coppice/viewport/viewport.h"

namespace coppice {

/// Like a `SceneWidget`, but the CPU draws, and Qt needs no OpenGL to show the picture.
class RasterSceneWidget : public QWidget, public Viewport {
 public:
  explicit RasterSceneWidget(Scene& scene, QWidget* parent = nullptr);
  ~RasterSceneWidget() override;

  /// As `SceneWidget::onError`.
  void onError(std::function<void(const std::exception&)> handler);

  QSize sizeHint() const override;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace coppice
