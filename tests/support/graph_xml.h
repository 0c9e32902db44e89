#pragma once

#include <map>
#include <set>
#include <string>

#include <fmt/core.h>

namespace coppice::test {

/// Writes a graph file with few words. Types without a namespace are those of Maths.
class GraphXml {
 public:
  GraphXml& input(const std::string& name, const std::string& type, const std::string& more = "") {
    inputs_ += row(name, type, more);
    return *this;
  }

  /// `from` and the ends of a wire are `node.socket`.
  GraphXml& output(const std::string& name, const std::string& type, const std::string& from,
                   const std::string& more = "") {
    outputs_ += row(name, type, more);
    return wire(from, "outputs." + name);
  }

  /// A parameter that starts with `<` is a wire, as in `<inputs.a`.
  GraphXml& node(const std::string& name, const std::string& type,
                 const std::map<std::string, std::string>& parameters = {}) {
    nodes_ += fmt::format(R"(<node name="{}" type="{}">)", name, use(type));
    for (const auto& [socket, value] : parameters) {
      if (value.starts_with('<')) {
        wire(value.substr(1), fmt::format("{}.{}", name, socket));
      } else {
        nodes_ += fmt::format(R"(<parameter name="{}" value="{}"/>)", socket, value);
      }
    }
    nodes_ += "</node>\n";
    return *this;
  }

  GraphXml& procedure(const std::string& name, const GraphXml& body) {
    modules_.insert(body.modules_.begin(), body.modules_.end());
    procedures_ += fmt::format(R"(<graph name="{}">{}</graph>)", name, body.sections());
    return *this;
  }

  std::string text() const {
    std::string modules;
    for (const std::string& name : modules_) modules += fmt::format(R"(<module name="{}"/>)", name);
    return fmt::format("<graph><modules>{}</modules>{}<procedures>{}</procedures></graph>", modules,
                       sections(), procedures_);
  }

 private:
  std::string use(const std::string& type) {
    const std::size_t colons = type.find("::");
    if (colons == std::string::npos) return use("Maths::" + type);
    modules_.insert(type.substr(0, colons));
    return type;
  }

  std::string row(const std::string& name, const std::string& type, const std::string& more) {
    return fmt::format(R"(<parameter name="{}" type="{}" {}/>)", name, use(type), more);
  }

  GraphXml& wire(const std::string& from, const std::string& to) {
    const auto end = [](const std::string& text) {
      const std::size_t dot = text.find('.');
      return fmt::format(R"(node="{}" socket="{}")", text.substr(0, dot), text.substr(dot + 1));
    };
    wires_ += fmt::format("<connection><from {}/><to {}/></connection>\n", end(from), end(to));
    return *this;
  }

  std::string sections() const {
    return fmt::format(
        "<input>{}</input><output>{}</output>\n<nodes>{}</nodes><connections>{}</connections>",
        inputs_, outputs_, nodes_, wires_);
  }

  std::set<std::string> modules_;
  std::string inputs_;
  std::string outputs_;
  std::string nodes_;
  std::string wires_;
  std::string procedures_;
};

}  // namespace coppice::test
