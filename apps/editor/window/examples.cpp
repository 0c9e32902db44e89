#include "window/examples.h"

#include <QDir>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"

#include "model/conversions.h"

namespace coppice {
namespace detail {
std::string_view examplePicture(std::string_view fileName);
}

namespace editor {

std::filesystem::path exampleFolder() {
  std::error_code missing;
  return std::filesystem::canonical(programFolder() / COPPICE_GRAPHS_FROM_PROGRAM, missing);
}

std::vector<Example> listExamples() {
  if (exampleFolder().empty()) return {};
  std::vector<Example> examples;
  for (const QFileInfo& found :
       QDir(qtPath(exampleFolder())).entryInfoList({"*.xml"}, QDir::Files)) {
    QFile file(found.filePath());
    if (!file.open(QFile::ReadOnly)) continue;
    // An example begins with a comment that says what it is.
    const QString head = QString::fromUtf8(file.read(2000)).section("<graph", 0, 0);
    examples.push_back(
        {pathOf(found.filePath()), head.section("<!--", 1).section("-->", 0, 0).simplified()});
  }
  return examples;
}

QImage pictureOfExample(const Example& example) {
  const std::string_view bytes = detail::examplePicture(example.file.stem().string() + ".jpg");
  if (bytes.empty()) return {};
  const ImageData image =
      decodeImage({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  const Size size = image.size();
  const QImage::Format format =
      image.channels() == 3 ? QImage::Format_RGB888 : QImage::Format_RGBA8888;
  return QImage(image.bytes().data(), size.width, size.height, size.width * image.channels(),
                format)
      .copy();
}

}  // namespace editor
}  // namespace coppice
