#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "coppice/proc/context.h"

namespace coppice::detail {

class Declaration;

template <class T>
struct SocketTraits {
  using Element = T;
  static constexpr proc::FieldRole role = proc::FieldRole::Never;
};

template <class T>
struct SocketTraits<proc::Field<T>> {
  using Element = T;
  static constexpr proc::FieldRole role = proc::FieldRole::Allowed;
};

}  // namespace coppice::detail

namespace coppice::proc {

/// Declares a node's settings, its sockets and its function. A setting cannot be connected, and its
/// value is known at once, so the sockets may depend on it.
class NodeBuilder {
 public:
  explicit NodeBuilder(detail::Declaration& declaration) : declaration_(declaration) {}

  /// The version of the type with which the node was saved, whose results it must go on giving.
  int version() const;

  template <class T>
  T setting(std::string name, std::type_identity_t<T> defaultValue, std::string description,
            Range range = {}) {
    const Data value = addSetting(
        socket<T>(std::move(name), std::move(description), range, Data(std::move(defaultValue))));
    return value.as<T>();
  }

  /// The position of the chosen name. The first is the default.
  template <class Enum>
  Enum choiceSetting(std::string name, std::vector<std::string> choices, std::string description) {
    return static_cast<Enum>(
        addChoiceSetting(std::move(name), std::move(choices), std::move(description)));
  }

  /// A setting that names a data type, which is `T` by default.
  template <class T>
  const DataType& typeSetting(std::string name, std::string description) {
    return addTypeSetting(std::move(name), type<T>(), std::move(description));
  }

  /// A setting that names a procedure: `name` in the same file, `tree.xml`, or `tree.xml#name`.
  Subprocedure procedureSetting(std::string name, std::string description);

  /// `input<Field<float>>` takes a field or a single value. Before the node runs, the engine checks
  /// that a single value lies in `range` and, unless the socket takes fields and has no range, that
  /// it is finite.
  template <class T>
  Input<T> input(std::string name, std::type_identity_t<T> defaultValue, std::string description,
                 Range range = {}) {
    return {input(socket<T>(std::move(name), std::move(description), range,
                            Data(std::move(defaultValue))))
                .index};
  }

  /// With the type's own default.
  template <class T>
  Input<T> input(std::string name, std::string description) {
    return {input(socket<T>(std::move(name), std::move(description))).index};
  }

  /// The first choice is the default.
  template <class Enum>
  ChoiceInput<Enum> choice(std::string name, std::vector<std::string> choices,
                           std::string description) {
    return {input(choiceSocket(std::move(name), std::move(choices), std::move(description))).index};
  }

  /// `output<Field<float>>` is a field whenever one of the inputs is.
  template <class T>
  Output<T> output(std::string name, std::string description) {
    return {output(socket<T>(std::move(name), std::move(description))).index};
  }

  /// An output that is always a field, such as the position or the faces that a node made. The node
  /// then `skipsUnwantedOutputs`.
  template <FieldValue T>
  Output<Field<T>> fieldOutput(std::string name, std::string description) {
    Socket made = socket<T>(std::move(name), std::move(description));
    made.field = FieldRole::Certain;
    return {output(std::move(made)).index};
  }

  /// For sockets that are lazy, or whose type is not known when the module is compiled.
  Input<Data> input(Socket socket);
  Output<Data> output(Socket socket);

  /// Throws if `T` is not registered.
  template <class T>
  const DataType& type() const {
    return typeOf(typeid(T));
  }

  /// The node's result depends on `Context::time`.
  void usesTime();
  /// The node asks `Context::wanted`, and must run again when another of its outputs is needed.
  void skipsUnwantedOutputs();
  /// The node takes microseconds, so is not worth another thread.
  void isCheap();

  /// The function must be pure, and safe to call on several threads at once. It fails by throwing.
  void run(std::function<void(Context&)> function);

 private:
  template <class T>
  Socket socket(std::string name, std::string description, Range range = {},
                Data defaultValue = {}) const {
    using Traits = detail::SocketTraits<T>;
    return makeSocket(std::move(name), typeid(typename Traits::Element), std::move(description),
                      std::move(defaultValue), range, Traits::role);
  }

  Socket makeSocket(std::string name, const std::type_info& id, std::string description,
                    Data defaultValue, Range range, FieldRole role) const;
  Socket choiceSocket(std::string name, std::vector<std::string> choices,
                      std::string description) const;
  const DataType& typeOf(const std::type_info& id) const;
  Data addSetting(const Socket& socket);
  std::size_t addChoiceSetting(std::string name, std::vector<std::string> choices,
                               std::string description);
  const DataType& addTypeSetting(std::string name, const DataType& fallback,
                                 std::string description);

  detail::Declaration& declaration_;
};

}  // namespace coppice::proc
