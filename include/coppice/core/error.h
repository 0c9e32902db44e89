#pragma once

#include <stdexcept>
#include <string>

namespace coppice {

/// Where a problem lies. Either field may be empty.
struct Location {
  std::string file{};
  std::string place{};  ///< Within the file, such as `line 12` or `accessors[3].count`.
};

/// What every failure throws. `what()` is `file: place: cause`.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause) : Error({}, cause) {}
  Error(Location location, std::string cause);

  const Location& location() const { return location_; }
  const std::string& cause() const { return cause_; }

 private:
  Location location_;
  std::string cause_;
};

/// A call that the API forbids, such as closing a cycle, as opposed to bad data or a failing
/// system. The call has changed nothing.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// A problem that did not stop the work.
struct Warning {
  Location location;
  std::string cause;

  /// `file: place: cause`.
  std::string message() const;
};

}  // namespace coppice
