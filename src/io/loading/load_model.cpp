#include "io/loading/load_model.h"

#include <new>

#include "coppice/scene/transform.h"
#include "coppice/scene/variants.h"

#include "core/threads/progress_scope.h"

namespace coppice::detail {
namespace {

void showVariant(const Model& model, const Source& source) {
  if (source.options().variant.empty()) return;
  try {
    selectVariant(model.root, source.options().variant);
  } catch (const UsageError& error) {
    source.fail({}, error.cause());
  }
}

}  // namespace

Model loadModel(std::optional<std::span<const std::uint8_t>> bytes,
                const std::filesystem::path& file, const LoadOptions& options,
                ModelReader readModel) {
  if (options.upAxis == Axis::X) throw UsageError("the up axis must be Y or Z");
  // A load with no `Progress` of its own stops with the work that it is a part of.
  const ProgressScope scope(options.progress ? options.progress : ProgressScope::current());
  checkCancelled();
  if (options.progress) options.progress->setFraction(0);
  if (!bytes) {
    if (options.beforeReading) options.beforeReading(file);
    reportDependency(file, options);
  }
  try {
    Source source(bytes ? FileBytes(*bytes) : FileBytes(file), file, options, readModel);
    Model model;
    // Whatever a reader made of a cancellation or a refusal, that is what the caller gets.
    try {
      model = readModel(source);
    } catch (...) {
      source.throwIfStopped();
      throw;
    }
    source.throwIfStopped();
    showVariant(model, source);
    model.warnings = source.takeWarnings();
    if (options.upAxis) turnUpAxis(model, *options.upAxis);
    if (options.progress) options.progress->setFraction(1);
    return model;
  } catch (const std::bad_alloc&) {
    throw Error({file.string()}, "there is not enough memory to load it");
  }
}

void turnUpAxis(Model& model, Axis up) {
  if (model.upAxis == up) return;
  auto turn = make<Transform>();
  turn->setRotation(up == Axis::Z ? pi / 2 : -pi / 2, Axis::X);
  for (const auto& child : *model.root) turn->addChild(child);
  model.root->clearChildren();
  model.root->addChild(turn);
  model.upAxis = up;
}

}  // namespace coppice::detail
