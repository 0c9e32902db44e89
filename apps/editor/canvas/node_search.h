#pragma once

#include "canvas/gestures.h"
#include "model/workspace.h"

class QWidget;

namespace coppice::editor {

/// What could be added: all there is, or what fits a wire. For a wire, an entry without a type
/// stands for a new row of a table.
std::vector<CatalogEntry> offersFor(const Workspace& workspace,
                                    const std::optional<LooseWire>& wire);

/// Opens a list that narrows as one types, at a point of the host.
void showNodeSearch(QWidget& host, const QPoint& at, std::vector<CatalogEntry> offers,
                    const QString& typed, std::function<void(const CatalogEntry&)> chosen);

}  // namespace coppice::editor
