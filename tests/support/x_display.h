#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "coppice/geometry/image_data.h"

namespace coppice::test {

/// A program that is ended with this object, or with the process.
class Process {
 public:
  /// What it prints goes to `log`, if one is given.
  explicit Process(const std::vector<std::string>& arguments,
                   const std::filesystem::path& log = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The exit status, once it has ended. A signal gives 128 and its number.
  std::optional<int> status();
  /// Ends it with no chance to tidy up.
  void kill();

 private:
  int id_;
  std::optional<int> status_;
};

/// Calls `condition` until it holds. It gives up only after far longer than a busy machine needs.
bool eventually(const std::function<bool()>& condition);

/// Starts an X server of this process's own at the first call, and points `DISPLAY` at it.
void useOwnDisplay();

/// A fixture's first member. In `SetUpTestSuite`, a failure would only skip the tests.
struct OwnDisplay {
  OwnDisplay() { useOwnDisplay(); }
};

/// Qt unloads Mesa's driver with the application, whose globals LeakSanitizer would then take for
/// leaks. Call this while it is loaded.
void keepLibrariesLoaded();

/// Runs xdotool on that display and waits for it. The shell splits the arguments.
void xdotool(const std::string& arguments);

/// Sets the density that the desktop would tell programs: 96 is the usual.
void setDotsPerInch(int density);

/// Drops a file on the window that has the focus, as a file manager would.
void dropFile(const std::filesystem::path& file);

/// The top left of the display, as RGB bytes.
ImageData screenshot(Size size);

/// How many pixels are within two levels of a linear colour.
int pixelsOf(const ImageData& picture, const Color& color);

}  // namespace coppice::test
