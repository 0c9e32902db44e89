#include "core/platform.h"

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "coppice/core/error.h"
#include "coppice/core/file.h"
#include "coppice/core/parallel.h"

#include "core/filled_vector.h"
#include "core/shared_library.h"

#if defined(_WIN32)
#include <io.h>
#include <windows.h>
#else
#include <cxxabi.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>
#endif
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif
#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace coppice::detail {
namespace {

constexpr std::align_val_t cacheLine{64};

#if !defined(_WIN32) && !defined(COPPICE_SANITIZED)
#define COPPICE_MAPPED_BLOCKS
constexpr std::size_t smallestMapped = std::size_t{1} << 20;
constexpr std::uintptr_t hugePage = std::uintptr_t{2} << 20;

char* mapBlock(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(block);
}

// Huge pages take a fraction of the faults, and of the address translations ever after. They must
// be aligned, so this maps one too many and trims the ends.
char* mapHugeBlock(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  bytes = (bytes + page - 1) / page * page;
  char* const mapped = mapBlock(bytes + hugePage);
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % hugePage;
  if (before > 0) munmap(mapped, before);
  munmap(mapped + before + bytes, hugePage - before);
#if defined(MADV_HUGEPAGE)
  madvise(mapped + before, bytes, MADV_HUGEPAGE);
#endif
  return mapped + before;
}
#endif

}  // namespace

void* allocateBlock(std::size_t bytes) {
#ifdef COPPICE_MAPPED_BLOCKS
  if (bytes >= hugePage) return mapHugeBlock(bytes);
  if (bytes >= smallestMapped) return mapBlock(bytes);
#endif
  return ::operator new(bytes, cacheLine);
}

void freeBlock(void* block, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef COPPICE_MAPPED_BLOCKS
  if (bytes >= smallestMapped) {
    munmap(block, bytes);
    return;
  }
#endif
  ::operator delete(block, cacheLine);
}

void adviseDenseUse([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE) && defined(COPPICE_MAPPED_BLOCKS)
  if (bytes < 2 * hugePage) return;
  const auto address = reinterpret_cast<std::uintptr_t>(block);
  const std::uintptr_t first = (address + hugePage - 1) & ~(hugePage - 1);
  const std::uintptr_t last = (address + bytes) & ~(hugePage - 1);
  madvise(reinterpret_cast<void*>(first), last - first, MADV_HUGEPAGE);
#if defined(MADV_POPULATE_WRITE)
  // The system clears each fresh page first, which all threads can share in.
  parallelFor(last - first, hugePage, [first](std::size_t begin, std::size_t end) {
    madvise(reinterpret_cast<void*>(first + begin), end - begin, MADV_POPULATE_WRITE);
  });
#endif
#endif
}

void releaseFreeMemory() {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
}

bool flushToDisk(std::FILE* file) {
  if (std::fflush(file) != 0) return false;
#if defined(_WIN32)
  return _commit(_fileno(file)) == 0;
#else
  return fsync(fileno(file)) == 0;
#endif
}

#if defined(_WIN32)

std::string_view sharedLibraryExtension() { return ".dll"; }

void* loadLibrarySymbol(const std::filesystem::path& library, const char* symbol) {
  const HMODULE handle = LoadLibraryW(library.c_str());
  if (!handle) throw Error({library.string()}, std::system_category().message(GetLastError()));
  return reinterpret_cast<void*>(GetProcAddress(handle, symbol));
}

std::filesystem::path fileOfAddress(const void* address) {
  HMODULE handle = nullptr;
  wchar_t name[MAX_PATH] = {};
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, static_cast<LPCWSTR>(address),
                     &handle);
  GetModuleFileNameW(handle, name, MAX_PATH);
  return name;
}

std::string readableName(const std::type_info& type) { return type.name(); }

#else

std::string_view sharedLibraryExtension() { return ".so"; }

void* loadLibrarySymbol(const std::filesystem::path& library, const char* symbol) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (!handle) throw Error({library.string()}, std::string("cannot be loaded: ") + dlerror());
  return dlsym(handle, symbol);
}

std::filesystem::path fileOfAddress(const void* address) {
  Dl_info found{};
  return dladdr(address, &found) != 0 && found.dli_fname ? found.dli_fname : "";
}

std::string readableName(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : type.name();
}

#endif

}  // namespace coppice::detail

std::filesystem::path coppice::programFolder() {
#if defined(_WIN32)
  const std::filesystem::path program = detail::fileOfAddress(GetModuleHandleW(nullptr));
#elif defined(__APPLE__)
  const std::filesystem::path program = detail::fileOfAddress(_dyld_get_image_header(0));
#else
  std::filesystem::path program = "/proc/self/exe";
#if defined(__linux__)
  // A bare root may have no /proc.
  const auto* started = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  if (access(program.c_str(), F_OK) != 0 && started != nullptr) program = started;
#endif
#endif
  std::error_code cause;
  const std::filesystem::path file = std::filesystem::canonical(program, cause);
  if (cause) throw Error({program.string()}, "the program's folder is unknown: " + cause.message());
  return file.parent_path();
}
