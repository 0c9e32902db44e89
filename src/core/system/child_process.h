#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace coppice::detail {

/// Where a program is on the `PATH`, if anywhere.
std::optional<std::filesystem::path> findProgram(std::string_view name);

/// An open file or socket, which is closed with this object.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

/// A file with no name, of which nothing is left however the process ends.
class NamelessFile {
 public:
  /// Makes it on the disk that `file` is to go to. Throws an error that names `file`.
  explicit NamelessFile(const std::filesystem::path& file);

  const Descriptor& descriptor() const { return descriptor_; }
  /// Calls `use` with all that it holds.
  void read(const std::function<void(std::span<const std::uint8_t>)>& use) const;

 private:
  Descriptor descriptor_;
};

/// A program that is fed through its standard input, and writes one file. No shell takes part.
class ChildProcess {
 public:
  /// What the program's arguments call its file.
  static constexpr const char* outputName = "/dev/fd/3";

  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               const NamelessFile& output);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Kills the program if it still runs, unless this is a fork of the process that started it.
  ~ChildProcess();

  /// Returns false if the program has stopped reading.
  bool write(std::span<const std::uint8_t> bytes);
  /// Ends the input, and waits. If the program failed, this says how, and what it printed.
  std::optional<std::string> finish();

 private:
  void readMessages();
  std::optional<int> waitForStatus();

  Descriptor input_;
  Descriptor printed_;
  std::string messages_;
  int id_ = -1;
  int generation_;
};

}  // namespace coppice::detail
