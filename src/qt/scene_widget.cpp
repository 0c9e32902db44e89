#include "coppice/qt/scene_widget.h"

#include <QAbstractEventDispatcher>
#include <QElapsedTimer>
#include <QGuiApplication>
#include <QLabel>
#include <QOpenGLContext>
#include <QScreen>
#include <QTimer>
#include <algorithm>
#include <optional>

#include "qt/qt_events.h"
#include "viewport/viewport_host.h"

namespace coppice {
namespace {

Error noContextError() {
  return Error(
      "Qt cannot make an OpenGL 3.3 context for the scene. It needs a driver for desktop OpenGL "
      "(on Debian or Ubuntu: apt-get install libgl1 libgl1-mesa-dri), and a platform plugin that "
      "supports it");
}

/// On these, the whole window around a `QOpenGLWidget` is drawn with OpenGL. Without any, it could
/// show no message, and Qt 6.4 crashes.
void requireOpenGlForTheWindow() {
  const QString platform = QGuiApplication::platformName();
  if (platform != "xcb" && !platform.startsWith("wayland")) return;
  if (!QOpenGLContext().create()) throw noContextError();
}

}  // namespace

struct SceneWidget::State {
  State(SceneWidget& owner, detail::ViewportHost& shown);

  /// Called around each sleep of the event loop, which is how edits from anywhere are noticed.
  void schedule();
  void runFrame();
  void tick();
  void paint();
  void readSize() const;
  void dropRenderer();
  void checkContext();

  template <class Action>
  void guarded(const Action& action) {
    try {
      action();
    } catch (const std::exception& error) {
      report(error);
    }
  }
  void report(const std::exception& error);

