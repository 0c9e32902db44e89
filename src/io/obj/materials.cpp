#include "io/obj/materials.h"

#include <algorithm>
#include <deque>
#include <set>
#include <string>

#include <fmt/core.h>

#include "core/files/file_kind.h"
#include "core/text/numbers.h"
#include "core/text/text.h"
#include "io/loading/image_queue.h"
#include "io/obj/material_converter.h"

namespace coppice::detail::obj {
namespace {

namespace fs = std::filesystem;

struct Library {
  Library(const fs::path& path, Source& model)
      : bytes(model.readFile(path)), source(bytes, path, model), text(source, bytes) {
    if (const auto description = describeWrongFile(bytes))
      source.fail({}, std::string(*description));
    materials = readMtl(text);
  }

  std::vector<std::uint8_t> bytes;
  Source source;
  TextFile text;
  std::vector<MaterialText> materials;
};

/// One `mtllib` may name several files, and their names may hold spaces.
std::vector<std::string_view> splitLibraryNames(std::string_view text) {
  std::vector<std::string_view> names;
  const std::string lower = toLower(text);
  std::size_t first = 0;
  for (std::size_t at = lower.find(".mtl"); at < lower.size(); at = lower.find(".mtl", at + 1)) {
    const std::size_t end = at + (lower.compare(at + 4, 1, "\"") == 0 ? 5 : 4);
    if (end == lower.size() || (lower[end] != ' ' && lower[end] != '\t')) continue;
    names.push_back(plainName(text.substr(first, end - first)));
    first = end;
  }
  const std::string_view last = trim(text.substr(first));
  if (names.empty() || !last.starts_with('#')) names.push_back(plainName(last));
  return names;
}

/// Exporters disagree with themselves about case and spaces.
std::string looseName(std::string_view name) {
  std::string loose = toLower(plainName(name));
  std::ranges::replace(loose, ' ', '_');
  return loose;
}

class Libraries {
 public:
  struct Entry {
    Library* library;
    const MaterialText* text;
  };

  Libraries(TextFile& file, const Grouping& grouping) : file_(file) {
    std::set<std::string_view> tried;
    for (const std::string_view line : grouping.libraries) {
      for (const std::string_view name : splitLibraryNames(line)) {
        if (!tried.insert(name).second) continue;
        const auto path = file.source().findFile(name, file.place(startOf(line)));
        if (path) open(*path);
        isComplete_ &= path.has_value();
      }
    }
    if (opened_.empty()) openSameName();
  }

  /// Warns of a name that is not found, unless a missing library has explained that.
  const Entry* find(std::string_view name) {
    if (const auto entry = exact_.find(name); entry != exact_.end()) return &entry->second;
    const std::string loose = looseName(name);
    if (const auto entry = loose_.find(loose); entry != loose_.end()) return &entry->second;
    if (isComplete_ && loose != "(null)" && loose != "none" && loose != "default") {
      file_.warn(startOf(name), fmt::format("the material {} is in no library", quote(name)));
    }
    return nullptr;
  }

 private:
  void open(const fs::path& path) {
    if (!opened_.insert(path.lexically_normal()).second) return;
    try {
      Library& library = libraries_.emplace_back(path, file_.source());
      for (const MaterialText& text : library.materials) {
        exact_.try_emplace(text.name, Entry{&library, &text});
        loose_.try_emplace(looseName(text.name), Entry{&library, &text});
      }
    } catch (const Error& error) {
      file_.source().throwIfStopped();
      file_.source().warn({}, error.what());
      isComplete_ = false;
    }
  }

  /// People rename a model and its library, and the model still names the old one.
  void openSameName() {
    Source& source = file_.source();
    const auto path = source.finder().find(pathAsText(source.file().stem()) + ".mtl").file;
    if (!path) return;
    source.warn({}, fmt::format("its materials are taken from '{}'", path->string()));
    open(*path);
  }

  TextFile& file_;
  std::deque<Library> libraries_;
  std::set<fs::path> opened_;
  std::map<std::string_view, Entry> exact_;
  std::map<std::string, Entry> loose_;
  bool isComplete_ = true;
};

/// A name is relative to the library, or as some programs have it, to the model.
std::shared_ptr<Image> queueMap(std::string_view written, Library& library, Source& model,
                                ImageQueue& queue) {
  const std::string_view name = plainName(written);
  if (name.empty() || name == ".") return nullptr;
  FoundFile found = library.source.finder().find(name);
  if (!found.file) {
    if (FoundFile other = model.finder().find(name); other.file || other.isRefused)
      found = std::move(other);
  }
  if (!found.message.empty()) library.text.warn(startOf(written), found.message);
  if (!found.file) {
    model.protectOriginal();
    return nullptr;
  }
  return queue.fromFile(library.source, *found.file, library.text.place(startOf(written)));
}

}  // namespace

std::map<std::string_view, std::shared_ptr<Material>> loadMaterials(TextFile& file,
                                                                    const Grouping& grouping) {
  std::map<std::string_view, std::shared_ptr<Material>> materials;
  if (file.source().needs() == PartNeeds::Geometry) return materials;
  const auto isPlain = [](const Section& section) { return section.material.empty(); };
  if (grouping.libraries.empty() && std::ranges::all_of(grouping.sections, isPlain))
    return materials;

  struct Wanted {
    std::string_view name;
    const Libraries::Entry* entry;
    MapImages images{};
  };
  Libraries libraries(file, grouping);
  ImageQueue queue;
  std::vector<Wanted> wanted;
  for (const Section& section : grouping.sections) {
    if (isPlain(section) || !materials.try_emplace(section.material).second) continue;
    const Libraries::Entry* entry = libraries.find(section.material);
    if (!entry) continue;
    MapImages& images = wanted.emplace_back(Wanted{section.material, entry}).images;
    for (std::size_t kind = 0; kind < mapKinds; ++kind) {
      images[kind] = queueMap(entry->text->maps[kind].file, *entry->library, file.source(), queue);
    }
  }
  queue.decodeAll(file.source(), 0.85);

  MaterialConverter maker;
  for (const auto& [name, entry, images] : wanted) {
    materials[name] = maker.convert(entry->library->text, *entry->text, images);
  }
  return materials;
}

}  // namespace coppice::detail::obj
