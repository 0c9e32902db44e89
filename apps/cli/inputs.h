#pragma once

#include <filesystem>
#include <span>

#include "coppice/core/reading.h"

/// The files that the command has read. No output may replace one, since what is written never
/// holds all that the original did.
namespace coppice::cli {

/// Any thread may call these.
void noteInput(const std::filesystem::path& file);
void noteInputs(std::span<const Dependency> dependencies);

/// Throws if `output` is one of them, under any name.
void checkIsNoInput(const std::filesystem::path& output);

}  // namespace coppice::cli
