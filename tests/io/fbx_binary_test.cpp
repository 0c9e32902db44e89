#include <zlib.h>

#include "coppice/core/file.h"

#include "io/fbx_fixture.h"

namespace coppice::test {
namespace {

/// A binary file of one triangle, which has the last three of its points.
class BinaryFbx {
 public:
  struct Options {
    std::uint32_t version = 7400;
    bool bigEndian = false;
    bool deflated = true;
    std::uint32_t unusedPoints = 0;
  };

  explicit BinaryFbx(const Options& options) : options_(options) {
    bytes_ = std::string("Kaydara FBX Binary  \0\x1A", 22) + static_cast<char>(options.bigEndian) +
             raw(options.version);
    const std::uint32_t first = options.unusedPoints;
    std::string vertices;
    for (std::uint32_t index = 0; index < 3 * first; ++index) vertices += raw(1 / (index + 1.0));
    for (const double number : {0, 0, 0, 300, 0, 0, 0, 400, 0}) vertices += raw(number);

    record("Objects", {}, [&] {
      record("Model", {id(1), word(std::string("n\0\1Model", 8)), word("Mesh")}, [] {});
      record("Geometry", {id(2), word("g"), word("Mesh")}, [&] {
        record("Vertices", {array('d', 3 * first + 9, vertices)});
        record("PolygonVertexIndex",
               {array('i', 3, raw(first) + raw(first + 1) + raw(~(first + 2)))});
      });
    });
    record("Connections", {}, [&] {
      record("C", {word("OO"), id(1), id(0)});
      record("C", {word("OO"), id(2), id(1)});
    });
    bytes_ += recordStart(0, 0, "");
  }

  const std::string& bytes() const { return bytes_; }

 private:
  template <class T>
  std::string raw(T value) const {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof(value));
    if (options_.bigEndian) std::ranges::reverse(bytes);
    return bytes;
  }
  std::string id(std::int64_t number) const { return "L" + raw(number); }
  std::string word(const std::string& text) const {
    return "S" + raw(static_cast<int>(text.size())) + text;
  }
  std::string sizeField(std::uint64_t size) const {
    return options_.version >= 7500 ? raw(size) : raw(static_cast<std::uint32_t>(size));
  }
  std::string recordStart(std::size_t fields, std::size_t size, const std::string& name) const {
    return sizeField(0) + sizeField(fields) + sizeField(size) + static_cast<char>(name.size()) +
           name;
  }

  std::string array(char type, std::uint32_t count, std::string stored) const {
    if (options_.deflated) {
      uLongf size = compressBound(stored.size());
      std::string packed(size, '\0');
      compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(stored.data()), stored.size(), 1);
      stored = packed.substr(0, size);
    }
    return type + raw(count) + raw(int{options_.deflated}) + raw(static_cast<int>(stored.size())) +
           stored;
  }

  void record(const std::string& name, const std::vector<std::string>& fields,
              const std::function<void()>& addChildren = {}) {
    std::string data;
    for (const std::string& field : fields) data += field;
    const std::size_t start = bytes_.size();
    bytes_ += recordStart(fields.size(), data.size(), name) + data;
    if (addChildren) {
      addChildren();
      bytes_ += recordStart(0, 0, "");
    }
    bytes_.replace(start, sizeField(0).size(), sizeField(bytes_.size()));
  }

  Options options_;
  std::string bytes_;
};

TEST_F(Fbx, AsBinaryLoadsWholeOrFailsWhereverItIsCut) {
  for (const std::uint32_t version : {7400, 7500}) {
    for (const bool bigEndian : {false, true}) {
      const std::string file = BinaryFbx({version, bigEndian}).bytes();
      const Model model = loadText(file, "a.bin");
      EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {3, 4, 0}}));
      EXPECT_NE(find(model.root, "n"), nullptr);
      EXPECT_EQ(truncationsThatLoad(file, "a.fbx"), 1U);  // It lacks only the empty last record.
    }
  }
}

TEST_F(Fbx, AsBinaryMayOmitTheEndOfARecordWithoutChildren) {
  std::string file = BinaryFbx({}).bytes();
  file.replace(file.find("Vertices") - 13, 4, 4, '\0');
  EXPECT_TRUE(isNear(tightBounds(loadText(file, "a.fbx")), {{0, 0, 0}, {3, 4, 0}}));
}

TEST_F(Fbx, AsBinaryNamesItsDamage) {
  const std::string file = BinaryFbx({}).bytes();
  const std::size_t count = file.find("Verticesd") + 9;
  const auto withByte = [&](std::size_t at, int byte) {
    return [changed = std::string(file).replace(at, 1, 1, static_cast<char>(byte))] {
      loadText(changed, "a.fbx");
    };
  };
  EXPECT_THAT(withByte(count + 3, 0x7F), throwsWith("a.fbx: byte", "cannot hold"));
  EXPECT_THAT(withByte(count + 20, file[count + 20] ^ 1), throwsWith("a.fbx: byte", "damaged"));
  EXPECT_THAT(withByte(count, 12), throwsWith("a.fbx: byte", "damaged"));
  std::string damaged = file;
  std::ranges::replace(damaged, '\0', ' ');
  EXPECT_THAT([&] { loadText(damaged, "a.fbx"); }, throwsWith("saved it as text"));
}

TEST(FbxThreads, TakeLargeArraysFromTheDiskInPieces) {
  const ScratchFolder folder;
  for (const bool deflated : {false, true}) {
    const std::string file = BinaryFbx({.deflated = deflated, .unusedPoints = 60'000}).bytes();
    ASSERT_GT(file.size(), 1U << 20);
    writeFile(folder / "a.fbx", file);
    EXPECT_TRUE(isNear(tightBounds(load(folder / "a.fbx")), {{0, 0, 0}, {3, 4, 0}}));
  }
}

}  // namespace
}  // namespace coppice::test