  SceneWidget& widget;
  detail::ViewportHost& host;
  detail::QtEvents events{host.events()};
  std::optional<Renderer> renderer;
  std::function<void(const std::exception&)> errorHandler;
  QLabel errorLabel{&widget};
  QElapsedTimer sinceFrame;
  bool moving = false;  // The last frame changed the picture, so the next probably will.
  bool paintRequested = false;
  QTimer timer;  // Qt's connections end with it.
  Connection wake;
};

SceneWidget::State::State(SceneWidget& owner, detail::ViewportHost& shown)
    : widget(owner), host(shown) {
  errorLabel.setTextFormat(Qt::PlainText);
  errorLabel.setWordWrap(true);
  errorLabel.setStyleSheet("background: #7a1f1f; color: white; padding: 8px");
  errorLabel.hide();
  sinceFrame.start();
  timer.setSingleShot(true);
  timer.setTimerType(Qt::PreciseTimer);
  connect(&timer, &QTimer::timeout, &timer, [this] { runFrame(); });

  QAbstractEventDispatcher* dispatcher = QAbstractEventDispatcher::instance();
  connect(dispatcher, &QAbstractEventDispatcher::aboutToBlock, &timer, [this] { schedule(); });
  connect(dispatcher, &QAbstractEventDispatcher::awake, &timer, [this] { schedule(); });
  wake = host.scene().onPost([dispatcher] { dispatcher->wakeUp(); });
}

void SceneWidget::State::schedule() {
  if (host.sceneIsInFrame() || timer.isActive()) return;
  if (!host.wantsTick() && (paintRequested || !host.pictureIsStale())) return;
  const auto period = static_cast<qint64>(1000 / std::max(60.0, widget.screen()->refreshRate()));
  timer.start(static_cast<int>(std::max<qint64>(0, period - sinceFrame.elapsed())));
}

// A frame that will be drawn runs in `paint`, so that its `draw` phase is for this widget's camera.
// Others run here: those that may change nothing, and all while Qt does not paint the widget.
void SceneWidget::State::runFrame() {
  sinceFrame.start();
  if (paintRequested || !(moving || host.pictureIsStale())) tick();
  if (moving || host.pictureIsStale()) {
    paintRequested = true;
    widget.update();
  }
}

void SceneWidget::State::tick() {
  if (host.sceneIsInFrame()) return;
  moving = false;
  guarded([&] { moving = host.tick(); });

  if (host.loop().quitRequested()) {
    host.loop().requestQuit(false);
    QTimer::singleShot(0, widget.window(), &QWidget::close);
  }
}

void SceneWidget::State::paint() {
  paintRequested = false;
  readSize();
  tick();
  if (!renderer) {
    paintRequested = true;  // Asking again would not help.
    return;
  }
  widget.makeCurrent();  // A behaviour may have drawn elsewhere.
  guarded([&] { host.draw(*renderer, widget.defaultFramebufferObject()); });
}

void SceneWidget::State::readSize() const {
  const double ratio = widget.devicePixelRatio();
  const QSize pixels = widget.size() * ratio;
  host.resize({pixels.width(), pixels.height()}, ratio);
}

void SceneWidget::State::dropRenderer() {
  if (!renderer) return;
  widget.makeCurrent();
  renderer.reset();
  widget.doneCurrent();
}

// Without a context, Qt only logs a warning, and never calls `initializeGL` or `paintGL`. But it
// may also just be making one later, so this tries for itself.
void SceneWidget::State::checkContext() {
  if (widget.isValid()) return;
  QOpenGLContext trial;
  trial.setFormat(widget.format());
  if (trial.create()) return;
  // Nobody sees such a window, and Qt 6.4 would crash in painting it.
  if (QGuiApplication::platformName() == "offscreen") widget.window()->setUpdatesEnabled(false);
  report(noContextError());
}

void SceneWidget::State::report(const std::exception& error) {
  if (const auto handler = errorHandler) {
    handler(error);
    return;
  }
  errorLabel.setText(QString::fromUtf8(error.what()));
  errorLabel.resize(widget.width(), errorLabel.heightForWidth(widget.width()));
  errorLabel.show();
}

SceneWidget::SceneWidget(Scene& scene, QWidget* parent) : QOpenGLWidget(parent), Viewport(scene) {
  requireOpenGlForTheWindow();
  // Not among the initialisers: making its label sends this widget an event, which reads `state_`.
  state_ = std::make_unique<State>(*this, *host_);
  QSurfaceFormat surface = QSurfaceFormat::defaultFormat();
  if (surface.version() < qMakePair(3, 3)) {
    surface.setVersion(3, 3);
    surface.setProfile(QSurfaceFormat::CoreProfile);
  }
  surface.setRenderableType(QSurfaceFormat::OpenGL);  // Newer Qt may prefer OpenGL ES.
  surface.setSamples(0);  // The renderer has multisampled targets of its own.
  setFormat(surface);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

SceneWidget::~SceneWidget() {
  state_->dropRenderer();
  const auto last = std::move(state_);  // Destroying its label sends this widget an event.
}

void SceneWidget::onError(std::function<void(const std::exception&)> handler) {
  state_->errorHandler = std::move(handler);
}

QSize SceneWidget::sizeHint() const { return {640, 480}; }

bool SceneWidget::event(QEvent* event) {
  if (!state_) return QOpenGLWidget::event(event);
  if (event->type() == QEvent::MouseButtonPress && state_->renderer) state_->errorLabel.hide();
  // The widget's own handlers come first, for a subclass to accept what it wants for itself.
  const bool handled = QOpenGLWidget::event(event);
  if (event->type() == QEvent::Show) state_->checkContext();
  if (handled && event->isInputEvent() && event->isAccepted()) return true;
  bool used = false;
  state_->guarded([&] { used = state_->events.feed(*event); });
  if (used) event->accept();
  return used || handled;
}

// Qt calls this for each new context: after a move to another window, or a reset of the device.
void SceneWidget::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, &state_->timer,
          [this] { state_->dropRenderer(); });
  state_->guarded([&] { state_->renderer.emplace(Context::Current); });
}

void SceneWidget::paintGL() { state_->paint(); }

}  // namespace coppice
