#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/core/math.h"

#include "command.h"

/// The values of options. These throw `WrongUsage`, and do not depend on the locale.
namespace coppice::cli {

/// Says that `text` is not `expected`.
[[noreturn]] void refuse(std::string_view text, std::string_view expected);

int parseInteger(std::string_view text, int least, int most);
double parseNumber(std::string_view text);
/// From 0 to `most`.
float parseAmount(std::string_view text, double most = 1e20);
/// Finite numbers with commas between them. `form` shows them, as in `R,G,B[,A]`.
std::vector<double> parseNumbers(std::string_view text, std::size_t least, std::size_t most,
                                 std::string_view form);
Vec3 parseVector(std::string_view text);
Size parseSize(std::string_view text);
/// The two sides of the first `=`. `form` shows them, as in `NAME=VALUE`.
std::pair<std::string, std::string> parseAssignment(std::string_view text, std::string_view form);

/// A file name with one of these extensions, in any case.
std::string parseFileName(const std::string& text,
                          std::initializer_list<std::string_view> extensions);

/// Its index in `names`.
int parseChoice(std::string_view text, std::span<const std::string_view> names);

std::string lowerCase(std::string text);

/// In any letter case.
bool hasExtension(const std::string& text, std::initializer_list<std::string_view> extensions);

}  // namespace coppice::cli
