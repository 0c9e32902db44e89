#include "datasets/common/records.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "coppice/core/file.h"

#include "core/text/numbers.h"
#include "core/text/text.h"
#include "io/json/write_json.h"

namespace coppice::detail::datasets {
namespace {

constexpr std::string_view lastLine = "end\n";
constexpr std::string_view noName = R"("")";

std::string recordName(std::string_view group, std::size_t number) {
  return fmt::format("{}/{}/{:06}", recordsFolder, group, number);
}

template <class Integer>
bool parseWhole(std::string_view text, Integer& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

std::string withoutNumber(const std::string& name) {
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return stem.substr(0, stem.find_last_not_of(" _-.#") + 1);
}

}  // namespace

std::string jsonOf(const Value& value) {
  std::string text;
  appendJson(text, value);
  return text;
}

Value rowMajor(const Mat4& matrix, int size) {
  Value::List numbers;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) numbers.emplace_back(matrix[column][row] + 0.0);
  }
  return numbers;
}

void RecordBuilder::add(std::string_view tag, const Value& value) {
  appendJson(text_.append(tag) += '\t', value);
  text_ += '\n';
}

void RecordBuilder::addClass(std::uint32_t id, const std::string& name) {
  text_ += fmt::format("class\t{}\t{}\t{}\n", id, jsonOf(name), jsonOf(withoutNumber(name)));
}

DatasetFile RecordBuilder::file(std::string_view group, std::size_t number) const {
  const std::string text = text_ + std::string(lastLine);
  return {recordName(group, number), {text.begin(), text.end()}};
}

Record::Record(const std::filesystem::path& folder, std::string_view group, std::size_t number)
    : file_(folder / recordName(group, number)), bytes_(readFile(file_)) {
  if (!asText(bytes_).ends_with(lastLine)) failAsDamaged();
}

std::vector<std::string_view> Record::all(std::string_view tag) const {
  std::vector<std::string_view> found;
  for (std::string_view rest = asText(bytes_); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    if (line.size() > tag.size() + 1 && line.starts_with(tag) && line[tag.size()] == '\t') {
      found.push_back(line.substr(tag.size() + 1));
    }
  }
  return found;
}

std::string_view Record::one(std::string_view tag) const {
  const std::vector<std::string_view> found = all(tag);
  if (found.empty()) failAsDamaged();
  return found.front();
}

void Record::failAsDamaged() const {
  throw Error({file_.string()}, "this frame's record is damaged: remove it to leave the frame out");
}

std::vector<std::string> namesIn(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error && error != std::errc::no_such_file_or_directory) {
    throw Error({folder.string()}, "cannot be read: " + error.message());
  }
  std::vector<std::string> names;
  for (const auto& entry : entries) names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

std::vector<std::size_t> recordedFrames(const std::filesystem::path& folder,
                                        std::string_view group) {
  std::vector<std::size_t> numbers;
  for (const std::string& name : namesIn(folder / recordsFolder / group)) {
    if (std::size_t number = 0; parseWhole(name, number)) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

void ClassNames::add(const Record& record) {
  for (const std::string_view line : record.all("class")) {
    const std::vector<std::string_view> fields = splitTrimmed(line, "\t");
    std::uint32_t id = 0;
    if (fields.size() != 3 || !parseWhole(fields[0], id)) record.failAsDamaged();
    Name& name = names_[id];
    if (fields[1] == noName) continue;
    if (name.whole.empty()) name = {std::string(fields[1]), std::string(fields[2])};
    if (name.whole != fields[1]) name.whole = name.stem;
  }
}

void ClassNames::set(std::uint32_t id, const std::string& name) {
  Name& known = names_[id];
  if (!name.empty()) known = {jsonOf(name), jsonOf(name)};
}

std::map<std::uint32_t, std::string> ClassNames::json() const {
  std::map<std::uint32_t, std::string> names;
  for (const auto& [id, name] : names_) {
    const bool named = !name.whole.empty() && name.whole != noName;
    names[id] = named ? name.whole : fmt::format(R"("class_{}")", id);
  }
  return names;
}

}  // namespace coppice::detail::datasets
