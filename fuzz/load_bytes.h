#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace coppice::fuzz {

/// Limits under which no input can pass the fuzzer's own on memory.
void setSmallLimits();

/// Loads bytes as a model that may open no other file.
void loadBytes(std::span<const std::uint8_t> bytes, const char* name);

}  // namespace coppice::fuzz
