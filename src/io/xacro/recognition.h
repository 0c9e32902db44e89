#pragma once

#include "io/xml/xml_file.h"

namespace coppice::detail::xacro {

/// How much xacro a file holds where a reader looks. An expanded file often has some left
/// elsewhere, as in a plugin's settings.
enum class Content { Plain, Substitutions, Elements };

Content recognizeContent(const XmlFile& xml);

/// Whether a reader looks into an element of this name. `isInRobot` is for a child of `<robot>`.
bool isReadPart(std::string_view name, bool isInRobot);
/// Whether a child of `<robot>` may have this name.
bool isUrdfPart(std::string_view name);
/// Whether early xacro files have such a child of `<robot>`, without the prefix.
bool isOldDefinition(std::string_view name);

}  // namespace coppice::detail::xacro
