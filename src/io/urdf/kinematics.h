#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "coppice/scene/joint.h"

#include "io/xml/xml_file.h"

namespace coppice::detail::urdf {

/// The links and joints of a robot, known to make one tree.
struct Kinematics {
  struct LinkEntry {
    pugi::xml_node element{};
    std::string name{};
    std::vector<std::size_t> joints{};  ///< Those that lead away from the root.
  };

  struct JointEntry {
    pugi::xml_node element{};
    std::string name{};
    JointData data{};
    std::size_t parent = 0;
    std::size_t child = 0;
  };

  std::vector<LinkEntry> links{};
  std::vector<JointEntry> joints{};
  std::vector<std::size_t> rootFirst{};  ///< Every link, each after its parent.
};

Kinematics readKinematics(const XmlFile& xml);

}  // namespace coppice::detail::urdf
