#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/io/format.h"
#include "coppice/io/load.h"
#include "coppice/io/model_geometry.h"
#include "coppice/io/save.h"
#include "coppice/proc/module.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/paged_group.h"
#include "coppice/scene/transform.h"

#include "core/text/text.h"
#include "proc/document/graph_sniffing.h"

namespace coppice::modules::files {
namespace {

using namespace proc;

Mat4 parentFromLocal(const Node& node) {
  if (const auto* trs = dynamic_cast<const Transform*>(&node)) return trs->matrix();
  const auto* affine = dynamic_cast<const AffineTransform*>(&node);
  return affine ? affine->matrix() : Mat4(1);
}

// Null unless the group has one child, which in turn holds more than a single shape.
std::shared_ptr<Group> wrappedGroup(const Group& group) {
  auto only = group.childCount() == 1 ? std::dynamic_pointer_cast<Group>(group.child(0)) : nullptr;
  if (!only || only->childCount() == 0) return nullptr;
  return only->childCount() > 1 || std::dynamic_pointer_cast<Group>(only->child(0)) ? only
                                                                                    : nullptr;
}

// An object may be an unnamed transform above its named content.
std::string objectName(std::shared_ptr<Node> node) {
  while (node->name().empty()) {
    const auto group = std::dynamic_pointer_cast<Group>(node);
    if (!group || group->childCount() != 1) break;
    node = group->child(0);
  }
  return node->name();
}

// The children of the first group that is more than a wrapper, each around its own origin.
Geometry objectsOf(std::shared_ptr<Group> group) {
  Mat4 modelFromGroup = parentFromLocal(*group);
  while (const auto inner = wrappedGroup(*group)) {
    group = inner;
    modelFromGroup = modelFromGroup * parentFromLocal(*group);
  }

  InstanceSet objects;
  for (const std::shared_ptr<Node>& child : *group) {
    // Only the place is left to the instance, so that any turn or shear is kept in the item.
    const Vec3 place((modelFromGroup * parentFromLocal(*child))[3]);
    const auto moved = make<AffineTransform>(toMatrix({.translation = -place}) * modelFromGroup);
    moved->addChild(child);
    Geometry item = geometryFromNodes(moved);
    if (bounds(item).empty()) continue;
    item.name = objectName(child);
    objects.picks.edit().push_back(static_cast<std::uint32_t>(objects.kit.size()));
    objects.kit.edit().push_back(std::move(item));
    objects.transforms.edit().push_back({.translation = place});
  }
  return {.instances = std::move(objects)};
}

// A graph could import itself without end.
void refuseGraph(std::span<const std::uint8_t> bytes, const std::filesystem::path& file) {
  if (detail::looksLikeGraph(bytes)) {
    throw Error({file.string()}, "this is a graph: run it with Core::Procedure");
  }
}

void declareImport(NodeBuilder& node) {
  const auto file = node.input<File>("file", listFormats(FormatList::ReadNames) + '.');
  const auto apart = node.input<bool>(
      "objects", false, "Keeps the model's top objects apart, as named instances: a kit.");
  const auto variant = node.input<std::string>(
      "variant", "", "The glTF material variant to use. Empty for the default materials.");
  const auto geometry = node.output<Geometry>("geometry", "At rest, and with Y up.");
  node.run([=](Context& context) {
    const auto refuseGraphs = [](const std::filesystem::path& named) {
      std::error_code ignored;  // A page's file need not be there.
      if (std::filesystem::exists(named, ignored)) refuseGraph(readFile(named), named);
    };
    const std::filesystem::path path = context.inputFile(context[file]);
    const std::vector<std::uint8_t> bytes = readFile(path);
    refuseGraph(bytes, path);
    // A model that came with the graph gets no further than the graph. Any other is the caller's.
    const auto mayRead = [&, isCallers = !context.isGraphsOwn(path)](
                             const std::filesystem::path& named, bool byDefault) {
      return (isCallers && byDefault) || context.mayRead(named);
    };
    const Model model = loadFromMemory(
        bytes, path,
        {.upAxis = Axis::Y,
         .beforeReading = refuseGraphs,
         .mayRead = mayRead,
         .onDependency = [&](const Dependency& dependency) { context.dependOn(dependency); },
         .variant = context[variant]});
    for (const Warning& warning : model.warnings) context.warn(warning.message());
    for (const Warning& warning : loadPages(model.root)) context.warn(warning.message());
    if (const std::string notice = model.copyright(); !notice.empty()) {
      context.warn("geometry cannot carry the model's copyright notice, so exports will lack it: " +
                   detail::quote(notice));
    }
    context.set(geometry, context[apart] ? objectsOf(model.root) : geometryFromNodes(model.root));
  });
}

void declareExportModel(NodeBuilder& node) {
  const auto geometry = node.input<Geometry>("geometry", "What to write.");
  const auto file = node.input<std::string>(
      "file", "model.glb",
      "Under the output folder: " + listFormats(FormatList::SavedExtensions, "`") + '.');
  const auto plain = node.input<bool>("plainInstances", false,
                                      "A glTF node for each instance, even above 100,000 copies.");
  const auto gpu = node.input<bool>(
      "gpuInstances", false, "Uses `EXT_mesh_gpu_instancing`, which readers must then support.");
  node.run([=](Context& context) {
    const auto nodes = nodesFromGeometry(context[geometry]);
    const SaveOptions options{.plainInstances = context[plain], .gpuInstances = context[gpu]};
    for (const Warning& warning : save(nodes, context.outputFile(context[file]), options)) {
      context.warn(warning.message());
    }
  });
}

void declareExportImage(NodeBuilder& node) {
  const auto image = node.input<ImageData>("image", "What to write.");
  const auto file = node.input<std::string>(
      "file", "image.png", "Under the output folder: `.png`, `.jpg`, `.hdr` or `.exr`.");
  const auto content = node.choice<ImageKind>(
      "content", {"auto", "color", "data"},
      "Colour is sRGB in a PNG or JPEG, and data is written as it is. `auto` follows the image.");
  const auto bits = node.choice<std::size_t>(
      "bits", {"auto", "8", "16", "32"},
      "Of a sample. With `auto`, a PNG has 16 for data floats and 16-bit images, and an EXR 32.");
  node.run([=, version = node.version()](Context& context) {
    const std::filesystem::path path = context.outputFile(context[file]);
    const ImageKind kind = context[content];
    const ImageData pixels =
        kind == ImageKind::Unspecified ? context[image] : context[image].as(kind);
    ImageWriteOptions options{.bits = std::array{0, 8, 16, 32}.at(context[bits])};
    // Version 1 rounded `data` to bytes, which suits a normal map, but not heights.
    if (version == 1 && options.bits == 0 && kind == ImageKind::Data && pixels.isFloat() &&
        pixels.channels() > 1 && detail::lowerCaseExtension(path) == ".png") {
      options.bits = 8;
    }
    for (const Warning& warning : writeImage(path, pixels, options))
      context.warn(warning.message());
  });
}

void declareModule(Module& module) {
  module.uses("Geometry");
  module.node({.name = "ImportModel",
               .kind = NodeKind::Generator,
               .description = "Reads a model as one welded surface of triangles, with its "
                              "materials. `Mesh::Dissolve` makes polygons of them."},
              declareImport);
  module.node({"ExportModel", NodeKind::Exporter, "Writes geometry to a model file."},
              declareExportModel);
  module.node({"ExportImage", NodeKind::Exporter, "Writes an image file.", 2}, declareExportImage);
}

}  // namespace
}  // namespace coppice::modules::files

COPPICE_MODULE(Files, "Importing models, and exporting models and images.",
               coppice::modules::files::declareModule);
