#pragma once

#include <QLockFile>
#include <QTimer>

#include "model/document.h"

namespace coppice::editor {

/// Unsaved work that an editor left behind. No other editor is offered it while this lives.
struct AbandonedWork {
  std::filesystem::path copy;
  std::filesystem::path file;  ///< What it is changes to. Empty if it was never saved.
  Provenance provenance;
  std::string xml;
  std::unique_ptr<QLockFile> lock;
};

/// Keeps a copy of unsaved work in a folder, locked for as long as this editor lives.
class Recovery {
 public:
  Recovery(Document& document, std::filesystem::path folder);
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  /// Leaves the copy, if there is one: only `forget` says that it is not wanted.
  ~Recovery() = default;

  /// The newest first.
  std::vector<AbandonedWork> findAbandoned() const;
  /// Brings the copy up to date now, and gives whether it could. It follows each edit by itself.
  bool write();
  void forget();

 private:
  Document& document_;
  std::filesystem::path folder_;
  std::filesystem::path copy_;
  QLockFile lock_;
  QTimer soon_;
  bool warned_ = false;
  Connection changed_;
};

}  // namespace coppice::editor
