#include "model/export_staging.h"

#include <QDirIterator>

#include "coppice/core/error.h"

#include "model/conversions.h"
#include "model/file_digest.h"

namespace coppice::editor {

ExportStaging::ExportStaging(const QString& destination)
    : destination_(std::filesystem::canonical(pathOf(destination))),
      staging_(destination + "/.coppice-XXXXXX") {
  if (!staging_.isValid()) {
    throw Error({destination_.string()},
                "cannot be written in: " + staging_.errorString().toStdString());
  }
}

std::filesystem::path ExportStaging::folder() const { return pathOf(staging_.path()); }

QStringList ExportStaging::names() const {
  QStringList found;
  QDirIterator files(staging_.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
  while (files.hasNext()) found << QDir(staging_.path()).relativeFilePath(files.next());
  found.sort();
  return found;
}

QStringList ExportStaging::clashes() const {
  QStringList found = names();
  found.removeIf([this](const QString& name) {
    const std::filesystem::path old = destination_ / pathOf(name);
    return !exists(old) || digestOf(old) == digestOf(folder() / pathOf(name));
  });
  return found;
}

void ExportStaging::deliver() const {
  for (const QString& name : names()) {
    const std::filesystem::path file = weakly_canonical(destination_ / pathOf(name));
    if (*file.lexically_relative(destination_).begin() == "..") {
      throw Error({file.string()}, "it lies outside the output folder " + destination_.string());
    }
    create_directories(file.parent_path());
    rename(folder() / pathOf(name), file);
  }
}

}  // namespace coppice::editor
