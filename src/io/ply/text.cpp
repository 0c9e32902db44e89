#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "io/ply/text_records.h"
#include "io/points/text_or_binary.h"

namespace coppice::detail::ply {
namespace {

/// Whether the text is long enough for the header's counts, at two characters a value.
bool countsFit(const Header& header, std::size_t bytes) {
  double least = 0;
  for (const Element& element : header.elements) {
    least +=
        2 * static_cast<double>(element.count) * static_cast<double>(element.properties.size());
  }
  return least <= static_cast<double>(bytes) + 1;
}

/// Reads text with a record on each line, as nearly all is. It takes the file a window at a time,
/// so that it never holds it all, and parses the chunks of each window in parallel.
class LineReader {
 public:
  enum class LongLines { Warn, Fail };

  LineReader(Source& source, const Header& header, const Vec3& origin, LongLines longLines)
      : source_(source), header_(header), origin_(origin), longLines_(longLines) {
    for (const Element& element : header.elements) {
      ends_.push_back(
          std::min(element.count + (ends_.empty() ? 0 : ends_.back()), std::size_t{1} << 62));
    }
  }

  Records read(FileBytes& content) && {
    if (countsFit(header_, content.size())) records_.reserve(header_);
    const auto progressAt = [&](std::size_t offset) {
      return 0.8 * static_cast<double>(offset) / static_cast<double>(content.size());
    };
    for (std::size_t offset = header_.dataOffset; offset < content.size();) {
      const auto bytes = windowOfLines(content, offset);
      const std::size_t end = offset + bytes.size();
      TextFile window(source_, bytes, {.firstLine = line_, .endsFile = end == content.size()});
      readWindow(window, progressAt(offset), progressAt(end));
      offset = end;
    }
    checkCount();
    return std::move(records_);
  }

 private:
  struct Chunk {
    LineCount count{};
    std::size_t firstRecord = 0;
    Records records{};
    const char* surplus = nullptr;
  };

  void readWindow(TextFile& window, double from, double to) {
    const std::vector<std::string_view> texts = splitIntoChunks(window.text());
    if (chunks_.size() < texts.size()) chunks_.resize(texts.size());
    parseInParallel(source_, texts.size(), from, from, [&](std::size_t index) {
      chunks_[index].count = countLines(window, texts[index]);
    });
    for (Chunk& chunk : std::span(chunks_).first(texts.size())) {
      chunk.firstRecord = std::exchange(recordCount_, recordCount_ + chunk.count.records);
      line_ += chunk.count.lines;
    }
    parseInParallel(source_, texts.size(), from, to,
                    [&](std::size_t index) { readChunk(window, texts[index], chunks_[index]); });
    for (Chunk& chunk : std::span(chunks_).first(texts.size())) {
      records_.takeFrom(chunk.records);
      if (chunk.surplus && !firstSurplus_) firstSurplus_ = window.place(chunk.surplus);
    }
  }

  /// Lines past the header's counts are more of the last element.
  void readChunk(const TextFile& window, std::string_view text, Chunk& chunk) const {
    // On this thread's stack meanwhile, or neighbouring chunks would share cache lines.
    Records records = std::move(chunk.records);
    RecordSink sink(header_, origin_, records);
    Record record;
    std::size_t element = std::ranges::upper_bound(ends_, chunk.firstRecord) - ends_.begin();
    element = std::min(element, ends_.size() - 1);
    const char* surplus = nullptr;
    for (std::size_t index = chunk.firstRecord; !text.empty();) {
      while (index >= ends_[element] && element + 1 < ends_.size()) ++element;
      const std::size_t left = ends_[element] - std::min(index, ends_[element]);
      if (const std::size_t read = readBareLines(header_.elements[element], text, left, sink)) {
        index += read;
        continue;
      }
      if (!readPlainLine(window, header_.elements[element], text, record, sink)) {
        Words line(window, takeLine(text));
        if (!holdsRecord(line)) continue;
        readTextRecord(window, header_.elements[element], line, record, sink);
        if (!surplus && holdsRecord(line)) surplus = line.position();
      }
      ++index;
    }
    chunk.records = std::move(records);
    chunk.surplus = surplus;
  }

