#include "window/files.h"

#include <QDateTime>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include "coppice/codecs/image_file.h"
#include "coppice/geometry/geometry.h"
#include "coppice/io/save.h"
#include "coppice/scene/geometry_nodes.h"

#include "model/conversions.h"
#include "window/examples.h"

namespace coppice::editor {
namespace {

constexpr const char* graphFilter = "Graphs (*.xml);;All files (*)";

/// An example that is saved elsewhere takes along the others that it calls.
void copyCalledExamples(const proc::Graph& graph, const std::filesystem::path& folder) {
  for (const proc::NodeView& node :
       proc::Graph::parse(graph.toXml(), graph.file(), graph.engine()).nodes()) {
    for (const proc::Port& setting : node.settings) {
      if (setting.socket.meaning != proc::Meaning::ProcedureName) continue;
      const std::filesystem::path name = pathOf(qtText(setting.text).section('#', 0, 0)).filename();
      if (!std::filesystem::is_regular_file(exampleFolder() / name) ||
          std::filesystem::exists(folder / name))
        continue;
      std::filesystem::copy_file(exampleFolder() / name, folder / name);
    }
  }
}

QString withWarnings(QString text, const std::vector<Warning>& warnings) {
  for (const Warning& warning : warnings) text += "  Warning: " + qtText(warning.cause) + '.';
  return text;
}

}  // namespace

Files::Files(QWidget& window, Workspace& workspace, QSettings& settings,
             const std::filesystem::path& recoveryFolder)
    : window_(window),
      workspace_(workspace),
      document_(workspace.document),
      settings_(settings),
      recovery_(document_, recoveryFolder),
      exportFailed_(exporting_.failed.connect([this](const QString& cause) {
        QMessageBox::warning(&window_, "Not Exported", cause);
      })) {}

bool Files::attempt(const QString& title, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    QMessageBox::warning(&window_, title, qtText(error.what()));
    return false;
  }
}

void Files::makeNew() {
  if (mayClose()) adopt(proc::Graph(workspace_.engine));
}

void Files::open(std::filesystem::path file) {
  if (file.empty())
    file =
        pathOf(QFileDialog::getOpenFileName(&window_, "Open a Graph", lastFolder(), graphFilter));
  if (file.empty()) return;
  attempt("Not Opened", [&] {
    proc::Graph::open(file,
                      workspace_.engine);  // A broken file is refused before anything is asked.
    if (mayClose()) adopt(proc::Graph::open(std::filesystem::absolute(file), workspace_.engine));
  });
}

void Files::adopt(proc::Graph graph) {
  document_.open(std::move(graph));
  if (!showsExample()) remember(document_.graph().file());
}

bool Files::showsExample() const {
  const std::filesystem::path& file = document_.graph().file();
  return !file.empty() && file.parent_path() == exampleFolder();
}

bool Files::save() {
  const std::filesystem::path file = document_.graph().file();
  return file.empty() || showsExample() ? saveAs() : saveTo(file);
}

bool Files::saveAs() {
  const QString file = askWhereToSave("Save the Graph", graphFilter, "xml");
  return !file.isEmpty() && saveTo(pathOf(file));
}

bool Files::saveTo(const std::filesystem::path& file) {
  return attempt("Not Saved", [&] {
    if (showsExample()) copyCalledExamples(document_.graph(), file.parent_path());
    document_.save(file);
    recovery_.forget();
    remember(file);
    announced.fire("Saved " + qtPath(file));
  });
}

bool Files::mayClose() {
  if (document_.graph().modified()) {
    QMessageBox question(QMessageBox::Warning, "Unsaved Changes",
                         QString("Save the changes to “%1”?").arg(qtText(document_.graph().name())),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer != QMessageBox::Discard && (answer != QMessageBox::Save || !save())) return false;
  }
  recovery_.forget();
  return true;
}

void Files::offerRecovery() {
  for (const AbandonedWork& work : recovery_.findAbandoned()) {
    const QString name =
        work.file.empty() ? "a new graph" : "“" + qtPath(work.file.filename()) + "”";
    const QString time = QFileInfo(qtPath(work.copy)).lastModified().toString("d MMMM, HH:mm");
    QMessageBox question(
        QMessageBox::Question, "Recover Unsaved Work",
        QString("The editor ended with unsaved changes to %1 (%2).").arg(name, time), {}, &window_);
    QPushButton* recover = question.addButton("Recover", QMessageBox::AcceptRole);
    const QPushButton* discard = question.addButton("Discard", QMessageBox::DestructiveRole);
    question.setEscapeButton(question.addButton("Ask Next Time", QMessageBox::RejectRole));
    question.setDefaultButton(recover);
    question.exec();
    if (question.clickedButton() == discard) QFile::remove(qtPath(work.copy));
    if (question.clickedButton() != recover) continue;
    attempt("Not Recovered", [&] {
      adopt(proc::Graph::parse(work.xml, work.file, workspace_.engine));
      if (recovery_.write()) QFile::remove(qtPath(work.copy));
    });
    return;
  }
}

