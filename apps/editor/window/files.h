#pragma once

#include <QSettings>

#include "model/export_staging.h"
#include "model/recovery.h"
#include "model/workspace.h"

class QWidget;

namespace coppice::editor {

/// What the File menu does, with the questions that it asks.
class Files {
 public:
  Files(QWidget& window, Workspace& workspace, QSettings& settings,
        const std::filesystem::path& recoveryFolder);

  void makeNew();
  /// Asks which, without a `file`.
  void open(std::filesystem::path file = {});
  /// Shows a graph that is open already, and asks nothing.
  void adopt(proc::Graph graph, const std::optional<Provenance>& provenance = {});
  /// Each gives false if it was called off, or failed.
  bool save();
  bool saveAs();
  /// Asks about unsaved work.
  bool mayClose();
  /// Also asks about an export that is under way.
  bool mayQuit();
  void offerRecovery();
  QStringList recentFiles() const;
  bool showsExample() const;

  /// Asks for its library.
  void addModule();
  /// Writes what the preview shows, in the background.
  void exportPreview();
  bool canExport() const;
  void runExporters();
  BackgroundTask& exporting() { return exporting_; }

  Signal<QString> announced;

 private:
  /// Why saving to the graph's own file would lose something. Empty if it would not.
  QString whyNotReplace() const;
  bool askAndSave(const QString& doubt);
  void deliverExports(const ExportStaging& staging, const QString& news);
  bool saveTo(const std::filesystem::path& file);
  void remember(const std::filesystem::path& file);
  QString lastFolder() const;
  /// Empty if it was called off. `suffix` is added to a name without one.
  QString askWhereToSave(const QString& title, const QString& filters, const QString& suffix);
  /// Shows what `action` throws, and gives whether it did not.
  bool attempt(const QString& title, const std::function<void()>& action);

  QWidget& window_;
  Workspace& workspace_;
  Document& document_;
  QSettings& settings_;
  Recovery recovery_;
  BackgroundTask exporting_;
  Connection exportFailed_;
};

}  // namespace coppice::editor
