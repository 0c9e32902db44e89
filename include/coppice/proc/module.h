#pragma once

#include <functional>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include "coppice/proc/node_builder.h"

namespace coppice::detail {
class Registration;
}

namespace coppice::proc {

enum class NodeKind {
  Generator,
  Operator,
  Exporter,  ///< Writes files. It is never cached, and runs even if nothing is connected to it.
};

struct NodeInfo {
  std::string name{};  ///< Within the module, such as `Float::Add`.
  NodeKind kind = NodeKind::Operator;
  std::string description{};
  /// Raise it whenever the node's results change, and keep the old ones for older versions.
  int version = 1;
  /// Another library whose algorithm the results rest on, so that its version may matter.
  std::string library{};
};

/// What a module registers its data types and node types with.
class Module {
 public:
  explicit Module(detail::Registration& registration) : registration_(registration) {}

  /// Loads another module, so that this one's nodes can use its data types.
  void uses(const std::string& module);

  /// `T` must be copyable, and `T{}` is its default. The engine itself has `float`, `int`, `bool`,
  /// `Vec3f`, `Rgba`, `std::string`, `Choice` and `File`.
  template <class T>
  void type(const std::string& name, const std::string& description,
            TypeFunctions<T> functions = {}) {
    addType({.name = name,
             .description = description,
             .defaultValue = T{},
             .functions = erase(std::move(functions))});
  }

  /// Lets an output of one type feed an input of another.
  template <class From, class To>
  void conversion(const std::function<To(const From&)>& convert) {
    addConversion(typeid(From), typeid(To),
                  [convert](const Data& from) { return Data(convert(from.as<From>())); });
  }

  /// `declare` is called for each node of the type that has settings of its own, and once for all
  /// the rest.
  void node(NodeInfo info, std::function<void(NodeBuilder&)> declare);

 private:
  template <class T>
  static TypeFunctions<Data> erase(TypeFunctions<T> typed) {
    TypeFunctions<Data> erased;
    const auto ofData = [](const auto& function) {
      return [function](const Data& value) { return function(value.as<T>()); };
    };
    if (typed.parse) erased.parse = std::move(typed.parse);
    if (typed.print) erased.print = ofData(typed.print);
    if (typed.hash) erased.hash = ofData(typed.hash);
    if (typed.bytes) erased.bytes = ofData(typed.bytes);
    if (typed.check) erased.check = ofData(typed.check);
    if (typed.withoutAttributes) {
      erased.withoutAttributes = [without = std::move(typed.withoutAttributes)](
                                     const Data& value, const AttributeFilter& unwanted) {
        std::optional<T> left = without(value.as<T>(), unwanted);
        return left ? std::optional(Data(std::move(*left))) : std::nullopt;
      };
    }
    if (typed.split) {
      erased.split = [split = std::move(typed.split)](const Data& whole) {
        std::vector<Data> parts;
        for (auto&& part : split(whole.as<T>())) parts.emplace_back(T(std::move(part)));
        return parts;
      };
    }
    if constexpr (!std::same_as<T, bool>) {  // There is no span over a vector of them.
      if (!typed.join) return erased;
      erased.join = [join = std::move(typed.join)](std::span<const Data> parts) {
        std::vector<T> values;
        values.reserve(parts.size());
        for (const Data& part : parts) values.push_back(part.as<T>());
        return Data(join(values));
      };
    }
    return erased;
  }

  void addType(DataType type);
  void addConversion(const std::type_info& from, const std::type_info& to,
                     std::function<Data(const Data&)> convert);

  detail::Registration& registration_;
};

/// Goes up whenever modules must be compiled again.
inline constexpr int moduleInterfaceVersion = 2;

#if defined(_MSC_VER) && defined(_DEBUG)
inline constexpr const char* cxxAbi = "msvc-debug";
#elif defined(_MSC_VER)
inline constexpr const char* cxxAbi = "msvc";
#elif defined(_LIBCPP_VERSION)
inline constexpr const char* cxxAbi = "libc++";
#elif defined(_GLIBCXX_DEBUG)
inline constexpr const char* cxxAbi = "libstdc++-debug";
#elif _GLIBCXX_USE_CXX11_ABI
inline constexpr const char* cxxAbi = "libstdc++";
#else
inline constexpr const char* cxxAbi = "libstdc++-old-strings";
#endif

/// What a module's entry point gives. Its first two fields will never change.
struct ModuleEntry {
  int interfaceVersion = moduleInterfaceVersion;
  const char* abi = cxxAbi;
  const char* name = "";
  const char* description = "";
  void (*declare)(Module&) = nullptr;
};

}  // namespace coppice::proc

// Modules that are linked into one program each define the common entry point, so it is weak.
#if defined(_MSC_VER)
#define COPPICE_MODULE_EXPORT __declspec(dllexport) inline
#else
#define COPPICE_MODULE_EXPORT __attribute__((visibility("default"), weak))
#endif

/// Declares `coppiceModuleName()`, the entry of a module that is linked into the program, for
/// `Engine::addModule`. In CMake, `coppice_link_modules` does all of that.
#define COPPICE_LINKED_MODULE(Name) const ::coppice::proc::ModuleEntry& coppiceModule##Name()

/// Makes a library the module `Name`, whose types the function `declare(Module&)` registers. Use it
/// once, outside any namespace.
#define COPPICE_MODULE(Name, description_, declare_)                                     \
  COPPICE_LINKED_MODULE(Name) {                                                          \
    static constexpr ::coppice::proc::ModuleEntry entry{                                 \
        .name = #Name, .description = (description_), .declare = (declare_)};            \
    return entry;                                                                        \
  }                                                                                      \
  extern "C" COPPICE_MODULE_EXPORT const ::coppice::proc::ModuleEntry* coppiceModule() { \
    return &coppiceModule##Name();                                                       \
  }                                                                                      \
  static_assert(true)
