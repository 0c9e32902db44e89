#pragma once

#include "io/ros/packages.h"
#include "io/xml/xml_file.h"

namespace coppice::detail::xacro {

/// Replaces the file's elements with their expansion, if it holds any xacro. They keep the places
/// where they were written. The same `packages` should then find the files that they name.
void expand(XmlFile& xml, Packages& packages);

}  // namespace coppice::detail::xacro
