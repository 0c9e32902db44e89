#include "io/unread_formats.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/files/file_kind.h"
#include "core/text/numbers.h"
#include "core/text/text.h"
#include "io/common/bytes.h"

namespace coppice::detail {
namespace {

/// What there is to go by.
struct FileSample {
  std::string_view bytes;
  /// The start as text, in lower case and without leading space.
  std::string text;

  bool isXml(std::string_view root) const {
    return text.starts_with('<') && text.find("<html") == std::string::npos &&
           text.find(root) != std::string::npos;
  }
  /// A zip archive lists its files at its end.
  bool isZipWith(std::string_view name) const {
    const std::size_t tail = std::min<std::size_t>(bytes.size(), 1 << 16);
    return bytes.starts_with("PK\x03\x04") &&
           toLower(bytes.substr(bytes.size() - tail)).find(name) != std::string::npos;
  }
  /// The name of a zip archive's first file.
  std::string_view firstInZip() const {
    if (!bytes.starts_with("PK\x03\x04") || bytes.size() < 30) return {};
    return bytes.substr(30, readRaw<std::uint16_t>(&asBytes(bytes)[26]));
  }
};

bool isUsdz(const FileSample& file) {
  const std::string_view first = file.firstInZip();
  return first.ends_with(".usd") || first.ends_with(".usda") || first.ends_with(".usdc");
}

/// Its lines are of 80 columns, and end in a section's letter and a number.
bool isIges(const FileSample& file) {
  return file.bytes.size() >= 80 &&
         (file.bytes.substr(72, 8) == "S      1" || file.bytes.substr(72, 8) == "S0000001");
}

/// One chunk, as long as the file.
bool is3ds(const FileSample& file) {
  return file.bytes.size() >= 12 && file.bytes.starts_with("MM") &&
         readRaw<std::uint32_t>(&asBytes(file.bytes)[2]) == file.bytes.size();
}

bool isIfc(const FileSample& file) {
  return file.text.starts_with("iso-10303-21") && file.text.find("('ifc") != std::string::npos;
}

bool isDxf(const FileSample& file) {
  const auto lines = splitTrimmed(std::string_view(file.text).substr(0, 32), "\r\n");
  return lines.size() > 1 && lines[0] == "0" && lines[1] == "section";
}

struct UnreadFormat {
  std::string_view name;
  std::string_view advice;
  /// Both have `|` between their alternatives. The starts are in lower case.
  std::string_view extensions;
  std::string_view starts{};
  bool (*recognizes)(const FileSample&) = nullptr;
};

constexpr std::string_view asScene = "export it as glTF";
constexpr std::string_view asMesh = "export it as glTF, OBJ or STL";
constexpr std::string_view asTessellated = "export a mesh from a CAD program, as glTF, OBJ or STL";
constexpr std::string_view asCloud = "export it as PLY or PCD";

constexpr auto unreadFormats = std::to_array<UnreadFormat>({
    {"a VRML file", asScene, ".wrl|.wrz|.vrml", "#vrml"},
    {"an X3D file, the successor of VRML", asScene, ".x3d|.x3dv|.x3db|.x3dz", "#x3d",
     [](const FileSample& file) { return file.isXml("<x3d"); }},
    {"an Open Inventor file", asScene, ".iv", "#inventor"},
    {"a USD file", asScene, ".usd|.usda|.usdc", "#usda|pxr-usdc"},
    {"a USD package (USDZ)", asScene, ".usdz", "", isUsdz},
    {"an IFC building model", asScene, ".ifc", "", isIfc},
    {"a STEP file", asTessellated, ".step|.stp|.stpz|.p21", "iso-10303-21"},
    {"an IGES file", asTessellated, ".iges|.igs", "", isIges},
    {"a 3MF file", asMesh, ".3mf", "",
     [](const FileSample& file) { return file.isZipWith("3d/3dmodel.model"); }},
    {"an AMF file", asMesh, ".amf", "", [](const FileSample& file) { return file.isXml("<amf"); }},
    {"a Blender project (.blend)", asScene, ".blend|.blend1|.blend2",
     "blender-|blender_|blender17"},
    {"a 3DS file", asScene, ".3ds", "", is3ds},
    {"a 3ds Max project", "export it as FBX or glTF", ".max"},
    {"a Maya project", "export it as FBX", ".ma|.mb", "//maya ascii"},
    {"a Cinema 4D project", "export it as FBX or glTF", ".c4d"},
    {"an Alembic file", asScene, ".abc", "ogawa"},
    {"a SketchUp project", "export it as glTF or COLLADA", ".skp", "sketchup model"},
    {"a Rhino project", asMesh, ".3dm", "3d geometry file format"},
    {"a FreeCAD project", asMesh, ".fcstd"},
    {"a SolidWorks file", asTessellated, ".sldprt|.sldasm"},
    {"a Fusion project", asTessellated, ".f3d|.f3z"},
    {"a Parasolid file", asTessellated, ".x_t|.x_b"},
    {"a DXF drawing", asMesh, ".dxf", "autocad binary dxf", isDxf},
    {"a DWG drawing", asMesh, ".dwg", "ac101|ac102|ac103"},
    {"an OFF file", "export it as OBJ or PLY", ".off", "off\n|off\r|coff\n|coff\r"},
    {"a VTK file", "export it as PLY", ".vtk|.vtp|.vtu", "# vtk datafile",
     [](const FileSample& file) { return file.isXml("<vtkfile"); }},
    {"a bare Draco file", "export it as glTF or PLY", ".drc", "draco\x01|draco\x02"},
    {"a LAS or LAZ point cloud", asCloud, ".las|.laz", "lasf"},
    {"an E57 point cloud", asCloud, ".e57", "astm-e57"},
    {"a ROS bag", "export its point clouds as PCD", ".bag|.mcap", "#rosbag|\x89mcap"},
});

bool hasContentOf(const UnreadFormat& format, const FileSample& file) {
  const std::string raw = toLower(file.bytes.substr(0, 32));
  for (std::string_view starts = format.starts; !starts.empty();) {
    const std::string_view start = starts.substr(0, starts.find('|'));
    if (raw.starts_with(start) || file.text.starts_with(start)) return true;
    starts.remove_prefix(std::min(start.size() + 1, starts.size()));
  }
  return format.recognizes != nullptr && format.recognizes(file);
}

}  // namespace

std::optional<std::string> describeUnreadFormat(std::span<const std::uint8_t> bytes,
                                                std::string_view extension) {
  std::string storage;
  const auto start = bytes.first(std::min<std::size_t>(bytes.size(), 2048));
  const FileSample file{asText(bytes), toLower(trim(decodeText(start, storage)))};
  const auto describe = [](const char* verb, const UnreadFormat& format) {
    return fmt::format("{} {}, which Coppice does not read: {}", verb, format.name, format.advice);
  };
  for (const UnreadFormat& format : unreadFormats) {
    if (hasContentOf(format, file)) return describe("is", format);
  }
  // Many of these are archives or are compressed, and unpacking them would not help.
  if (describeWrongFile(bytes) && !isPackedFile(bytes)) return std::nullopt;
  for (const UnreadFormat& format : unreadFormats) {
    if (std::ranges::count(splitTrimmed(format.extensions, "|"), extension) == 0) continue;
    return describe("is named as", format);
  }
  return std::nullopt;
}

}  // namespace coppice::detail
