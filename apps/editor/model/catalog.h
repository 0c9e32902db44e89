#pragma once

#include <QColor>
#include <QStringList>
#include <vector>

#include "coppice/proc/engine.h"

namespace coppice::editor {

/// Something that can be added to a graph.
struct CatalogEntry {
  std::string type{};
  QString module{};
  QString title{};  ///< Such as `Mesh From Heights`.
  QString description{};
  QColor color{};
  std::string procedure{};  ///< For a node that calls one of the file's.
  std::string socket{};     ///< The one that fits a dropped wire.
  bool takesAnyType = false;
};

struct CatalogModule {
  QString name{};
  QString description{};  ///< Or why it cannot be loaded.
  bool usable = true;
};

/// All that an engine's modules offer.
struct Catalog {
  explicit Catalog(const proc::Engine& engine);

  std::vector<CatalogModule> modules;
  std::vector<CatalogEntry> entries;
  QStringList dataTypes;
};

/// The entries that hold all the words, best first. Blender's names for the same nodes count too.
std::vector<CatalogEntry> searchCatalog(const std::vector<CatalogEntry>& entries,
                                        const QString& words);

}  // namespace coppice::editor
