#include <algorithm>

#include <fmt/core.h>

#include "io/fbx/syntax/arrays.h"
#include "io/fbx/syntax/record.h"

namespace coppice::detail::fbx {
namespace {

constexpr std::string_view binaryMagic = "Kaydara FBX Binary";
constexpr std::size_t versionOffset = 23;
constexpr std::uint32_t firstWideVersion = 7500;
constexpr std::size_t bestDeflateRatio = 1032;
constexpr std::size_t windowBytes = std::size_t{1} << 18;
constexpr std::size_t largestHeldArray = std::size_t{1} << 15;

class BinaryParser {
 public:
  explicit BinaryParser(Source& source) : source_(source), size_(source.content().size()) {}

  Record parse() && {
    const std::span<const std::uint8_t> header = take(versionOffset);
    if (header[binaryMagic.size() + 2] != 0) {
      fail("the file is damaged, as by an editor that saved it as text");
    }
    bigEndian_ = header.back() != 0;
    wide_ = read<std::uint32_t>() >= firstWideVersion;
    Record root;
    readChildren(root, size_, 0);
    return root;
  }

 private:
  [[noreturn]] void fail(std::string cause) const {
    source_.fail(fmt::format("byte {}", at_), std::move(cause));
  }

  void skip(std::uint64_t count) {
    if (count > size_ - at_) fail("the file is cut short");
    at_ += count;
  }

  /// The bytes last until the next call.
  std::span<const std::uint8_t> take(std::uint64_t count) {
    const std::size_t first = at_;
    skip(count);
    if (at_ > windowStart_ + window_.size()) {
      source_.setProgress(0.2 * static_cast<double>(first) / static_cast<double>(size_));
      windowStart_ = first;
      window_ = source_.content().piece(first, std::max<std::size_t>(count, windowBytes));
    }
    return window_.subspan(first - windowStart_, count);
  }

  template <class T>
  T read() {
    return readOrdered<T>(take(sizeof(T)).data(), bigEndian_);
  }

  std::uint64_t readSize() { return wide_ ? read<std::uint64_t>() : read<std::uint32_t>(); }

  void reserve(std::uint64_t count, std::uint64_t bytesEach) {
    if (const auto failure = source_.reserve(count, bytesEach)) fail(*failure);
  }

  void readChildren(Record& parent, std::size_t parentEnd, int depth) {
    if (depth > deepestRecord) fail("the records are nested too deeply");
    while (at_ < parentEnd) {
      Record record{.position = at_};
      std::uint64_t end = readSize();
      const std::uint64_t fields = readSize();
      const std::uint64_t fieldBytes = readSize();
      record.name = asText(take(read<std::uint8_t>()));
      if (end == 0 && record.name.empty()) return;
      if (end == 0) end = at_ + std::min<std::uint64_t>(fieldBytes, size_);  // Maya may omit it.
      if (end > size_)
        fail("the file is cut short: record " + quote(record.name) + " ends beyond it");
      if (end > parentEnd || end < at_ || fields > end - at_) {
        fail("record " + quote(record.name) + " has an impossible size");
      }
      reserve(fields + 2, sizeof(Field));
      for (std::uint64_t index = 0; index < fields; ++index) readField(record);
      readChildren(record, end, depth + 1);
      if (at_ > end) fail("record " + quote(record.name) + " holds more than its size says");
      at_ = end;
      parent.children.push_back(std::move(record));
    }
  }

  void readField(Record& record) {
    const char type = read<char>();
    if (type >= 'a') {
      record.packed = std::make_unique<PackedArray>(readArray(type, record));
    } else {
      record.fields.push_back(readScalar(type));
    }
  }

  Field readScalar(char type) {
    const auto whole = [](std::int64_t value) { return Field{value, static_cast<double>(value)}; };
    if (type == 'B' || type == 'C' || type == 'Z') return whole(read<std::uint8_t>());
    if (type == 'Y') return whole(read<std::int16_t>());
    if (type == 'I') return whole(read<std::int32_t>());
    if (type == 'L') return whole(read<std::int64_t>());
    if (type == 'F') return numberField(read<float>());
    if (type == 'D') return numberField(read<double>());
    if (type == 'R' || type == 'S')
      return {.text = std::string(asText(take(read<std::uint32_t>())))};
    fail(fmt::format("{:#04x} is no type of value", static_cast<unsigned char>(type)));
  }

  PackedArray readArray(char type, const Record& record) {
    if (bytesOfArrayType(type) == 0) {
      fail(fmt::format("{:#04x} is no type of array", static_cast<unsigned char>(type)));
    }
    PackedArray array{.type = type, .bigEndian = bigEndian_};
    array.count = read<std::uint32_t>();
    array.deflated = read<std::uint32_t>() != 0;
    array.storedBytes = read<std::uint32_t>();
    array.offset = at_;
    if (array.storedBytes > largestHeldArray) {
      skip(array.storedBytes);
    } else {
      const std::span<const std::uint8_t> stored = take(array.storedBytes);
      array.bytes.assign(stored.begin(), stored.end());
    }
    const std::size_t size = array.count * bytesOfArrayType(type);
    if (size > 0 && (array.deflated ? size / bestDeflateRatio > array.storedBytes
                                    : size != array.storedBytes)) {
      fail(fmt::format("{} bytes cannot hold the {} numbers of {}", array.storedBytes, array.count,
                       quote(record.name)));
    }
    return array;
  }

  Source& source_;
  std::size_t size_;
  std::span<const std::uint8_t> window_;
  std::size_t windowStart_ = 0;
  std::size_t at_ = 0;
  bool wide_ = false;
  bool bigEndian_ = false;
};

}  // namespace

bool isBinary(std::span<const std::uint8_t> bytes) {
  return asText(bytes).starts_with(binaryMagic);
}

Record parseBinary(Source& source) { return BinaryParser(source).parse(); }

}  // namespace coppice::detail::fbx
