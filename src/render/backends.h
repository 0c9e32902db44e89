#pragma once

#include <memory>
#include <vector>

#include "render/backend.h"

namespace coppice::detail::render {

/// A renderer's back ends, and the choice between them.
class Backends {
 public:
  explicit Backends(Context context);

  /// That of the last job, or else the one that a job without GLSL would get.
  const Device& device() const { return last_->device(); }

  /// Notes the rows that a new frame has changed. It comes before the jobs of that frame.
  void beginFrame(const Frame& frame);

  void draw(const Job& job);
  void finish() { last_->finish(); }
  std::size_t cachedObjects() const;

 private:
  std::unique_ptr<Backend> cpu_;
  std::unique_ptr<Backend> gl_;
  Backend* last_ = nullptr;
  /// What OpenGL's copy of the placements lacks. Null stands for all rows.
  std::optional<std::vector<RowRun>> changed_;
};

}  // namespace coppice::detail::render
