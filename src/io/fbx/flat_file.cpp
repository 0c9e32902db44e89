#include "io/fbx/flat_file.h"

#include <cstring>
#include <limits>
#include <utility>

#include "coppice/core/error.h"

namespace coppice::detail::fbx {
namespace {

using namespace std::string_view_literals;

constexpr std::int32_t flatVersion = 7500;  // The first with sizes of 64 bits.
constexpr std::size_t emptyRecordBytes = 25;

template <class T>
void appendRaw(std::string& to, const T& value) {
  to.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

void overwriteSize(std::string& bytes, std::size_t at, std::uint64_t size) {
  std::memcpy(&bytes[at], &size, sizeof(size));
}

template <class T>
void appendArray(std::string& to, char type, std::span<const T> values) {
  if (values.size_bytes() > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("a mesh has an array of more than 4 GB");
  }
  to += type;
  for (const std::size_t size : {values.size(), std::size_t{0}, values.size_bytes()}) {
    appendRaw(to, static_cast<std::uint32_t>(size));
  }
  if (!values.empty()) to.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

}  // namespace

FlatFile::FlatFile() : bytes_("Kaydara FBX Binary  \0\x1A\0"sv) {
  appendRaw(bytes_, flatVersion);
  open("FBXHeaderExtension");
  add("FBXVersion", {flatVersion});
  close();
  open("Objects");
}

void FlatFile::append(const Datum& field) {
  if (const auto* whole = std::get_if<std::int32_t>(&field)) {
    appendRaw(bytes_ += 'I', *whole);
  } else if (const auto* id = std::get_if<Id>(&field)) {
    appendRaw(bytes_ += 'L', *id);
  } else if (const auto* number = std::get_if<double>(&field)) {
    appendRaw(bytes_ += 'D', *number);
  } else if (const auto* text = std::get_if<std::string_view>(&field)) {
    appendRaw(bytes_ += 'S', static_cast<std::uint32_t>(text->size()));
    bytes_ += *text;
  } else if (const auto* indices = std::get_if<std::span<const std::int32_t>>(&field)) {
    appendArray(bytes_, 'i', *indices);
  } else {
    appendArray(bytes_, 'd', std::get<std::span<const double>>(field));
  }
}

void FlatFile::open(std::string_view name, std::initializer_list<Datum> fields) {
  const std::size_t start = openRecords_.emplace_back(bytes_.size());
  for (const std::uint64_t size : {std::size_t{0}, fields.size(), std::size_t{0}}) {
    appendRaw(bytes_, size);
  }
  (bytes_ += static_cast<char>(name.size())) += name;
  const std::size_t firstField = bytes_.size();
  for (const Datum& field : fields) append(field);
  overwriteSize(bytes_, start + 2 * sizeof(std::uint64_t), bytes_.size() - firstField);
}

void FlatFile::endRecord() {
  overwriteSize(bytes_, openRecords_.back(), bytes_.size());
  openRecords_.pop_back();
}

void FlatFile::add(std::string_view name, std::initializer_list<Datum> fields) {
  open(name, fields);
  endRecord();
}

void FlatFile::close() {
  bytes_.append(emptyRecordBytes, '\0');
  endRecord();
}

FlatFile::Id FlatFile::openObject(std::string_view kind, std::string_view subkind,
                                  std::size_t number) {
  const std::string name = std::to_string(number);
  open(kind, {++lastId_, name, subkind});
  return lastId_;
}

void FlatFile::connect(Id from, Id to, std::string_view property) {
  connections_.push_back({from, to, property});
}

std::string FlatFile::finish() && {
  close();
  open("Connections");
  for (const auto& [from, to, property] : connections_) {
    add("C", {property.empty() ? "OO" : "OP", from, to, property});
  }
  close();
  bytes_.append(emptyRecordBytes, '\0');
  return std::move(bytes_);
}

}  // namespace coppice::detail::fbx
