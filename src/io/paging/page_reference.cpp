#include "io/paging/page_reference.h"

#include <map>
#include <mutex>

#include "core/text/text.h"
#include "io/loading/load_model.h"

namespace coppice::detail {
namespace {

Page readFilePage(const PageReference& reference, LoadOptions options, ModelReader readModel) {
  if (const Value& up = reference.data["upAxis"]; !up.isNull()) {
    options.upAxis = up.as<std::string>() == "Z" ? Axis::Z : Axis::Y;
  }
  if (const Value& scene = reference.data["scene"]; !scene.isNull()) {
    options.scene = scene.as<std::int64_t>();
  }
  if (const Value& variant = reference.data["variant"]; !variant.isNull()) {
    options.variant = variant.as<std::string>();
  }
  Model model = loadModel(std::nullopt, reference.file, options, readModel);
  return {std::move(model.root), std::move(model.warnings)};
}

struct PageReaders {
  std::mutex mutex;
  std::map<std::string, PageReader> byType;
};

// Never destroyed: a scene's threads may outlive the other statics.
PageReaders& pageReaders() {
  static auto* const readers = new PageReaders;
  return *readers;
}

class SourceOfReference : public ReferencedPageSource {
 public:
  SourceOfReference(PageReference reference, const LoadOptions& options, ModelReader readModel)
      : reference_(std::move(reference)),
        options_{.beforeReading = options.beforeReading,
                 .packages = options.packages,
                 .mayRead = options.mayRead,
                 .onDependency = options.onDependency},
        readModel_(readModel) {}

  Page load() const override {
    if (reference_.type == "file") return readFilePage(reference_, options_, readModel_);
    return reader()(reference_, options_);
  }

  PageReference reference(std::vector<std::string>& /*warnings*/) const override {
    return reference_;
  }

 private:
  PageReader reader() const {
    auto& [mutex, byType] = pageReaders();
    const std::scoped_lock lock(mutex);
    if (const auto found = byType.find(reference_.type); found != byType.end())
      return found->second;
    throw Error({reference_.file.string()},
                reference_.type == "procedure"
                    ? "a program must call registerGraphFormat before it can run graphs"
                    : "there is no source of the type " + quote(reference_.type));
  }

  PageReference reference_;
  LoadOptions options_;
  ModelReader readModel_;
};

}  // namespace

void registerPageReader(const std::string& type, PageReader reader) {
  auto& [mutex, byType] = pageReaders();
  const std::scoped_lock lock(mutex);
  byType[type] = std::move(reader);
}

std::shared_ptr<const PageSource> sourceNamedBy(Source& model, PageReference reference) {
  if (const auto refusal = model.access().refusal(reference.file)) {
    model.warn({}, *refusal);
    model.protectOriginal();
    // Not a reference, which a save would pass on as one that the program had made.
    return pageFromFunction([cause = *refusal]() -> std::shared_ptr<Node> { throw Error(cause); });
  }
  LoadOptions options = model.options();
  model.callBeforeReading(reference.file);
  options.mayRead = [policy = model.access().policy(), callers = options.mayRead](
                        const std::filesystem::path& file, bool byDefault) {
    byDefault = byDefault || policy->allowsByDefault(file);
    return callers ? callers(file, byDefault) : byDefault;
  };
  return std::make_shared<SourceOfReference>(std::move(reference), options, model.modelReader());
}

std::shared_ptr<const PageSource> sourceOfFile(const std::filesystem::path& file,
                                               const LoadOptions& options, ModelReader readModel) {
  if (file.empty()) throw UsageError("a page's file needs a name");
  if (options.upAxis == Axis::X) throw UsageError("the up axis must be Y or Z");
  Value data;
  if (options.upAxis) data.set("upAxis", options.upAxis == Axis::Z ? "Z" : "Y");
  if (options.scene) data.set("scene", *options.scene);
  if (!options.variant.empty()) data.set("variant", options.variant);
  return std::make_shared<SourceOfReference>(
      PageReference{"file", std::filesystem::absolute(file).lexically_normal(), std::move(data)},
      options, readModel);
}

}  // namespace coppice::detail
