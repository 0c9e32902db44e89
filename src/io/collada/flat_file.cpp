#include "io/collada/flat_file.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <numeric>

#include <fmt/core.h>

namespace coppice::detail::collada {
namespace {

constexpr std::size_t mostJoints = 65'536;
constexpr std::string_view matrixComponents = "MMMMMMMMMMMMMMMM";

template <class Number>
void appendNumber(std::string& to, Number number) {
  std::array<char, 32> digits{};
  to.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  to += ' ';
}

/// assimp reads floats, and takes a long row of digits for 0.
void appendReal(std::string& to, double number) {
  std::array<char, 32> digits{};
  const auto result = std::to_chars(digits.data(), digits.data() + digits.size(),
                                    static_cast<float>(number), std::chars_format::scientific);
  to.append(digits.data(), result.ptr) += ' ';
}

template <class Number>
void appendList(std::string& to, std::string_view tag, const std::vector<Number>& numbers) {
  to += fmt::format("<{}>", tag);
  for (const Number number : numbers) appendNumber(to, number);
  to += fmt::format("</{}>", tag);
}

std::string_view componentsOf(const Primitive::Input& input) {
  if (input.semantic == "TEXCOORD") return "ST";
  if (input.semantic == "COLOR") return input.table->width > 3 ? "RGBA" : "RGB";
  return "XYZ";
}

struct VertexWeights {
  std::vector<std::int32_t> counts;
  std::vector<std::int32_t> pairs;  // Of a joint and the index of its weight.
};

VertexWeights readVertexWeights(const Library& library, pugi::xml_node element, std::size_t joints,
                                std::size_t weights) {
  std::size_t stride = 1;
  for (const pugi::xml_node input : element.children("input")) {
    stride = std::max(stride, library.integer(input, "offset", 0) + 1);
  }
  const std::size_t jointAt = library.integer(Library::input(element, "JOINT"), "offset", 0);
  const std::size_t weightAt = library.integer(Library::input(element, "WEIGHT"), "offset", 0);
  const std::vector<std::int32_t> indices = library.integers(element.child("v"), -1);
  VertexWeights result{.counts = library.integers(element.child("vcount"))};
  library.checkCount(element, result.counts.size());
  const auto total = std::accumulate(result.counts.begin(), result.counts.end(), std::size_t{0});
  if (total != indices.size() / stride) {
    library.xml().fail(element, fmt::format("<vcount> adds up to {} weights, but <v> has {}", total,
                                            indices.size() / stride));
  }
  std::size_t next = 0;
  for (std::int32_t& count : result.counts) {
    for (std::int32_t left = count; left > 0; --left, next += stride) {
      const std::int32_t joint = indices[next + jointAt];
      const std::int32_t weight = indices[next + weightAt];
      if (joint < 0) {  // It stands for the bind shape itself.
        --count;
      } else if (static_cast<std::size_t>(joint) < joints &&
                 static_cast<std::size_t>(weight) < weights) {
        result.pairs.insert(result.pairs.end(), {joint, weight});
      } else {
        library.xml().fail(element, fmt::format("joint {} or weight {} is out of range: there are "
                                                "{} joints and {} weights",
                                                joint, weight, joints, weights));
      }
    }
  }
  return result;
}

}  // namespace

std::string FlatFile::addSource(std::string& to, const Table& table, std::string_view components) {
  std::string id = fmt::format("s{}", sources_++);
  to += fmt::format(R"(<source id="{0}"><float_array id="{0}a" count="{1}">)", id,
                    table.size() * components.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const double number : table.row(row).first(components.size())) appendReal(to, number);
  }
  to += fmt::format(
      R"(</float_array><technique_common><accessor source="#{}a" count="{}" stride="{}">)", id,
      table.size(), components.size());
  for (const char name : components) to += fmt::format(R"(<param name="{}" type="float"/>)", name);
  to += "</accessor></technique_common></source>";
  return id;
}

