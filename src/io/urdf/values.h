#pragma once

#include <string>

#include "coppice/core/math.h"

#include "io/robot/assembly.h"
#include "io/robot/robot_file.h"

/// The values of attributes. Each fails, naming the line, if it cannot be read.
namespace coppice::detail::urdf {

/// The text without the stray point of a number such as `-1.57.`, of which it warns.
std::string mendedNumbers(const XmlFile& xml, pugi::xml_node element, std::string_view text);

std::string requiredText(const XmlFile& xml, pugi::xml_node element, const char* name);

double requiredNumber(const XmlFile& xml, pugi::xml_node element, const char* name);
double numberOr(const XmlFile& xml, pugi::xml_node element, const char* name, double fallback);

Vec3 requiredVector(const XmlFile& xml, pugi::xml_node element, const char* name);
Vec3 vectorOr(const XmlFile& xml, pugi::xml_node element, const char* name, const Vec3& fallback);

/// The pose that the element's `<origin>` gives, if it has one.
RigidPose originOf(const XmlFile& xml, pugi::xml_node element);

/// A misspelt `<origin>` or `<visual>` would otherwise give another robot without a word.
void warnOfMisspellings(RobotFile& file);

}  // namespace coppice::detail::urdf
