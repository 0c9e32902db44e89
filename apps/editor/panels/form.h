#pragma once

#include "controls/control.h"

namespace coppice::editor {

struct FormButton {
  std::string_view icon{};
  QString tip{};
  std::function<void()> click{};
  bool enabled = true;
};

/// One line of the property grid, described apart from its widgets.
struct FormLine {
  enum class Kind { Heading, Remark, Field };

  Kind kind = Kind::Field;
  QString label{};
  QString tip{};
  Control control{};  ///< Without an `apply`, it only shows its text.
  std::vector<FormButton> buttons{};
};

/// For the active node or table, or else for the edited procedure.
std::vector<FormLine> formFor(Workspace& workspace);

}  // namespace coppice::editor