void FlatFile::addMesh(Library& library, std::size_t number,
                       const std::vector<Primitive>& primitives, pugi::xml_node skin) {
  if (primitives.empty()) return;
  geometries_ += fmt::format(R"(<geometry id="g{}"><mesh>)", number);
  std::map<std::pair<const Table*, std::string_view>, std::string> sources;
  const auto sourceOf = [&](const Primitive::Input& input) {
    std::string& id = sources[{input.table, componentsOf(input)}];
    if (id.empty()) {
      library.reserve({}, input.table->size(), 128);
      id = addSource(geometries_, *input.table, componentsOf(input));
    }
    return id;
  };
  const Primitive::Input& positions = primitives.front().inputs.front();
  std::string faces =
      fmt::format(R"(<vertices id="v"><input semantic="POSITION" source="#{}"/></vertices>)",
                  sourceOf(positions));
  for (const Primitive& primitive : primitives) {
    faces += fmt::format(R"(<polylist count="{}"><input semantic="VERTEX" source="#v"/>)",
                         primitive.faceSizes.size());
    int uvSets = 0;
    for (std::size_t offset = 1; offset < primitive.inputs.size(); ++offset) {
      const Primitive::Input& input = primitive.inputs[offset];
      faces +=
          fmt::format(R"(<input semantic="{}" source="#{}" offset="{}" set="{}"/>)", input.semantic,
                      sourceOf(input), offset, input.semantic == "TEXCOORD" ? uvSets++ : 0);
    }
    appendList(faces, "vcount", primitive.faceSizes);
    appendList(faces, "p", primitive.indices);
    faces += "</polylist>";
  }
  geometries_.append(faces).append("</mesh></geometry>");
  if (skin) addSkin(library, number, skin, positions.table->size());
  nodes_ += fmt::format(R"(<node id="{0}"><instance_{1} url="#{2}{0}"/></node>)", number,
                        skin ? "controller" : "geometry", skin ? 'c' : 'g');
}

void FlatFile::addSkin(Library& library, std::size_t number, pugi::xml_node skin,
                       std::size_t vertices) {
  const XmlFile& xml = library.xml();
  const pugi::xml_node jointList = skin.child("joints");
  const pugi::xml_node weightList = skin.child("vertex_weights");
  if (!jointList || !weightList) xml.fail(skin, "the skin lacks <joints> or <vertex_weights>");
  const std::size_t joints = Library::names(library.sourceOf(jointList, "JOINT")).size();
  const Table& binds = library.table(library.sourceOf(jointList, "INV_BIND_MATRIX"), 16);
  const Table& weights = library.table(library.sourceOf(weightList, "WEIGHT"));
  if (joints > binds.size() || joints > mostJoints) {
    xml.fail(jointList, fmt::format("the skin has {} joints, with {} matrices: each of at most {} "
                                    "needs one",
                                    joints, binds.size(), mostJoints));
  }
  VertexWeights influences = readVertexWeights(library, weightList, joints, weights.size());
  if (influences.counts.size() < vertices) influences.counts.resize(vertices);
  library.reserve(skin, binds.values.size() + weights.size(), 32);

  std::string& to = controllers_;
  to += fmt::format(R"(<controller id="c{0}"><skin source="#g{0}">)", number);
  if (const pugi::xml_node shape = skin.child("bind_shape_matrix"); shape.text()) {
    to += "<bind_shape_matrix>";
    for (const double value : xml.finiteNumbers(shape, shape.child_value(), 16, "the matrix")) {
      appendReal(to, value);
    }
    to += "</bind_shape_matrix>";
  }
  to += fmt::format(R"(<source id="j{0}"><Name_array id="j{0}a" count="{1}">)", number, joints);
  for (std::size_t joint = 0; joint < joints; ++joint) appendNumber(to, joint);
  to += fmt::format(R"(</Name_array><technique_common><accessor source="#j{}a" count="{}"/>)"
                    "</technique_common></source>",
                    number, joints);
  const std::string bindSource = addSource(to, binds, matrixComponents);
  const std::string weightSource = addSource(to, weights, "W");
  to += fmt::format(R"(<joints><input semantic="JOINT" source="#j{0}"/>)"
                    R"(<input semantic="INV_BIND_MATRIX" source="#{1}"/></joints>)"
                    R"(<vertex_weights count="{3}"><input semantic="JOINT" source="#j{0}"/>)"
                    R"(<input semantic="WEIGHT" source="#{2}" offset="1"/>)",
                    number, bindSource, weightSource, influences.counts.size());
  appendList(to, "vcount", influences.counts);
  appendList(to, "v", influences.pairs);
  to += "</vertex_weights></skin></controller>";
}

void FlatFile::addMaterial(std::size_t number, const std::string& shading) {
  effects_ += fmt::format(
      R"(<effect id="e{}"><profile_COMMON><technique>{}</technique></profile_COMMON></effect>)",
      number, shading);
  materials_ += fmt::format(
      R"(<material id="m{0}" name="{0}"><instance_effect url="#e{0}"/></material>)", number);
}

void FlatFile::addImage(std::size_t number) {
  images_ += fmt::format(R"(<image id="i{0}"><init_from>{0}</init_from></image>)", number);
}

std::string FlatFile::text() const {
  return fmt::format(
      R"(<COLLADA version="1.4.1"><library_images>{}</library_images>)"
      "<library_effects>{}</library_effects><library_materials>{}</library_materials>"
      "<library_geometries>{}</library_geometries><library_controllers>{}</library_controllers>"
      R"(<library_visual_scenes><visual_scene id="all">{}</visual_scene></library_visual_scenes>)"
      R"(<scene><instance_visual_scene url="#all"/></scene></COLLADA>)",
      images_, effects_, materials_, geometries_, controllers_, nodes_);
}

}  // namespace coppice::detail::collada
