#pragma once

#include <functional>
#include <string>

#include "command.h"

namespace coppice::cli {

/// `--device`, which checks its word and hands it to `take`.
Option deviceOption(std::function<void(const std::string&)> take);

}  // namespace coppice::cli
