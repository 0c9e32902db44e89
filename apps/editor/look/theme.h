#pragma once

#include <QColor>

#include "coppice/proc/graph_parts.h"

namespace coppice::editor {

namespace theme {
inline constexpr QColor backdrop{0x1b, 0x1d, 0x21};
inline constexpr QColor gridLine{0x21, 0x24, 0x29};
inline constexpr QColor panel{0x27, 0x2a, 0x30};
inline constexpr QColor well{0x1f, 0x21, 0x26};
inline constexpr QColor nodeBody{0x30, 0x34, 0x3b};
inline constexpr QColor field{0x43, 0x48, 0x52};
inline constexpr QColor fieldHovered{0x52, 0x58, 0x64};
inline constexpr QColor outline{0x11, 0x12, 0x15};
inline constexpr QColor text{0xe3, 0xe5, 0xe9};
inline constexpr QColor quietText{0xa3, 0xa9, 0xb4};
inline constexpr QColor accent{0x3f, 0x72, 0xb8};
inline constexpr QColor selected{0xf0, 0x9a, 0x36};
inline constexpr QColor watched{0x62, 0xd6, 0xe8};
inline constexpr QColor error{0xf0, 0x60, 0x5a};
inline constexpr QColor errorPanel{0x6b, 0x23, 0x23};
inline constexpr QColor warning{0xe8, 0xc0, 0x4a};
inline constexpr QColor note{0xc9, 0xb9, 0x8a};
inline constexpr QColor table{0x7a, 0x3c, 0x52};
inline constexpr QColor group{0x64, 0x4a, 0x94};
}  // namespace theme

/// Gives the whole application its dark look.
void applyTheme();

QColor kindColor(proc::NodeKind kind);
QColor headerColor(const proc::NodeView& node);
/// The standard types have Blender's colours. Any other has one that follows from its name.
QColor typeColor(const proc::DataType* type);

QColor withAlpha(QColor color, int alpha);
QColor displayColor(const Rgba& linear);
Rgba linearColor(const QColor& shown);

}  // namespace coppice::editor
