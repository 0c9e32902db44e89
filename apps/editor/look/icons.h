#pragma once

#include <QIcon>
#include <string_view>

#include "look/theme.h"

namespace coppice::editor {

/// One of the line drawings in icons.cpp. An empty name gives no icon.
QIcon iconNamed(std::string_view name, const QColor& color = theme::text);

/// A patch of colour, for the kind of a node.
QIcon swatchIcon(const QColor& color);

}  // namespace coppice::editor
