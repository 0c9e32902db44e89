#pragma once

#include "coppice/scene/group.h"

namespace coppice {

/// Its children are drawn and picked as any are, but a view that frames the scene passes them over
/// if there is anything else. It suits a floor that is far larger than what stands on it.
class Backdrop : public Group {};

}  // namespace coppice
