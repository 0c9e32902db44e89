#include "files/fbx_writer.h"

#include <stdexcept>

#include <zlib.h>

namespace bench {
namespace {

template <class T>
std::string bytesOf(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class Number>
std::string word(Number number) {
  return bytesOf(static_cast<std::uint32_t>(number));
}

template <class T>
std::string deflatedArray(char type, std::span<const T> numbers) {
  uLongf size = compressBound(numbers.size_bytes());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(numbers.data()), numbers.size_bytes(), 1) != Z_OK) {
    throw std::runtime_error("cannot compress an array");
  }
  packed.resize(size);
  return type + word(numbers.size()) + word(1) + word(size) + packed;
}

}  // namespace

FbxWriter::FbxWriter(std::ostream& out) : out_(&out) {
  out << std::string_view("Kaydara FBX Binary  \0\x1A\0", 23) << word(7400);
}

void FbxWriter::record(std::string_view name, std::initializer_list<std::string> fields,
                       const std::function<void()>& addChildren) {
  const std::streamoff start = out_->tellp();
  std::size_t size = 0;
  for (const std::string& field : fields) size += field.size();
  *out_ << word(0) << word(fields.size()) << word(size) << static_cast<char>(name.size()) << name;
  for (const std::string& field : fields) *out_ << field;
  if (addChildren) {
    addChildren();
    endList();
  }
  const std::streamoff end = out_->tellp();
  out_->seekp(start) << word(end);
  out_->seekp(end);
}

void FbxWriter::endList() { *out_ << std::string(13, '\0'); }

std::string FbxWriter::id(std::int64_t number) { return 'L' + bytesOf(number); }

std::string FbxWriter::text(std::string_view words) {
  return 'S' + word(words.size()) + std::string(words);
}

std::string FbxWriter::array(std::span<const double> numbers) {
  return deflatedArray('d', numbers);
}

std::string FbxWriter::array(std::span<const std::int32_t> numbers) {
  return deflatedArray('i', numbers);
}

}  // namespace bench
