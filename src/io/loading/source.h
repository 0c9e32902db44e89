#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/io/model.h"

#include "core/text/text.h"
#include "io/common/passthrough.h"
#include "io/loading/file_bytes.h"
#include "io/loading/file_finder.h"

namespace coppice::detail {

class Source;

/// Reads a source in whichever format it has. The table of formats lies above the readers, so this
/// is how one of them loads another model: a robot's mesh, or a page.
using ModelReader = Model (*)(Source& source);

/// What is wanted of a model that is a part of another. A reader may skip the rest.
enum class PartNeeds { Everything, Geometry };

/// The file being read, with what the reader of every format needs. For one thread at a time.
class Source {
 public:
  /// Only a source that refers to other models needs `readModel`.
  Source(FileBytes content, const std::filesystem::path& file, const LoadOptions& options,
         ModelReader readModel = nullptr);
  /// A file that is read as a part of `whole`, and shares its warnings and budgets.
  Source(std::span<const std::uint8_t> bytes, const std::filesystem::path& file, Source& whole);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const std::filesystem::path& file() const { return file_; }
  std::span<const std::uint8_t> bytes() const { return content_.all(); }
  /// For a reader that need not hold the whole file at once.
  FileBytes& content() const { return content_; }
  const LoadOptions& options() const { return options_; }
  ModelReader modelReader() const { return readModel_; }
  FileFinder& finder() { return finder_; }
  FileAccess& access() const { return *access_; }
  /// Whether another file names this one, as a robot does its meshes.
  bool isNested() const { return whole_ != nullptr; }
  PartNeeds needs() const { return needs_; }

  [[noreturn]] void fail(std::string place, std::string cause) const;

  /// Keeps the first hundred warnings, and counts the rest.
  void warn(std::string place, std::string cause);
  /// Whether the next warning would be kept, so that its place is worth working out.
  bool keepsWarnings() const;
  std::vector<Warning> takeWarnings();

  /// Notes valid data that is not read. That matters only to a save of the model, which warns.
  void noteUnread(std::string_view what);
  /// Keeps a save of the model from replacing this file or the model's own, since they hold or
  /// name more than was read.
  void protectOriginal();
  /// For the model's root and meshes to carry.
  Provenance& provenance() { return provenance_; }

  /// Reports how far the reading is, from 0 to 1, and throws if the load is cancelled. A part only
  /// does the latter. The fraction never falls. The load's threads may call it, one at a time.
  void setProgress(double fraction) const;

  /// Seeks a file that this one names at `place`. Warns if it is missing, or another is used.
  std::optional<std::filesystem::path> findFile(std::string_view reference,
                                                const std::string& place);
  /// Must come before any other file is opened. Throws if the model may not read there. What
  /// `LoadOptions::beforeReading` throws ends the load, even if a reader catches it.
  void beforeOpening(const std::filesystem::path& file);
  /// Calls `LoadOptions::beforeReading` alone, for a file that a page may read later.
  void callBeforeReading(const std::filesystem::path& file);
  /// Calls that, and reads the file.
  std::vector<std::uint8_t> readFile(const std::filesystem::path& file);
  /// Loads a model of any format as a part of this one, in its own axes, and takes its warnings.
  /// Throws an error that names that file, also if parts are nested in a circle or too deep.
  Model loadPart(const std::filesystem::path& file, PartNeeds needs = PartNeeds::Everything);

  /// Throws again if the load was cancelled or refused a file. Call it first in any handler that
  /// turns an error into a warning or another error.
  void throwIfStopped() const;

  /// Counts memory that the file is about to be unpacked into. Gives the cause of a failure if the
  /// total would pass `Limits::fileBytes`.
  [[nodiscard]] std::optional<std::string> reserve(std::uint64_t count, std::uint64_t bytesEach);
  std::uint64_t reservedBytes() const { return top_->reservedBytes_; }

 private:
  mutable FileBytes content_;
  std::filesystem::path file_;
  LoadOptions options_;
  ModelReader readModel_;
  std::shared_ptr<FileAccess> access_;
  FileFinder finder_;
  const Source* whole_ = nullptr;
  PartNeeds needs_ = PartNeeds::Everything;
  Provenance provenance_;

  /// The file that the user asked for. Only its copies of the members below are used.
  Source* top_ = this;
  std::exception_ptr refusal_;
  std::size_t nestedLoads_ = 0;
  std::vector<Warning> warnings_;
  std::size_t droppedWarnings_ = 0;
  std::uint64_t reservedBytes_ = 0;
};

}  // namespace coppice::detail
