#pragma once

#include <QElapsedTimer>
#include <QString>
#include <QTimer>
#include <future>

#include "coppice/core/progress.h"
#include "coppice/core/signal.h"

namespace coppice::editor {

/// Does one piece of work at a time on another thread. All else happens on the window's.
class BackgroundTask {
 public:
  /// Gives what is then to be done on the window's thread.
  using Work = std::function<std::function<void()>(Progress&)>;

  BackgroundTask();
  BackgroundTask(const BackgroundTask&) = delete;
  BackgroundTask& operator=(const BackgroundTask&) = delete;
  ~BackgroundTask();

  /// Takes the place of earlier work. That is cancelled unless it ends soon, so the preview keeps
  /// up with a number that is being dragged.
  void start(Work work);
  void cancel();

  bool busy() const { return running_.valid(); }
  /// Whether it has been busy for long enough to be worth a progress bar.
  bool isSlow() const { return busy() && age_.elapsed() > 150; }
  double fraction() const { return busy() ? progress_->fraction() : 0; }

  Signal<> progressed;  ///< Also when it starts and ends.
  Signal<QString> failed;

 private:
  void poll();

  std::unique_ptr<Progress> progress_;
  std::future<std::function<void()>> running_;
  Work waiting_;
  QElapsedTimer age_;
  QTimer timer_;
};

}  // namespace coppice::editor
