// coppice-editor [GRAPH] [--module-path FOLDER]... [--allow-read FOLDER]... [--threads N]
//
// `coppice edit` starts it, and has the help.
#include <QApplication>
#include <QStandardPaths>
#include <QSurfaceFormat>
#include <cstdlib>
#include <iostream>

#include "coppice/core/parallel.h"

#include "look/theme.h"
#include "model/conversions.h"
#include "window/main_window.h"

namespace {

using namespace coppice;
using namespace coppice::editor;

/// Qt would abort, with a page about plugins.
void failWithoutDisplay(QtMsgType type, const QMessageLogContext& /*context*/,
                        const QString& /*text*/) {
  if (type != QtFatalMsg) return;
  std::cerr << "error: the editor needs a display, and cannot open one: see that DISPLAY is set, "
               "and that Qt's platform plugins are installed\n";
  std::_Exit(EXIT_FAILURE);
}

/// Gives the graph's file, if one is named.
std::filesystem::path applyArguments(const std::vector<std::string>& words, proc::Engine& engine) {
  std::filesystem::path file;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const bool hasValue = at + 1 < words.size();
    if (words[at] == "--module-path" && hasValue) {
      engine.addModuleFolder(words[++at]);
    } else if (words[at] == "--allow-read" && hasValue) {
      engine.allowReading(words[++at]);
    } else if (words[at] == "--threads" && hasValue) {
      setThreadCount(QString::fromStdString(words[++at]).toInt());
    } else if (file.empty() && !words[at].starts_with('-')) {
      file = std::filesystem::absolute(words[at]).lexically_normal();
    } else {
      throw Error("'" + words[at] + "' is not expected: see 'coppice edit --help'");
    }
  }
  return file;
}

}  // namespace

int main(int argumentCount, char** arguments) {
  try {
    proc::Engine engine = proc::Engine::shared();
    const std::filesystem::path file =
        applyArguments({arguments, arguments + argumentCount}, engine);
    const std::filesystem::path stateFolder =
        pathOf(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)) / "coppice";
    addRememberedModules(engine, stateFolder);
    std::optional<proc::Graph> graph;
    if (!file.empty()) graph = proc::Graph::open(file, engine);

    // The window's own context must be of the preview's kind, and newer Qt may prefer OpenGL ES.
    QSurfaceFormat surface = QSurfaceFormat::defaultFormat();
    surface.setRenderableType(QSurfaceFormat::OpenGL);
    QSurfaceFormat::setDefaultFormat(surface);

    int onlyTheName = 1;
    qInstallMessageHandler(failWithoutDisplay);
    const QApplication application(onlyTheName, arguments);
    qInstallMessageHandler(nullptr);
    applyTheme();
    MainWindow window(engine, stateFolder);
    window.start(std::move(graph));
    return QApplication::exec();
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
