#pragma once

#include <QOpenGLWidget>
#include <exception>
#include <functional>
#include <memory>

#include "coppice/viewport/viewport.h"

namespace coppice {

/// A Qt widget that shows a scene and runs its frames. It notices any edit made on the GUI thread;
/// other threads use `Scene::post`. A behaviour that asks to quit closes the widget's window.
class SceneWidget : public QOpenGLWidget, public Viewport {
 public:
  /// Throws if the display has no OpenGL at all.
  explicit SceneWidget(Scene& scene, QWidget* parent = nullptr);
  ~SceneWidget() override;

  /// Whether Qt has the OpenGL to show one. If not, a `RasterSceneWidget` serves.
  static bool isAvailable();

  /// Takes what a behaviour, a handler, a posted edit or the renderer throws, which must not cross
  /// Qt's event loop. Without a handler, the widget shows the message until the next click.
  void onError(std::function<void(const std::exception&)> handler);

  QSize sizeHint() const override;

 protected:
  bool event(QEvent* event) override;
  void initializeGL() override;
  void paintGL() override;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace coppice