QStringList Files::recentFiles() const {
  QStringList files = settings_.value("recentFiles").toStringList();
  files.removeIf([](const QString& file) { return !QFile::exists(file); });
  return files;
}

void Files::remember(const std::filesystem::path& file) {
  if (file.empty()) return;
  QStringList files = recentFiles();
  files.removeAll(qtPath(file));
  files.prepend(qtPath(file));
  settings_.setValue("recentFiles", files.mid(0, 10));
}

QString Files::lastFolder() const {
  const QStringList files = recentFiles();
  return files.empty() ? QDir::currentPath() : QFileInfo(files[0]).path();
}

QString Files::askWhereToSave(const QString& title, const QString& filters, const QString& suffix) {
  QFileDialog dialog(&window_, title, lastFolder(), filters);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(qtText(document_.graph().name()) + '.' + suffix);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void Files::addModule() {
  const QFileInfo library(QFileDialog::getOpenFileName(&window_, "Add a Module", lastFolder(),
                                                       "Modules (*.so *.dll *.dylib)"));
  if (library.filePath().isEmpty()) return;
  attempt("Not Added", [&] {
    workspace_.engine.addModuleFolder(pathOf(library.path()));
    const QString stem = library.completeBaseName();
    const proc::ModuleDescription module =
        workspace_.engine.describeModule(stem.mid(stem.startsWith("lib") ? 3 : 0).toStdString());
    QStringList folders = settings_.value("moduleFolders").toStringList() << library.path();
    folders.removeDuplicates();
    settings_.setValue("moduleFolders", folders);
    announced.fire(
        QString("Added %1, with %2 node types").arg(qtText(module.name)).arg(module.nodes.size()));
  });
  workspace_.refresh();
}

bool Files::canExport() const {
  const Previewer& previewer = workspace_.previewer;
  const Exhibit& exhibit = previewer.exhibit();
  const bool isCurrent =
      !previewer.busy() && !previewer.stopped() && previewer.report().failure.isEmpty();
  return isCurrent && !exporting_.busy() &&
         (exhibit.value.is<Geometry>() || !exhibit.pixels.empty());
}

void Files::exportPreview() {
  const Exhibit& exhibit = workspace_.previewer.exhibit();
  const proc::Data value =
      exhibit.value.is<Geometry>() ? exhibit.value : proc::Data(exhibit.pixels);
  const QString file =
      value.is<Geometry>()
          ? askWhereToSave("Export the Model",
                           "glTF (*.glb *.gltf);;Other models (*.obj *.ply *.stl)", "glb")
          : askWhereToSave("Export the Image", "PNG (*.png);;Other images (*.exr *.jpg *.hdr)",
                           "png");
  if (file.isEmpty()) return;
  exporting_.start([this, value, file](Progress& progress) {
    std::vector<Warning> warnings;
    if (value.is<Geometry>()) {
      warnings = coppice::save(nodesFromGeometry(value.as<Geometry>()), pathOf(file),
                               {.progress = &progress});
    } else {
      warnings = writeImage(pathOf(file), value.as<ImageData>());
    }
    return [this, text = withWarnings("Exported " + file, warnings)] { announced.fire(text); };
  });
}

void Files::runExporters() {
  attempt("Not Exported", [&] {
    const proc::Graph& graph = document_.graph();
    const proc::Procedure procedure =
        proc::Graph::parse(graph.toXml(), graph.file(), graph.engine()).compile();
    const QString folder =
        QFileDialog::getExistingDirectory(&window_, "Where Export Nodes Write", lastFolder());
    if (folder.isEmpty()) return;
    exporting_.start([this, procedure, folder,
                      time = workspace_.previewer.time()](Progress& progress) {
      const proc::Result result =
          procedure.run({}, {.time = time, .outputFolder = pathOf(folder), .progress = &progress});
      return [this, text = withWarnings("Ran the export nodes in " + folder, result.warnings)] {
        announced.fire(text);
      };
    });
  });
}

}  // namespace coppice::editor
