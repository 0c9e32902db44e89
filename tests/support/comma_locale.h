#pragma once

#include <clocale>
#include <cstdlib>
#include <locale>
#include <string>

#include "support/expect.h"

// glibc's newlocale never frees its copy of LOCPATH.
// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): for LeakSanitizer.
extern "C" [[gnu::weak]] const char* __lsan_default_suppressions() { return "leak:argz_add_sep\n"; }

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
