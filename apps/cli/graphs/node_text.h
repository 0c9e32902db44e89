#pragma once

#include <span>
#include <string>
#include <string_view>

#include "coppice/core/value.h"
#include "coppice/proc/engine.h"

/// Node types as `coppice nodes` shows them.
namespace coppice::cli {

std::string nodeAsText(const std::string& module, const proc::NodeDescription& node);
Value nodeAsValue(const std::string& module, const proc::NodeDescription& node);

inline constexpr std::string_view generatedMark =
    "<!-- Made by `coppice nodes --pages`. Do not edit. -->\n";

/// Reference pages, in Markdown. Each starts with `generatedMark`.
std::string modulePage(const proc::ModuleDescription& module);
std::string indexPage(std::span<const proc::ModuleDescription> modules);
std::string pageName(const proc::ModuleDescription& module);

}  // namespace coppice::cli