  /// A wrong count and long lines are each harmless, but together they mean that lines were taken
  /// for the wrong element.
  void checkCount() const {
    if (records_.shortFaces > 0 && records_.triangles.empty() && header_.isCloud()) {
      source_.fail({}, "has lines past the header's counts that are neither vertices nor faces");
    }
    constexpr const char* surplus = "has more values than the header gives properties";
    if (firstSurplus_ && (recordCount_ != ends_.back() || longLines_ == LongLines::Fail)) {
      source_.fail(*firstSurplus_, surplus);
    }
    for (std::size_t index = 0; index < ends_.size(); ++index) {
      if (recordCount_ >= ends_[index]) continue;
      failAsTruncated(source_, header_.elements[index],
                      recordCount_ - (index > 0 ? ends_[index - 1] : 0));
    }
    if (origin_ != Vec3(0)) return;
    if (firstSurplus_) source_.warn(*firstSurplus_, fmt::format("{}: they are ignored", surplus));
    if (recordCount_ > ends_.back()) {
      const Element& last = header_.elements.back();
      warnOfCount(source_, last, last.count + recordCount_ - ends_.back());
    }
  }

  Source& source_;
  const Header& header_;
  Vec3 origin_;
  LongLines longLines_;
  /// For each element, how many records there are up to its end.
  std::vector<std::size_t> ends_;
  std::vector<Chunk> chunks_;
  Records records_;
  std::size_t recordCount_ = 0;
  std::size_t line_ = header_.dataLine;
  std::optional<std::string> firstSurplus_;
};

/// Reads text whose lines break anywhere. It must have exactly the values that the header states.
Records readWords(Source& source, FileBytes& content, const Header& header, const Vec3& origin) {
  const TextFile file(source, content.piece(header.dataOffset, content.size()));
  Records records;
  RecordSink sink(header, origin, records);
  Record record;
  Words words(file, file.text());
  for (const Element& element : header.elements) {
    for (std::size_t index = 0; index < element.count; ++index) {
      checkCancelled();
      readTextRecord(file, element, words, record, sink);
    }
  }
  if (!words.empty() || records.shortFaces > 0) words.failExpecting("no more");
  return records;
}

/// Reads text whose count of vertices is wrong: they are the lines that the other elements leave.
/// Every line must then fit its element exactly, which those of a truncated file do not.
Records readRecounted(Source& source, FileBytes& content, const Header& header,
                      const Vec3& origin) {
  Header recounted = header;
  const auto vertex = std::ranges::find(recounted.elements, ElementKind::Vertex, &Element::kind);
  if (vertex >= recounted.elements.end() - 1) source.fail({}, "has nothing after its vertices");
  if (!countsFit(header, content.size())) source.fail({}, "is too short for its counts");
  const Element& stated = header.elements[vertex - recounted.elements.begin()];
  const TextFile file(source, content.piece(header.dataOffset, content.size()));
  std::size_t lines = countLines(file, file.text()).records;
  vertex->count = 0;
  for (const Element& element : recounted.elements) lines -= std::min(lines, element.count);
  vertex->count = lines;
  Records records =
      LineReader(source, recounted, origin, LineReader::LongLines::Fail).read(content);
  // A cloud with fewer lines than it states has no faces to show that it is whole.
  const bool isWhole = header.isCloud() ? lines > stated.count : !records.triangles.empty();
  if (records.shortFaces > 0 || !isWhole) source.fail({}, "has no proper faces");
  if (origin == Vec3(0)) warnOfCount(source, stated, lines);
  return records;
}

/// A count that is too large shows first as a line of the wrong element, which hides the cause.
std::string remarkOnCounts(const Header& header, std::size_t bytes) {
  if (countsFit(header, bytes)) return {};
  const Element& largest = *std::ranges::max_element(header.elements, {}, &Element::count);
  return fmt::format("; {} bytes are too short for the header's 'element {} {}'", bytes,
                     largest.name, largest.count);
}

}  // namespace

Records readText(Source& source, FileBytes& content, const Header& header, const Vec3& origin) {
  if (header.elements.empty()) return {};
  try {
    return LineReader(source, header, origin, LineReader::LongLines::Warn).read(content);
  } catch (const Error& byLines) {
    source.throwIfStopped();
    for (const auto readAnotherWay : {readWords, readRecounted}) {
      try {
        return readAnotherWay(source, content, header, origin);
      } catch (const Error&) {
        source.throwIfStopped();
      }
    }
    // The first error is the most useful.
    throw Error(byLines.location(), byLines.cause() + remarkOnCounts(header, content.size()));
  }
}

}  // namespace coppice::detail::ply
