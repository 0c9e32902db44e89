// How long the editor's canvas takes to paint a graph of 1,000 nodes, with no display.

#include <QApplication>
#include <algorithm>
#include <cmath>

#include "canvas/graph_canvas.h"
#include "common/measure.h"
#include "look/theme.h"

namespace {

using namespace coppice;
using namespace coppice::editor;

/// Forty columns of 25, in which each node is fed by two of the column before.
proc::Graph thousandNodes() {
  constexpr int rows = 25;
  const auto nameAt = [](int index) { return "node" + std::to_string(index); };
  proc::Graph graph;
  proc::Positions positions{{"inputs", {-260, 0}}, {"outputs", {260 * 40, 0}}};
  for (int index = 0; index < 1000; ++index) {
    const auto [column, row] = std::div(index, rows);
    const std::string node = graph.addNode("Maths::Float::MapRange", nameAt(index));
    positions[node] = {260 * column, 250 * row};
    if (column == 0) continue;
    const std::vector<proc::Port> inputs = graph.node(node).inputs;
    for (const int side : {0, 1}) {
      const int source = (column - 1) * rows + std::min(row + 2 * side, rows - 1);
      graph.connect({nameAt(source), "output"}, {node, inputs[side].socket.name});
    }
  }
  graph.setPositions(positions);
  return graph;
}

/// `steer` is given the share of the frames that has passed.
bench::Figures timeFrames(int frames, const std::function<void(GraphCanvas&, double)>& steer) {
  Workspace workspace(proc::Engine::shared());
  GraphCanvas canvas(workspace);
  canvas.resize(1920, 1080);
  workspace.document.open(thousandNodes());
  canvas.show();
  QApplication::processEvents();
  std::vector<double> times;
  int mostNodes = 0;
  for (int frame = 0; frame < frames; ++frame) {
    steer(canvas, static_cast<double>(frame) / frames);
    times.push_back(bench::millisecondsOf([&] { canvas.repaint(); }));
    mostNodes = std::max(mostNodes, canvas.nodesPainted());
  }
  std::ranges::sort(times);
  const double edit = bench::millisecondsOf([&] {
    workspace.document.edit("Mute", [](proc::Graph& graph) { graph.setMuted("node0", true); });
  });
  return {{"value", times[times.size() / 2]},
          {"worst_ms", times.back()},
          {"edit_ms", edit},
          {"count", mostNodes}};
}

void zoomTo(GraphCanvas& canvas, double zoom) {
  canvas.zoomAbout(canvas.rect().center(), zoom / canvas.view().zoom);
}

bench::Figures pan(int frames) {
  return timeFrames(frames, [](GraphCanvas& canvas, double share) {
    zoomTo(canvas, 1);
    canvas.panBy(QPointF(std::cos(2 * pi * share), std::sin(2 * pi * share)) * 40);
  });
}

bench::Figures zoom(int frames) {
  return timeFrames(frames, [](GraphCanvas& canvas, double share) {
    zoomTo(canvas, 0.15 * std::pow(10, share));
  });
}

}  // namespace

int main(int argc, char** argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  int onlyTheName = 1;
  const QApplication application(onlyTheName, argv);
  applyTheme();
  return bench::runProgram(argc, argv, {{"canvas-pan", pan}, {"canvas-zoom", zoom}});
}
