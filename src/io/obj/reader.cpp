#include "coppice/scene/shape.h"
#include "coppice/scene/vertex_sets.h"

#include "io/mesh/attributes.h"
#include "io/mesh/origin.h"
#include "io/obj/materials.h"
#include "io/obj/meshes.h"
#include "io/obj/obj.h"
#include "io/points/text_or_binary.h"
#include "io/text/words.h"

namespace coppice::detail::obj {
namespace {

void addSection(const Section& section, const Vertices& vertices, const std::shared_ptr<Mesh>& mesh,
                const std::shared_ptr<Material>& material, const std::string& name, Group& parent) {
  const auto add = [&](const auto& drawable) {
    drawable->setMaterial(material);
    if (!name.empty()) drawable->setName(name);
    parent.addChild(drawable);
  };
  if (mesh) add(make<Shape>(mesh));
  if (!section.segments.empty()) add(make<LineSet>(buildLines(vertices, section)));
  if (!section.points.empty()) {
    add(make<PointSet>(gathered(vertices.positions, section.points),
                       colorsAt(vertices, section.points)));
  }
}

}  // namespace

/// OBJ has no signature, so this asks whether a vertex comes after nothing but what may precede
/// one.
bool recognizes(std::span<const std::uint8_t> bytes) {
  const std::string line = firstLineAfter(bytes, {"mtllib", "usemtl", "o", "g", "s", "vn", "vt"});
  return line.starts_with("v ") && line.find_first_of("0123456789") != std::string::npos;
}

Model read(Source& source) {
  TextFile file(source, source.bytes(), {.joinsLines = true});
  Contents contents = parse(file);
  Grouping grouping = readGrouping(file, contents);
  addMissingNormals(contents.vertices, grouping.sections);

  std::vector<std::shared_ptr<Mesh>> meshes(grouping.sections.size());
  parseInParallel(source, meshes.size(), 0.65, 0.85, [&](std::size_t index) {
    const Section& section = grouping.sections[index];
    if (!section.runs.empty()) meshes[index] = make<Mesh>(buildMesh(contents.vertices, section));
  });
  auto materials = loadMaterials(file, grouping);

  auto root = make<Group>();
  std::vector<Group*> parents(grouping.objects.size());
  parents[0] = &groupAt(contents.origin, *root);
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    const Section& section = grouping.sections[index];
    const std::string_view object = grouping.objects[section.object];
    Group*& parent = parents[section.object];
    if (!parent) {
      parent = parents[0]->add<Group>().get();
      parent->setName(std::string(object));
    }
    addSection(section, contents.vertices, meshes[index], materials[section.material],
               std::string(section.group.empty() ? object : section.group), *parent);
  }
  return {.root = std::move(root)};
}

}  // namespace coppice::detail::obj
