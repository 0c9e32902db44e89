#pragma once

#include <QImage>
#include <QString>
#include <filesystem>
#include <vector>

namespace coppice::editor {

struct Example {
  std::filesystem::path file;
  QString summary;
};

/// Found from where the program lies. Empty if the examples are not there.
std::filesystem::path exampleFolder();
std::vector<Example> listExamples();
/// Null if the editor has none of it.
QImage pictureOfExample(const Example& example);

}  // namespace coppice::editor
