#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "coppice/core/value.h"
#include "coppice/io/save.h"
#include "coppice/proc/data.h"

/// A procedure's values as the command prints and saves them.
namespace coppice::cli {

std::string dataAsText(const proc::DataType& type, const proc::Data& data);

/// Numbers, Booleans and lists where it can; for geometry, what `info` reports; otherwise text.
Value dataAsValue(const proc::DataType& type, const proc::Data& data);

/// Geometry as a model, an image as an image, and anything else as a line of text.
std::vector<Warning> saveData(const proc::DataType& type, const proc::Data& data,
                              const std::filesystem::path& file, const SaveOptions& options);

}  // namespace coppice::cli
