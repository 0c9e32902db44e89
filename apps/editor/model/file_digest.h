#pragma once

#include <QCryptographicHash>
#include <QFile>
#include <filesystem>

#include "model/conversions.h"

namespace coppice::editor {

/// Of a file's bytes, in hexadecimal. Empty if it cannot be read.
inline QByteArray digestOf(const std::filesystem::path& path) {
  QFile file(qtPath(path));
  QCryptographicHash hash(QCryptographicHash::Sha256);
  std::error_code ignored;
  if (!is_regular_file(path, ignored) || !file.open(QFile::ReadOnly)) return {};
  return hash.addData(&file) ? hash.result().toHex() : QByteArray();
}

}  // namespace coppice::editor
