#pragma once

#include <QStringList>
#include <QTemporaryDir>
#include <filesystem>

namespace coppice::editor {

/// A hidden folder that export nodes write in, so that a person can be asked before their files
/// replace others. It goes when this does.
class ExportStaging {
 public:
  /// Throws if `destination` cannot be written in.
  explicit ExportStaging(const QString& destination);

  std::filesystem::path folder() const;
  /// The names of the files that `deliver` would replace with different ones.
  QStringList clashes() const;
  /// Moves the files to the destination. Throws if one cannot be.
  void deliver() const;

 private:
  QStringList names() const;

  std::filesystem::path destination_;
  QTemporaryDir staging_;
};

}  // namespace coppice::editor
