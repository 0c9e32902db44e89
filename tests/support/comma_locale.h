#pragma once

#include <clocale>
#include <cstdlib>
#include <locale>
#include <string>

#include "support/expect.h"

namespace coppice::test {

/// While it lives, the C and C++ libraries read and write numbers with a decimal comma.
class CommaLocale {
 public:
  CommaLocale() {
    const std::string make = "localedef -i de_DE -f ISO-8859-1 '" + (folder_ / "de_DE'").string();
    EXPECT_EQ(std::system(make.c_str()), 0) << "this test needs the package 'locales'";
    setenv("LOCPATH", folder_.path().c_str(), 1);
    std::locale::global(std::locale("de_DE"));
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
  }
  CommaLocale(const CommaLocale&) = delete;
  CommaLocale& operator=(const CommaLocale&) = delete;
  ~CommaLocale() {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

 private:
  ScratchFolder folder_;
};

}  // namespace coppice::test
