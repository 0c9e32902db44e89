#include "look/icons.h"

#include <QPainter>
#include <QPainterPath>
#include <QPixmap>
#include <map>
#include <sstream>

namespace coppice::editor {
namespace {

/// On a square of 16: Move, Line, Curve and Z as in SVG, a Rectangle, and O for a circle.
const std::map<std::string_view, const char*>& iconDrawings() {
  static const std::map<std::string_view, const char*> drawings{
      {"add", "M 8 3 L 8 13 M 3 8 L 13 8"},
      {"arrange",
       "R 1.5 2.5 4 3 R 1.5 10.5 4 3 R 10.5 6.5 4 3 M 5.5 4 C 9 4 7 8 10.5 8 "
       "M 5.5 12 C 9 12 7 8 10.5 8"},
      {"back", "M 13 13 L 13 9 C 13 7 12 6 10 6 L 3 6 M 6 3 L 3 6 L 6 9"},
      {"close", "M 4 4 L 12 12 M 12 4 L 4 12"},
      {"coppice",
       "M 3 14 L 13 14 M 8 14 L 8 5.5 M 8 14 C 8 11 3.5 11 3.5 8 "
       "M 8 14 C 8 11 12.5 11 12.5 8 O 8 3.5 2 O 3.5 6 2 O 12.5 6 2"},
      {"copy", "R 5.5 5.5 8 8 M 2.5 10.5 L 2.5 2.5 L 10.5 2.5"},
      {"delete",
       "M 2.5 4.5 L 13.5 4.5 M 6 4.5 L 6 2.5 L 10 2.5 L 10 4.5 M 4 4.5 L 5 14 L 11 14 "
       "L 12 4.5"},
      {"down", "M 4 6 L 8 10 L 12 6"},
      {"enter", "M 7 2.5 L 13.5 2.5 L 13.5 13.5 L 7 13.5 M 2 8 L 10 8 M 7 5 L 10 8 L 7 11"},
      {"error", "O 8 8 6 M 5.8 5.8 L 10.2 10.2 M 10.2 5.8 L 5.8 10.2"},
      {"export", "M 2.5 9 L 2.5 13.5 L 13.5 13.5 L 13.5 9 M 8 10.5 L 8 2 M 5 5 L 8 2 L 11 5"},
      {"expose", "O 4 8 2.2 M 6.5 8 L 14 8 M 11 5 L 14 8 L 11 11"},
      {"eye", "M 1 8 C 4 2.5 12 2.5 15 8 C 12 13.5 4 13.5 1 8 Z O 8 8 1.8"},
      {"fine", "M 3 8.5 L 6.5 12 L 13 4.5"},
      {"fold", "M 4 2.5 L 8 6 L 12 2.5 M 4 13.5 L 8 10 L 12 13.5"},
      {"frame",
       "M 2 5.5 L 2 2 L 5.5 2 M 10.5 2 L 14 2 L 14 5.5 M 14 10.5 L 14 14 L 10.5 14 "
       "M 5.5 14 L 2 14 L 2 10.5 R 6 6 4 4"},
      {"grid", "M 5.5 2 L 5.5 14 M 10.5 2 L 10.5 14 M 2 5.5 L 14 5.5 M 2 10.5 L 14 10.5"},
      {"group", "R 1.5 2.5 13 11 R 4 5 3 2.5 R 9 8.5 3 2.5"},
      {"keys",
       "R 1.5 4 13 8.5 M 5 10 L 11 10 M 4 7 L 4.3 7 M 6.6 7 L 6.9 7 M 9.2 7 L 9.5 7 "
       "M 11.8 7 L 12 7"},
      {"module",
       "M 8 1.5 L 14 4.5 L 14 11.5 L 8 14.5 L 2 11.5 L 2 4.5 Z M 2 4.5 L 8 7.5 L 14 4.5 "
       "M 8 7.5 L 8 14.5"},
      {"mute", "O 8 8 5.5 M 4.2 11.8 L 11.8 4.2"},
      {"new", "M 3.5 1.5 L 9.5 1.5 L 12.5 4.5 L 12.5 14.5 L 3.5 14.5 Z M 9 2 L 9 5 L 12 5"},
      {"note", "M 2.5 2.5 L 13.5 2.5 L 13.5 10 L 10 13.5 L 2.5 13.5 Z M 5 6 L 11 6 M 5 9 L 8 9"},
      {"open",
       "M 1.5 13 L 1.5 3 L 6 3 L 7.5 4.5 L 12.5 4.5 L 12.5 7 M 1.5 13 L 4 7 L 15 7 "
       "L 12.5 13 Z"},
      {"paste", "M 5.5 3.5 L 3 3.5 L 3 14 L 13 14 L 13 3.5 L 10.5 3.5 R 5.5 2 5 3"},
      {"pause", "M 5.5 3 L 5.5 13 M 10.5 3 L 10.5 13"},
      {"play", "M 4.5 2.5 L 13 8 L 4.5 13.5 Z"},
      {"redo", "M 10 13 L 6 13 C 1.5 13 1.5 6 6 6 L 13 6 M 10 3 L 13 6 L 10 9"},
      {"reset", "M 3 6 C 5 1 13 2 13 8 C 13 14 5 15 3.3 10.5 M 2.5 2.5 L 2.7 6.3 L 6.5 6"},
      {"save",
       "M 2.5 2.5 L 11 2.5 L 13.5 5 L 13.5 13.5 L 2.5 13.5 Z M 5 2.5 L 5 5.5 L 10 5.5 "
       "M 5 13.5 L 5 9 L 11 9 L 11 13.5"},
      {"search", "O 7 7 4.5 M 10.3 10.3 L 14 14"},
      {"shade", "O 8 6 4 M 2.5 12 C 4 14.5 12 14.5 13.5 12"},
      {"stop", "R 3.5 3.5 9 9"},
      {"undo", "M 6 13 L 10 13 C 14.5 13 14.5 6 10 6 L 3 6 M 6 3 L 3 6 L 6 9"},
      {"ungroup", "R 1.5 2.5 6 4.5 R 8.5 9 6 4.5"},
      {"up", "M 4 10 L 8 6 L 12 10"},
      {"warning", "M 8 2 L 14.5 13.5 L 1.5 13.5 Z M 8 6.5 L 8 9.3 M 8 11.4 L 8 11.5"}};
  return drawings;
}

QPainterPath pathOfDrawing(const char* drawing) {
  QPainterPath path;
  std::istringstream words(drawing);
  const auto number = [&] {
    double value = 0;
    words >> value;
    return value;
  };
  const auto point = [&] { return QPointF{number(), number()}; };
  for (char verb = 0; words >> verb;) {
    if (verb == 'Z') {
      path.closeSubpath();
      continue;
    }
    const QPointF first = point();
    if (verb == 'M') path.moveTo(first);
    if (verb == 'L') path.lineTo(first);
    if (verb == 'R') path.addRect({first, first + point()});
    if (verb == 'O') {
      const double radius = number();
      path.addEllipse(first, radius, radius);
    }
    if (verb == 'C') {
      const QPointF second = point();
      path.cubicTo(first, second, point());
    }
  }
  return path;
}

QPixmap drawnPixmap(const QPainterPath& path, int side, const QColor& line, const QBrush& fill) {
  QPixmap pixmap(side, side);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(side / 16.0, side / 16.0);
  painter.setPen(QPen(line, 1.25, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(fill);
  painter.drawPath(path);
  return pixmap;
}

}  // namespace

QIcon iconNamed(std::string_view name, const QColor& color) {
  QIcon icon;
  if (name.empty()) return icon;
  const QPainterPath path = pathOfDrawing(iconDrawings().at(name));
  for (const int side : {16, 32, 64}) {
    icon.addPixmap(drawnPixmap(path, side, color, Qt::NoBrush));
    icon.addPixmap(drawnPixmap(path, side, withAlpha(color, 70), Qt::NoBrush), QIcon::Disabled);
  }
  return icon;
}

QIcon swatchIcon(const QColor& color) {
  QPainterPath path;
  path.addRoundedRect(4, 4, 8, 8, 2, 2);
  return QIcon(drawnPixmap(path, 32, color.lighter(140), color.lighter(120)));
}

}  // namespace coppice::editor
