#include "model/catalog.h"

#include <algorithm>
#include <array>
#include <map>

#include "look/theme.h"
#include "model/conversions.h"

namespace coppice::editor {
namespace {

struct Favorite {
  std::string_view type;
  const char* otherNames;
};

/// They come first, in this order, among entries that match equally well.
constexpr std::array<Favorite, 27> favorites{{
    {"Noise::Fractal", "noise texture"},
    {"Mesh::Grid", "plane"},
    {"Mesh::Box", "cube"},
    {"Mesh::Sphere", "uv sphere ball"},
    {"Mesh::Cylinder", "cone"},
    {"Image::FromField", "bake texture height map"},
    {"Terrain::MeshFromHeights", "landscape heightfield"},
    {"Terrain::HydraulicErosion", "erode rivers"},
    {"Geometry::SetPosition", "displace offset"},
    {"Geometry::Transform", "move rotate scale translate"},
    {"Geometry::Join", "join geometry merge"},
    {"Points::Scatter", "distribute points on faces"},
    {"Points::Instance", "instance on points copy to points"},
    {"Scene::Material", "principled bsdf shader"},
    {"Scene::SetMaterial", "assign"},
    {"Maths::Color::Ramp", "colorramp colour gradient"},
    {"Maths::Expression", "math formula wrangle"},
    {"Maths::Float::MapRange", "remap fit"},
    {"Maths::Float::Random", "random value"},
    {"Maths::Float::Constant", "value number"},
    {"Image::Sample", "image texture"},
    {"Noise::Cellular", "voronoi texture worley"},
    {"Maths::Vector::Separate", "separate xyz"},
    {"Maths::Vector::Combine", "combine xyz"},
    {"Geometry::Filter", "delete geometry blast"},
    {"Mesh::Weld", "merge by distance fuse"},
    {"Curve::Sweep", "curve to mesh"},
}};

QString spacedName(const std::string& name) {
  QString spaced;
  const QString words = qtText(name).replace("::", " ");
  for (const QChar letter : words) {
    if (letter.isUpper() && !spaced.isEmpty() && spaced.back().isLower()) spaced += ' ';
    spaced += spaced.isEmpty() ? letter.toUpper() : letter;
  }
  return spaced;
}

/// 0 if one of the words is not there.
int scoreOf(const CatalogEntry& entry, const QStringList& words, const QString& otherNames) {
  const QString title = ' ' + entry.title.toLower() + ' ';
  const QString joined = QString(title).remove(' ');
  const QString module = entry.module.toLower();
  int score = 1;
  for (const QString& word : words) {
    if (title.contains(' ' + word)) {
      score += title.contains(' ' + word + ' ') ? 70 : 60;
    } else if (otherNames.contains(' ' + word)) {
      score += 45;
    } else if (module.startsWith(word) || joined.contains(word)) {
      score += 35;
    } else if (entry.description.contains(word, Qt::CaseInsensitive)) {
      score += 5;
    } else {
      return 0;
    }
  }
  const QString whole = words.join(QString());
  if (whole == joined || whole == module + joined) score += 100;
  return score + (!words.empty() && joined.startsWith(whole) ? 5 : 0);
}

}  // namespace

Catalog::Catalog(const proc::Engine& engine) {
  for (const std::string& name : engine.moduleNames()) {
    proc::ModuleDescription module;
    try {
      module = engine.describeModule(name);
    } catch (const Error& error) {
      modules.push_back({qtText(name), qtText(error.what()), false});
      continue;
    }
    if (std::ranges::count(modules, qtText(module.name), &CatalogModule::name) > 0) continue;
    modules.push_back({qtText(module.name), qtText(module.description)});
    for (const proc::DataType* type : module.types) dataTypes << qtText(type->fullName());
    for (const proc::NodeDescription& node : module.nodes) {
      entries.push_back({.type = name + "::" + node.info.name,
                         .module = qtText(module.name),
                         .title = spacedName(node.info.name),
                         .description = qtText(node.info.description),
                         .color = kindColor(node.info.kind),
                         .takesAnyType = std::ranges::count(node.settings, proc::Meaning::TypeName,
                                                            &proc::Socket::meaning) > 0});
    }
  }
}

std::vector<CatalogEntry> searchCatalog(const std::vector<CatalogEntry>& entries,
                                        const QString& words) {
  const QStringList split = words.toLower().replace(':', ' ').split(' ', Qt::SkipEmptyParts);
  std::multimap<std::pair<int, std::ptrdiff_t>, const CatalogEntry*> ranked;
  for (const CatalogEntry& entry : entries) {
    const auto* favorite = std::ranges::find(favorites, entry.type, &Favorite::type);
    const bool isFavorite = favorite != favorites.end();
    const int score = scoreOf(entry, split, isFavorite ? QString(' ') + favorite->otherNames : "");
    const int bonus = isFavorite || entry.type.empty() ? 12 : 0;
    const std::ptrdiff_t order = entry.type.empty() ? -1 : favorite - favorites.begin();
    if (score > 0) ranked.emplace(std::pair(-score - bonus, order), &entry);
  }
  std::vector<CatalogEntry> found;
  found.reserve(ranked.size());
  for (const auto& [rank, entry] : ranked) found.push_back(*entry);
  return found;
}

}  // namespace coppice::editor
