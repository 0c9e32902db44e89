#include "core/files/file_kind.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/text/text.h"

namespace coppice::detail {
namespace {

using namespace std::string_view_literals;

struct WrongFile {
  std::string_view start;
  std::string_view description;
};

constexpr std::array wrongFiles{
    WrongFile{"version https://git-lfs",
              "is a Git LFS pointer, not the file itself: fetch it with `git lfs pull`"},
    WrongFile{"/annex/objects/",
              "is a git-annex pointer, not the file itself: fetch it with `git annex get`"},
    WrongFile{"PK\x03\x04", "is a zip archive: unpack it first"},
    WrongFile{"\x1F\x8B\x08", "is compressed with gzip: unpack it first"},
    WrongFile{"\x28\xB5\x2F\xFD", "is compressed with Zstandard: unpack it first"},
    WrongFile{"\3757zXZ", "is compressed with xz: unpack it first"},
    WrongFile{"7z\xBC\xAF", "is a 7-Zip archive: unpack it first"},
    WrongFile{"Rar!\x1A", "is a RAR archive: unpack it first"},
    WrongFile{"%PDF-", "is a PDF document"},
    WrongFile{"{\\rtf", "is a rich text document: save it as plain text"},
    WrongFile{"\0\x05\x16\x07"sv, "is macOS's record of a file's attributes, not the file itself"},
};

}  // namespace

std::optional<std::string_view> describeWrongFile(std::span<const std::uint8_t> bytes) {
  const auto head = bytes.first(std::min<std::size_t>(bytes.size(), 1024));
  for (const WrongFile& kind : wrongFiles) {
    if (asText(head).starts_with(kind.start)) return kind.description;
  }
  std::string storage;
  const std::string text = toLower(decodeText(head, storage));
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) {
    if (head.size() == bytes.size()) return "is empty";
  } else if (text[first] == '<' && (text.find("<!doctype html") != std::string::npos ||
                                    text.find("<html") != std::string::npos)) {
    return "is a web page (HTML), not the file itself: download the raw file";
  }
  return std::nullopt;
}

bool isPackedFile(std::span<const std::uint8_t> bytes) {
  return describeWrongFile(bytes).value_or("").ends_with("unpack it first");
}

}  // namespace coppice::detail
