#include "coppice/core/error.h"

#include <utility>

namespace coppice {
namespace {

std::string locatedMessage(const Location& location, const std::string& cause) {
  std::string message;
  if (!location.file.empty()) message += location.file + ": ";
  if (!location.place.empty()) message += location.place + ": ";
  return message + cause;
}

}  // namespace

Error::Error(Location location, std::string cause)
    : std::runtime_error(locatedMessage(location, cause)),
      location_(std::move(location)),
      cause_(std::move(cause)) {}

std::string Warning::message() const { return locatedMessage(location, cause); }

}  // namespace coppice
