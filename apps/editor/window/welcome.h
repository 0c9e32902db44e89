#pragma once

#include "window/files.h"

namespace coppice::editor {

/// Covers the window with a choice of the examples and the recent files, until one is opened or it
/// is dismissed.
void showWelcome(QWidget& window, Files& files, Document& document);

}  // namespace coppice::editor
