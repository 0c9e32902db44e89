#pragma once

#include <string>
#include <vector>

#include "coppice/scene/group.h"

namespace gallery {

/// One kind of node, shown within a metre of the origin and above y = 0.
struct Exhibit {
  std::string title;
  void (*build)(coppice::Group& stand);
};

std::vector<Exhibit> exhibits();

}  // namespace gallery
