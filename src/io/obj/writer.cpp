#include "coppice/geometry/image_data.h"

#include "core/math/finite.h"
#include "io/obj/obj.h"
#include "io/obj/writer_materials.h"
#include "io/saving/stand_ins.h"

namespace coppice::detail::obj {
namespace {

class ObjWriter {
 public:
  ObjWriter(Destination& destination, FileSet& files)
      : scene_(destination), library_(destination, scene_, files) {}

  ByteBuffer write() && {
    scene_.forEachItem([&](PlacedItem placed) {
      placed.item = standIns_.plain(placed.item);
      startObject(placed);
      if (placed.item.kind == Kind::Shape) {
        addMesh(placed);
      } else {
        addLinesOrPoints(placed);
      }
    });
    return std::move(text_);
  }

 private:
  void startObject(const PlacedItem& placed) {
    if (placed.named != named_) {
      appendText(
          text_,
          "o " + (placed.named != nullptr ? asObjWord(placed.named->name()) : "unnamed") + "\n");
      named_ = placed.named;
    }
    // A material lasts until the next, so once there is one, each item needs its own.
    if (material_ == nullptr && placed.item.material == nullptr && placed.transparency == 0) return;
    const std::string& name = library_.nameFor(placed);
    if (std::exchange(material_, &name) != &name) appendText(text_, "usemtl " + name + "\n");
  }

  void addPositions(const Vec3& origin, const Array<Vec3f>& positions, const Array<Rgba>& colors) {
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
      if (scene_.needsDoubles()) {
        appendStatement(text_, "v", origin + Vec3(positions[vertex]));
      } else {
        appendStatement(text_, "v", positions[vertex]);
      }
      if (!colors.empty()) {
        scene_.drop(colors[vertex].a != 1, "the alpha of vertex colours");
        Color encoded(colors[vertex]);
        for (int channel = 0; channel < 3; ++channel) {
          encoded[channel] = encoded[channel] >= 1  ? 1
                             : encoded[channel] > 0 ? srgbFromLinear(encoded[channel])
                                                    : 0;
        }
        appendStatement(text_, "", encoded);
      }
      text_.push_back('\n');
    }
    positions_ += positions.size();
  }

  /// Returns whether there are any.
  bool addCoordinates(const DrawItem& item) {
    const MeshData& mesh = item.mesh().data();
    scene_.drop(!mesh.uv0.empty() && !mesh.uv1.empty(), "a second set of texture coordinates");
    const Texture* texture = leadingTexture(item);
    const Array<Vec2f>& set =
        (texture != nullptr ? texture->uvSet() == 1 : mesh.uv0.empty()) ? mesh.uv1 : mesh.uv0;
    const Mat3 transform = texture != nullptr ? texture->transform().matrix() : Mat3(1);
    for (const Vec2f& uv : set) {
      const Vec3 moved = transform * Vec3(uv, 1);
      const Vec2f fromBottom(moved.x, 1 - moved.y);
      appendStatement(text_, "vt", isFinite(fromBottom) ? fromBottom : Vec2f(0));
      text_.push_back('\n');
    }
    coordinates_ += set.size();
    return !set.empty();
  }

  void addMesh(const PlacedItem& placed) {
    const MeshData mesh = bakeMesh(placed.item, scene_.matrixOf(placed));
    const std::array first{positions_ + 1, coordinates_ + 1, normals_ + 1};
    addPositions(scene_.originOf(placed), mesh.positions, mesh.colors);
    const bool mapped = addCoordinates(placed.item);
    for (const Vec3f& normal : mesh.normals) {
      appendStatement(text_, "vn", normal);
      text_.push_back('\n');
    }
    normals_ += mesh.normals.size();
    const bool smooth = !mesh.normals.empty();
    for (const Triangle& triangle : mesh.triangles) {
      text_.push_back('f');
      for (const std::uint32_t vertex : triangle) {
        appendIndex(' ', first[0] + vertex);
        if (mapped) appendIndex('/', first[1] + vertex);
        if (smooth && !mapped) text_.push_back('/');
        if (smooth) appendIndex('/', first[2] + vertex);
      }
      text_.push_back('\n');
    }
  }

  void addLinesOrPoints(const PlacedItem& placed) {
    const LineData lines = bakeVertexSet(placed.item, scene_.matrixOf(placed));
    const std::size_t first = positions_ + 1;
    addPositions(scene_.originOf(placed), lines.positions, lines.colors);
    scene_.drop(placed.item.pixelRadius() != 0.5F, "the widths of lines and points");
    for (const auto& [from, to] : lines.segments) {
      text_.push_back('l');
      appendIndex(' ', first + from);
      appendIndex(' ', first + to);
      text_.push_back('\n');
    }
    if (placed.item.kind != Kind::PointSet) return;
    scene_.drop(!placed.item.points().properties().empty(), "the properties of points");
    scene_.drop(!keptViewpointOf(*placed.leaf).isNull(), "a sensor's viewpoint");
    for (std::size_t point = first; point <= positions_; ++point) {
      text_.push_back('p');
      appendIndex(' ', point);
      text_.push_back('\n');
    }
  }

  void appendIndex(char separator, std::size_t index) {
    text_.push_back(static_cast<std::uint8_t>(separator));
    appendNumber(text_, index);
  }

  FlatScene scene_;
  StandIns standIns_;
  LibraryWriter library_;
  ByteBuffer text_;
  const Node* named_ = nullptr;
  const std::string* material_ = nullptr;
  std::size_t positions_ = 0;
  std::size_t coordinates_ = 0;
  std::size_t normals_ = 0;
};

}  // namespace

FileSet write(Destination& destination) {
  FileSet files;
  ByteBuffer body = ObjWriter(destination, files).write();
  files.main = [body = std::move(body),
                hasLibrary = !files.sidecar.empty()](const SidecarReference& library) {
    ByteBuffer file;
    appendText(file, "# OBJ from Coppice\n");
    if (hasLibrary) appendText(file, "# " + library.mark + "\nmtllib " + library.name + "\n");
    appendBytes(file, body);
    return file;
  };
  return files;
}

}  // namespace coppice::detail::obj
