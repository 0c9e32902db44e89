// The public headers compile after the macros of Xlib and of Qt.

// clang-format off
#include <X11/Xlib.h>
// NOLINTBEGIN(readability-identifier-naming): Qt's spelling.
#define emit
#define signals public
#define slots
// NOLINTEND(readability-identifier-naming)
#include "coppice/coppice.h"
#include "coppice/viewer/viewer.h"
// clang-format on
