#pragma once

// Include this before Highway. SSSE3 cannot round or blend, so it gains too little on the plain
// target to be worth its compile time.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS HWY_SSSE3
#endif
