#include "coppice/io/format.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include "core/files/file_kind.h"
#include "io/format_table.h"
#include "io/loading/error_context.h"
#include "io/unread_formats.h"

namespace coppice {
namespace {

using detail::Format;
using detail::Source;
using Formats = std::vector<Format>;

/// A load keeps the list that it started with, so no lock is held while a format's code runs.
struct FormatRegistry {
  std::mutex mutex;
  std::shared_ptr<const Formats> formats = std::make_shared<Formats>(detail::builtInFormats());
};

FormatRegistry& formatRegistry() {
  static FormatRegistry registry;
  return registry;
}

std::shared_ptr<const Formats> currentFormats() {
  const std::scoped_lock lock(formatRegistry().mutex);
  return formatRegistry().formats;
}

const Format& identifyFormat(const Formats& formats, const Source& source) {
  const std::string extension = detail::lowerCaseExtension(source.file());
  const auto isNamed = [&](const Format& format) {
    return std::ranges::count(format.extensions, extension) > 0;
  };
  const auto recognizes = [&](const Format& format) {
    return format.recognizes(format.streams ? source.content().start() : source.bytes());
  };
  // This comes first, since a format may well be a zip archive.
  for (const Format& format : formats) {
    if (isNamed(format) && (!format.recognizes || recognizes(format))) return format;
  }
  for (const Format& format : formats) {
    if (!isNamed(format) && format.recognizes && recognizes(format)) return format;
  }
  // A program may have registered one of these formats, and its reader then says what is wrong.
  const bool isClaimed = std::ranges::any_of(formats, isNamed);
  if (const auto description =
          detail::describeUnreadFormat(source.bytes(), isClaimed ? "" : extension)) {
    source.fail({}, *description);
  }
  if (const auto description = detail::describeWrongFile(source.bytes())) {
    source.fail({}, std::string(*description));
  }
  if (std::ranges::all_of(source.bytes(), [](std::uint8_t byte) { return byte == 0; })) {
    source.fail({}, "holds only zero bytes, as after a copy or a download that failed");
  }
  std::string names;
  for (const Format& format : formats) {
    if (isNamed(format)) return format;
    names.append(names.empty() ? "" : ", ").append(format.name);
  }
  source.fail({}, "is not a model in a format that can be read (" + names + ")");
}

/// Holds a program's reader to what ours promise: a root, and errors that name the file.
Model readRegistered(const std::function<Model(ModelSource&)>& read, Source& source) {
  ModelSource outside(source);
  Model model = detail::withErrorSource(source, [&] { return read(outside); });
  if (!model.root) model.root = make<Group>();
  for (Warning& warning : std::exchange(model.warnings, {})) {
    const bool isOwn = warning.location.file.empty() || warning.location.file == source.file();
    source.warn(isOwn ? warning.location.place : "", isOwn ? warning.cause : warning.message());
  }
  return model;
}

}  // namespace

std::span<const std::uint8_t> ModelSource::bytes() const { return source_->bytes(); }
const std::filesystem::path& ModelSource::file() const { return source_->file(); }
const LoadOptions& ModelSource::options() const { return source_->options(); }

void ModelSource::fail(std::string place, std::string cause) const {
  source_->fail(std::move(place), std::move(cause));
}

void ModelSource::warn(std::string place, std::string cause) {
  source_->warn(std::move(place), std::move(cause));
}

void ModelSource::setProgress(double fraction) const {
  source_->setProgress(fraction > 0 ? std::min(fraction, 1.0) : 0);
}

std::optional<std::filesystem::path> ModelSource::findFile(std::string_view reference,
                                                           const std::string& place) {
  return source_->findFile(reference, place);
}

std::vector<std::uint8_t> ModelSource::readFile(const std::filesystem::path& file) {
  return source_->readFile(file);
}

Model ModelSource::loadPart(const std::filesystem::path& file) { return source_->loadPart(file); }

void registerFormat(ModelFormat format) {
  if (format.name.empty() || !format.read) {
    throw UsageError("a format needs a name and a read function");
  }
  if (format.extensions.empty() && !format.recognizes) {
    throw UsageError("a format needs an extension or a function that recognizes it");
  }
  for (std::string& extension : format.extensions) {
    extension = detail::toLower(extension);
    if (!extension.starts_with('.')) extension.insert(extension.begin(), '.');
  }
  const auto read = [own = std::move(format.read)](Source& source) {
    return readRegistered(own, source);
  };
  const std::scoped_lock lock(formatRegistry().mutex);
  auto formats = std::make_shared<Formats>(*formatRegistry().formats);
  std::erase_if(*formats, [&](const Format& other) { return other.name == format.name; });
  formats->insert(formats->begin(), {std::move(format.name), std::move(format.extensions),
                                     std::move(format.recognizes), read});
  formatRegistry().formats = std::move(formats);
}

Model detail::readModel(Source& source) {
  checkCancelled();
  const std::shared_ptr<const Formats> formats = currentFormats();
  const Format& format = identifyFormat(*formats, source);
  Model model = format.read(source);
  if (!format.hasUpAxis) model.upAxis = source.options().upAxis.value_or(model.upAxis);
  if (model.root) attachProvenance(*model.root, std::move(source.provenance()));
  return model;
}

}  // namespace coppice
