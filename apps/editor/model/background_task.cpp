#include "model/background_task.h"

namespace coppice::editor {

BackgroundTask::BackgroundTask() {
  timer_.setInterval(15);
  QObject::connect(&timer_, &QTimer::timeout, [this] { poll(); });
}

BackgroundTask::~BackgroundTask() { cancel(); }

void BackgroundTask::start(Work work) {
  if (busy()) {
    waiting_ = std::move(work);
    return;
  }
  progress_ = std::make_unique<Progress>();
  running_ = std::async(std::launch::async, std::move(work), std::ref(*progress_));
  age_.start();
  timer_.start();
  progressed.fire();
}

void BackgroundTask::cancel() {
  waiting_ = nullptr;
  if (busy()) progress_->cancel();
}

void BackgroundTask::poll() {
  constexpr int patience = 400;
  if (running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    if (waiting_ && age_.elapsed() > patience) progress_->cancel();
    progressed.fire();
    return;
  }
  timer_.stop();
  const bool isWanted = !progress_->cancelled();
  try {
    const std::function<void()> finish = running_.get();
    if (isWanted) finish();
  } catch (const std::exception& error) {
    if (isWanted) failed.fire(QString::fromUtf8(error.what()));
  }
  if (waiting_) start(std::exchange(waiting_, nullptr));
  progressed.fire();
}

}  // namespace coppice::editor
