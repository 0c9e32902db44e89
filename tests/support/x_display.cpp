#include "support/x_display.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <thread>

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "coppice/core/error.h"

namespace coppice::test {
namespace {

using Connection = std::unique_ptr<Display, decltype(&XCloseDisplay)>;

Connection connectToDisplay() {
  useOwnDisplay();
  Connection display(XOpenDisplay(nullptr), XCloseDisplay);
  if (!display) throw Error("the tests' X server does not answer");
  return display;
}

void setTextProperty(Display* display, Window window, Atom name, Atom type,
                     const std::string& text) {
  XChangeProperty(display, window, name, type, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(text.data()),
                  static_cast<int>(text.size()));
}

/// Xvfb picks a free display, and writes its number to a pipe once it is ready.
std::unique_ptr<Process> startServer() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw Error("no pipe can be made");
  auto server = std::make_unique<Process>(
      std::vector<std::string>{"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0",
                               "1400x900x24", "-nolisten", "tcp", "-noreset"},
      "/dev/null");
  close(ends[1]);
  std::string name = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
  close(ends[0]);
  if (name == ":") throw Error("Xvfb does not start: install the package xvfb");
  setenv("DISPLAY", name.c_str(), 1);
  setenv("QT_QPA_PLATFORM", "xcb", 1);
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);  // Qt keeps off the real desktop too.
  unsetenv("WAYLAND_DISPLAY");
  return server;
}

}  // namespace

Process::Process(const std::vector<std::string>& arguments, const std::filesystem::path& log) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments)
    words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  id_ = fork();
  if (id_ < 0) throw Error("no process can be started");
  if (id_ > 0) return;

  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (!log.empty()) {
    const int file = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
  }
  execvp(words[0], words.data());
  _exit(127);
}

Process::~Process() {
  if (status()) return;
  ::kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

void Process::kill() {
  if (!status()) ::kill(id_, SIGKILL);
  eventually([&] { return status().has_value(); });
}

std::optional<int> Process::status() {
  if (int code = 0; !status_ && waitpid(id_, &code, WNOHANG) == id_) {
    status_ = WIFEXITED(code) ? WEXITSTATUS(code) : 128 + WTERMSIG(code);
  }
  return status_;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

void useOwnDisplay() { static const std::unique_ptr<Process> server = startServer(); }

void keepLibrariesLoaded() {
  std::vector<std::string> names;
  const auto note = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(note, &names);
  for (const std::string& name : names)
    dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

void xdotool(const std::string& arguments) {
  useOwnDisplay();
  if (std::system(("xdotool " + arguments).c_str()) != 0) {
    throw Error("xdotool " + arguments + " has failed");
  }
}

void setDotsPerInch(int density) {
  const Connection display = connectToDisplay();
  setTextProperty(display.get(), DefaultRootWindow(display.get()), XA_RESOURCE_MANAGER, XA_STRING,
                  "Xft.dpi: " + std::to_string(density) + "\n");
}

// The source's half of XDND, version 5.
void dropFile(const std::filesystem::path& file) {
  const Connection connection = connectToDisplay();
  Display* display = connection.get();
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const Window source =
      XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  Window target = 0;
  int fallback = 0;
  XGetInputFocus(display, &target, &fallback);
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);

  const auto send = [&](const char* type, long second, long third) {
    XEvent event{.xclient = {.type = ClientMessage,
                             .window = target,
                             .message_type = atom(type),
                             .format = 32,
                             .data = {.l = {static_cast<long>(source), second, third}}}};
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  XEvent event{};
  const auto await = [&](int type) {
    if (!eventually([&] { return XCheckTypedEvent(display, type, &event) != False; })) {
      throw Error("the window does not take the drop");
    }
  };
  send("XdndEnter", 5L << 24, static_cast<long>(atom("text/uri-list")));
  send("XdndDrop", 0, CurrentTime);
  await(SelectionRequest);

  const XSelectionRequestEvent request = event.xselectionrequest;
  setTextProperty(display, request.requestor, request.property, request.target,
                  "file://" + file.string() + "\r\n");
  event.xselection = {.type = SelectionNotify,
                      .requestor = request.requestor,
                      .selection = request.selection,
                      .target = request.target,
                      .property = request.property};
  XSendEvent(display, target, False, NoEventMask, &event);
  await(ClientMessage);  // XdndFinished
}

ImageData screenshot(Size size) {
  const Connection display = connectToDisplay();
  XImage* image = XGetImage(display.get(), DefaultRootWindow(display.get()), 0, 0, size.width,
                            size.height, AllPlanes, ZPixmap);
  std::vector<std::uint8_t> bytes;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const unsigned long pixel = XGetPixel(image, x, y);
      for (const int shift : {16, 8, 0}) bytes.push_back(static_cast<std::uint8_t>(pixel >> shift));
    }
  }
  XDestroyImage(image);
  return {size, 3, Array<std::uint8_t>(std::move(bytes))};
}

int pixelsOf(const ImageData& picture, const Color& color) {
  const Vec3f wanted(srgbFromLinear(color.r), srgbFromLinear(color.g), srgbFromLinear(color.b));
  int count = 0;
  for (int y = 0; y < picture.size().height; ++y) {
    for (int x = 0; x < picture.size().width; ++x) {
      const Vec3f levels = glm::abs(Vec3f(picture.pixel(x, y)) - wanted) * 255.0F;
      count += std::max({levels.r, levels.g, levels.b}) <= 2 ? 1 : 0;
    }
  }
  return count;
}

}  // namespace coppice::test
