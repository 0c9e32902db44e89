#include "io/ply/packed_cloud.h"
#include "io/ply/ply.h"
#include "io/ply/shapes.h"
#include "io/points/around_origin.h"
#include "io/points/text_or_binary.h"
#include "io/text/words.h"

namespace coppice::detail::ply {

bool recognizes(std::span<const std::uint8_t> bytes) {
  const std::string start = lowerCaseStart(bytes, 64);
  return start.size() > 3 && start.starts_with("ply") && isSpace(start[3]);
}

Model read(Source& source) {
  TextOrBinary file(source);
  const Header header = readHeader(source, file.content());
  const bool isText = header.encoding == Encoding::Text;
  if (!isText) file.expectBinary();

  auto root = make<Group>();
  if (isPackedCloud(header, file.content().size())) {
    auto [cloud, origin] =
        readAroundOrigin([&](const Vec3& at) { return readPackedCloud(source, header, at); });
    addCloud(source, std::move(cloud), groupAt(origin, *root));
  } else {
    auto [records, origin] = readAroundOrigin([&](const Vec3& at) {
      return isText ? readText(source, file.content(), header, at) : readBinary(source, header, at);
    });
    addShapes(source, header, std::move(records), groupAt(origin, *root));
  }
  return {.root = std::move(root)};
}

}  // namespace coppice::detail::ply
