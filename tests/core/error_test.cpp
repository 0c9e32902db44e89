#include "coppice/core/error.h"

#include <gtest/gtest.h>

namespace coppice {

TEST(Error, JoinsTheFileThePlaceAndTheCause) {
  EXPECT_STREQ(Error({"a.gltf", "nodes[2]"}, "is its own child").what(),
               "a.gltf: nodes[2]: is its own child");
  EXPECT_STREQ(Error({"a.gltf"}, "is empty").what(), "a.gltf: is empty");
  EXPECT_STREQ(Error("no file").what(), "no file");
  EXPECT_EQ((Warning{{"a.obj", "line 3"}, "odd"}).message(), "a.obj: line 3: odd");
}

}  // namespace coppice
