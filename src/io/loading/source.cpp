#include "io/loading/source.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "coppice/core/file.h"
#include "coppice/core/limits.h"

namespace coppice::detail {
namespace {

constexpr std::size_t mostWarnings = 100;
constexpr std::size_t maxNesting = 8;
// A few small files that each name the next many times would otherwise load for ever.
constexpr std::size_t maxNestedLoads = 10'000;

LoadOptions nestedOptions(LoadOptions options) {
  options.upAxis.reset();
  options.scene.reset();
  options.variant.clear();
  return options;
}

}  // namespace

// NOLINTNEXTLINE(modernize-pass-by-value): the caller keeps its options.
Source::Source(FileBytes content, const std::filesystem::path& file, const LoadOptions& options,
               ModelReader readModel)
    : content_(std::move(content)),
      file_(file),
      options_(options),
      readModel_(readModel),
      access_(std::make_shared<FileAccess>(file, options)),
      finder_(file.parent_path(), *access_) {}

Source::Source(std::span<const std::uint8_t> bytes, const std::filesystem::path& file,
               Source& whole)
    : content_(bytes),
      file_(file),
      options_(nestedOptions(whole.options_)),
      readModel_(whole.readModel_),
      access_(whole.access_),
      finder_(file.parent_path(), *access_),
      whole_(&whole),
      top_(whole.top_) {}

void Source::fail(std::string place, std::string cause) const {
  throw Error({file_.string(), std::move(place)}, std::move(cause));
}

void Source::warn(std::string place, std::string cause) {
  if (keepsWarnings()) {
    top_->warnings_.push_back({{file_.string(), std::move(place)}, std::move(cause)});
  } else {
    ++top_->droppedWarnings_;
  }
}

bool Source::keepsWarnings() const { return top_->warnings_.size() < mostWarnings; }

std::vector<Warning> Source::takeWarnings() {
  if (droppedWarnings_ > 0) {
    warnings_.push_back(
        {{file_.string()}, fmt::format("{} more warnings are not shown", droppedWarnings_)});
  }
  droppedWarnings_ = 0;
  return std::exchange(warnings_, {});
}

void Source::protectOriginal() {
  std::error_code ignored;
  top_->provenance_.originals.insert(std::filesystem::absolute(file_, ignored));
  top_->provenance_.originals.insert(std::filesystem::absolute(top_->file_, ignored));
}

void Source::noteUnread(std::string_view what) {
  protectOriginal();
  std::vector<std::string>& unread = top_->provenance_.unread;
  if (unread.size() >= mostWarnings) return;
  std::string cause =
      fmt::format("not read from {}, and so not saved: {}", quote(file_.filename().string()), what);
  if (std::ranges::count(unread, cause) == 0) unread.push_back(std::move(cause));
}

void Source::setProgress(double fraction) const {
  checkCancelled();
  Progress* progress = whole_ ? nullptr : options_.progress;
  if (progress && fraction > progress->fraction()) progress->setFraction(fraction);
}

std::optional<std::filesystem::path> Source::findFile(std::string_view reference,
                                                      const std::string& place) {
  FoundFile found = finder_.find(reference);
  if (!found.message.empty()) warn(place, std::move(found.message));
  if (!found.file) protectOriginal();
  return std::move(found.file);
}

void Source::beforeOpening(const std::filesystem::path& file) {
  if (const auto refusal = access_->refusal(file)) throw Error(*refusal);
  callBeforeReading(file);
  reportDependency(file, options_);
}

void Source::callBeforeReading(const std::filesystem::path& file) {
  throwIfStopped();
  try {
    if (options_.beforeReading) options_.beforeReading(file);
  } catch (...) {
    top_->refusal_ = std::current_exception();
    throw;
  }
}

std::vector<std::uint8_t> Source::readFile(const std::filesystem::path& file) {
  beforeOpening(file);
  return coppice::readFile(file);
}

Model Source::loadPart(const std::filesystem::path& file, PartNeeds needs) {
  std::size_t depth = 0;
  for (const Source* outer = this; outer; outer = outer->whole_) {
    std::error_code ignored;
    if (std::filesystem::equivalent(outer->file_, file, ignored)) {
      throw Error({file.string()}, "cannot be a part of itself");
    }
    ++depth;
  }
  if (depth > maxNesting || (whole_ && ++top_->nestedLoads_ > maxNestedLoads)) {
    throw Error({file.string()}, "is one too many of the files that are parts of parts");
  }
  const std::vector<std::uint8_t> bytes = readFile(file);
  Source part(bytes, file, *this);
  part.needs_ = needs;
  return readModel_(part);
}

void Source::throwIfStopped() const {
  if (top_->refusal_) std::rethrow_exception(top_->refusal_);
  checkCancelled();
}

std::optional<std::string> Source::reserve(std::uint64_t count, std::uint64_t bytesEach) {
  const std::uint64_t limit = limits().fileBytes;
  std::uint64_t& reserved = top_->reservedBytes_;
  if (reserved > limit || (bytesEach > 0 && count > (limit - reserved) / bytesEach)) {
    return fmt::format("the file unpacks to more than the limit of {} bytes (Limits::fileBytes)",
                       limit);
  }
  reserved += count * bytesEach;
  return std::nullopt;
}

}  // namespace coppice::detail
