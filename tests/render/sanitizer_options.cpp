// Mesa and LLVM are not instrumented, so ThreadSanitizer sees their allocations but not the atomics
// that order them.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __tsan_default_suppressions() {
  return "race:swrast_dri.so\nrace:libgallium\nrace:libLLVM\n";
}
