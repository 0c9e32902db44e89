#include "render/backends.h"

#include <cstdlib>

#include "render/cpu/cpu_backend.h"
#include "render/gl/gl_backend.h"

namespace coppice::detail::render {

Backends::Backends(Context context) {
  const char* chosen = std::getenv("COPPICE_DEVICE");
  if (context != Context::Current && chosen != nullptr && chosen == std::string_view("cpu")) {
    cpu_ = cpu::makeBackend();
  } else {
    gl_ = gl::makeBackend(context);
  }
  last_ = cpu_ ? cpu_.get() : gl_.get();
}

void Backends::beginFrame(const Frame& frame) {
  if (changed_ && changed_->empty()) {
    changed_ = frame.changed;
  } else {
    changed_.reset();
  }
}

void Backends::draw(const Job& job) {
  Frame& frame = job.shots.front()->frame;
  const RowRun all{0, static_cast<std::uint32_t>(frame.placements.size())};
  frame.changed = std::exchange(changed_, std::nullopt).value_or(std::vector{all});
  last_->draw(job);
  changed_.emplace();
}

std::size_t Backends::cachedObjects() const {
  return (cpu_ ? cpu_->cachedObjects() : 0) + (gl_ ? gl_->cachedObjects() : 0);
}

}  // namespace coppice::detail::render
