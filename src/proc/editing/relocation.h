#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "proc/editing/file_references.h"
#include "proc/editing/session.h"

namespace coppice::detail::graphfile {

/// What it takes for a graph to mean the same under another name: copies of the files that it
/// could not read from there, and new text for some references. Nothing is written until `copy`.
class Relocation {
 public:
  /// It copies no file that the graph may not read.
  Relocation(Session& session, const std::filesystem::path& file);

  /// It writes over no file.
  void copy();
  /// Takes away what `copy` has written so far.
  void removeCopies();
  /// Within a transaction.
  void rewriteReferences() const;

  const proc::SaveReport& report() const { return report_; }

 private:
  /// A file to copy. A graph whose own references must change has new text.
  struct Source {
    std::filesystem::path file;
    std::optional<std::string> text{};

    bool equals(const std::filesystem::path& other) const;
  };
  /// Files that refer to each other, and so keep their places among themselves.
  using Bundle = std::map<std::filesystem::path, Source>;

  /// Where the reference should lead afterwards. Nothing if its text is to stay.
  std::optional<std::filesystem::path> place(const FileReference& reference);
  bool isReadable(const std::filesystem::path& file) const;

  Bundle bundleOf(const std::filesystem::path& file, bool isGraph);
  /// Adds to `open` the files that the graph refers to, and whether each is a graph.
  Source readCalledGraph(const std::filesystem::path& file,
                         std::vector<std::pair<std::filesystem::path, bool>>& open) const;
  std::filesystem::path reserveCopies(const std::filesystem::path& file, bool isGraph);
  bool isFreeFor(const std::filesystem::path& target, const Source& source) const;

  Session& session_;
  std::filesystem::path oldFile_;  // These four are real paths.
  std::filesystem::path newFile_;
  std::filesystem::path oldFolder_;
  std::filesystem::path newFolder_;
  std::vector<FileReader> readers_;
  std::map<std::filesystem::path, std::filesystem::path> copyOf_;
  std::map<std::filesystem::path, Source> targets_;
  std::vector<std::pair<FileReference, std::string>> rewrites_;
  std::vector<std::filesystem::path> written_;  // Files and folders, in order.
  proc::SaveReport report_;
};

}  // namespace coppice::detail::graphfile
