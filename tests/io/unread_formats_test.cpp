#include "coppice/core/file.h"

#include "io/loading.h"
#include "io/packed.h"

namespace coppice::test {
namespace {

auto loadingAs(const std::string& bytes, const char* name) {
  return [=] { loadText(bytes, name); };
}

std::string zipStartingWith(const std::string& name) {
  return "PK\x03\x04" + std::string(22, '\1') + packed(static_cast<std::uint32_t>(name.size())) +
         name;
}

TEST(UnreadFormat, IsNamedByItsContentWhateverItsName) {
  const std::vector<std::pair<std::string, const char*>> files{
      {"#VRML V2.0 utf8\nShape {}", "VRML"},
      {"\xEF\xBB\xBF\r\n#VRML V1.0 ascii\r\n", "VRML"},
      {"<?xml version='1.0'?>\n<X3D profile='Full'/>", "X3D"},
      {"#usda 1.0\n", "USD"},
      {"PXR-USDC\1\2", "USD"},
      {zipStartingWith("chair.usdc"), "USDZ"},
      {"ISO-10303-21;\nHEADER;", "STEP"},
      {"ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));", "IFC"},
      {std::string(72, ' ') + "S      1\n", "IGES"},
      {zipStartingWith("_rels/.rels") + "3D/3dmodel.model", "3MF"},
      {"BLENDER-v402", "Blender"},
      {"BLENDER17-01v0500", "Blender"},
      {"MM" + packed(16U) + "0123456789", "3DS"},
      {"  0\r\nSECTION\r\n  2\r\n", "DXF"},
      {"LASF\1\2", "LAS"},
      {"ASTM-E57\1", "E57"}};
  for (const auto& [bytes, format] : files) {
    for (const char* name : {"model", "model.obj", "model.step"}) {
      EXPECT_THAT(loadingAs(bytes, name), throwsWith(name, format, "does not read", "export"));
    }
  }
}

TEST(UnreadFormat, IsNamedByItsExtensionWhereContentCannotTell) {
  EXPECT_THAT(loadingAs("\x1F\x8B\x08...", "a.blend"), throwsWith("Blender", "glTF"));
  EXPECT_THAT(loadingAs("\x28\xB5\x2F\xFD...", "a.BLEND"), throwsWith("Blender", "glTF"));
  EXPECT_THAT(loadingAs("\x1F\x8B\x08...", "a.wrl"), throwsWith("VRML"));
  EXPECT_THAT(loadingAs(zipStartingWith("a"), "a.3mf"), throwsWith("3MF"));
  EXPECT_THAT(loadingAs("\xD0\xCF\x11\xE0", "a.SLDPRT"), throwsWith("SolidWorks"));

  EXPECT_THAT(loadingAs("\x1F\x8B\x08...", "a.obj"), throwsWith("gzip"));
  EXPECT_THAT(loadingAs("version https://git-lfs", "a.step"), throwsWith("LFS"));
  EXPECT_THAT(loadingAs("", "a.usd"), throwsWith("empty"));
  EXPECT_EQ(countContents(loadText("v 0 0 0\n", "a.step").root).points, 1U);
}

TEST(UnreadFormat, IsNamedAsARobotsMesh) {
  const ScratchFolder folder;
  writeFile(folder / "arm.wrl", "#VRML V2.0 utf8\n");
  writeFile(folder / "a.urdf",
            "<robot name='a'><link name='b'><visual><geometry><mesh filename='arm.wrl'/>"
            "</geometry></visual></link></robot>");
  EXPECT_THAT([&] { load(folder / "a.urdf"); }, throwsWith("a.urdf", "arm.wrl", "VRML", "export"));
}

}  // namespace
}  // namespace coppice::test
