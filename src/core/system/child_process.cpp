// The input is a socket pair, which does two things that a pipe cannot: a write to a dead reader
// raises no SIGPIPE, and the input can be ended although a forked child holds a copy of it.

#include "core/system/child_process.h"

#include "coppice/core/error.h"

#if defined(_WIN32)

namespace coppice::detail {

// No program is found, so the rest is never reached.
std::optional<std::filesystem::path> findProgram(std::string_view) { return std::nullopt; }
Descriptor::~Descriptor() = default;
NamelessFile::NamelessFile(const std::filesystem::path&) {}
void NamelessFile::read(const std::function<void(std::span<const std::uint8_t>)>&) const {}
ChildProcess::ChildProcess(const std::filesystem::path&, std::vector<std::string>,
                           const NamelessFile&) {}
ChildProcess::~ChildProcess() = default;
bool ChildProcess::write(std::span<const std::uint8_t>) { return false; }
std::optional<std::string> ChildProcess::finish() { return "cannot be run on Windows"; }

}  // namespace coppice::detail

#else

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/system/process.h"

namespace coppice::detail {
namespace {

[[noreturn]] void throwSystemError(const std::string& file, const std::string& what, int number) {
  throw Error({file}, what + ": " + std::generic_category().message(number));
}

/// Above the numbers that the child's will have, even if this process has closed its own 0 to 2.
Descriptor aboveChildNumbers(const Descriptor& descriptor) {
  Descriptor copy(fcntl(descriptor.number(), F_DUPFD_CLOEXEC, 4));
  if (copy.number() < 0) throwSystemError("", "a program cannot be started", errno);
  return copy;
}

/// Gives `ours` one end of a new socket pair, and returns the other.
Descriptor connectToChild(Descriptor& ours) {
  std::array<int, 2> numbers{-1, -1};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, numbers.data()) != 0) {
    throwSystemError("", "a program cannot be started", errno);
  }
  const Descriptor first(numbers[0]);
  const Descriptor second(numbers[1]);
  ours = aboveChildNumbers(first);
  return aboveChildNumbers(second);
}

}  // namespace

std::optional<std::filesystem::path> findProgram(std::string_view name) {
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path file = std::filesystem::path(folder) / name;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) {
      return std::filesystem::absolute(file);
    }
  }
  return std::nullopt;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

NamelessFile::NamelessFile(const std::filesystem::path& file) {
  std::string name = (file.parent_path() / ".coppice-XXXXXX").string();
  const Descriptor made(mkostemp(name.data(), O_CLOEXEC));
  if (made.number() < 0) throwSystemError(file.string(), "cannot be written", errno);
  unlink(name.c_str());
  descriptor_ = aboveChildNumbers(made);
}

void NamelessFile::read(const std::function<void(std::span<const std::uint8_t>)>& use) const {
  const off_t size = lseek(descriptor_.number(), 0, SEEK_END);
  if (size <= 0) {
    use({});
    return;
  }
  void* first = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_.number(), 0);
  if (first == MAP_FAILED) throwSystemError("", "a temporary file cannot be read", errno);
  const std::shared_ptr<void> mapping(first, [size](void* start) { munmap(start, size); });
  use({static_cast<const std::uint8_t*>(first), static_cast<std::size_t>(size)});
}

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const NamelessFile& output)
    : generation_(forkGeneration()) {
  const Descriptor input = connectToChild(input_);
  const Descriptor printed = connectToChild(printed_);
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int number = 0;
  for (const Descriptor* each : {&input, &printed, &printed, &output.descriptor()}) {
    posix_spawn_file_actions_adddup2(&actions, each->number(), number++);
  }
  // In a process group of its own, Ctrl-C leaves it to us whether the work is finished or dropped.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawn(&id_, program.c_str(), &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throwSystemError(program.string(), "cannot be run", error);
}

ChildProcess::~ChildProcess() {
  if (id_ < 0 || generation_ != forkGeneration()) return;
  kill(-id_, SIGKILL);  // The whole group, since the program may be a script around another.
  waitForStatus();
}

// Its messages are taken meanwhile, or each side could wait for the other to read.
bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    std::array<pollfd, 2> watched{{{input_.number(), POLLOUT, 0}, {printed_.number(), POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), -1) < 0 && errno != EINTR) return false;
    if (watched[1].revents != 0) readMessages();
    const ssize_t sent =
        send(input_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) return false;
    if (sent > 0) bytes = bytes.subspan(sent);
  }
  return true;
}

std::optional<std::string> ChildProcess::finish() {
  shutdown(input_.number(), SHUT_WR);
  while (printed_.number() >= 0) readMessages();
  const std::optional<int> status = waitForStatus();
  messages_.erase(messages_.find_last_not_of(" \r\n") + 1);
  if (status ? *status == 0 : messages_.empty()) return std::nullopt;
  const bool killed = status && WIFSIGNALED(*status);
  const std::string how =
      killed ? std::string("was ended by a signal (") + strsignal(WTERMSIG(*status)) + ")"
             : "failed";
  return messages_.empty() ? how : how + ": " + messages_;
}

// The first messages are kept, since they name the cause.
void ChildProcess::readMessages() {
  constexpr std::size_t mostKept = 1000;
  std::array<char, 16384> buffer;
  const ssize_t count = ::read(printed_.number(), buffer.data(), buffer.size());
  if (count > 0) {
    messages_.append(buffer.data(), std::min<std::size_t>(count, mostKept - messages_.size()));
  } else if (count == 0 || errno != EINTR) {
    printed_ = Descriptor();
  }
}

// There is none if this process ignores SIGCHLD.
std::optional<int> ChildProcess::waitForStatus() {
  const pid_t id = std::exchange(id_, -1);
  int status = 0;
  while (waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

}  // namespace coppice::detail

#endif
