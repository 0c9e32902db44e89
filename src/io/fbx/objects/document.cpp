#include "io/fbx/objects/document.h"

#include <algorithm>

#include <fmt/core.h>

namespace coppice::detail::fbx {
namespace {

constexpr std::int64_t oldestVersion = 7000;

const Record* propertyIn(const Record* owner, std::string_view key) {
  if (owner == nullptr) return nullptr;
  for (const Record& property : owner->child("Properties70").children) {
    if (property.field(0).text == key && property.fields.size() > 4) return &property;
  }
  return nullptr;
}

/// A text file says `Model::arm`, and a binary one `arm`, 0, 1, `Model`.
std::string plainName(std::string_view name, bool binary) {
  if (binary) {
    name = name.substr(0, name.find('\0'));
  } else if (const std::size_t colons = name.find("::"); colons != std::string_view::npos) {
    name.remove_prefix(colons + 2);
  }
  std::string storage;
  return std::string(decodeText(asBytes(name), storage));
}

}  // namespace

std::vector<const Element*> Element::sourcesOf(std::string_view kind,
                                               std::string_view subkind) const {
  std::vector<const Element*> found;
  for (const auto& [other, property] : sources) {
    if (property.empty() && other->kind() == kind &&
        (subkind.empty() || other->subkind() == subkind)) {
      found.push_back(other);
    }
  }
  return found;
}

const Record* Element::ownProperty(std::string_view key) const { return propertyIn(record, key); }

const Record* Element::property(std::string_view key) const {
  const Record* own = ownProperty(key);
  return own ? own : propertyIn(defaults, key);
}

double Element::number(std::string_view key, double fallback) const {
  const Record* found = property(key);
  return found ? found->field(4).number : fallback;
}

Vec3 Element::vector(std::string_view key, const Vec3& fallback) const {
  const Record* found = property(key);
  if (found == nullptr) return fallback;
  return {found->field(4).number, found->field(5).number, found->field(6).number};
}

std::string_view Element::text(std::string_view key) const {
  const Record* found = property(key);
  if (found == nullptr) return {};
  return found->field(4).text;
}

Document::Document(Source& source)
    : source_(&source),
      binary_(isBinary(source.content().start())),
      arrays_(source),
      file_(binary() ? parseBinary(source) : parseText(source)) {
  const Record& version = file_.child("FBXHeaderExtension").child("FBXVersion");
  if (version.exists() && version.field(0).integer < oldestVersion) {
    fail(version, fmt::format("version {} of FBX is too old: save the file as FBX 2011 or later",
                              version.field(0).integer));
  }
  for (const char* section : {"Objects", "Connections"}) {
    if (!file_.child(section).exists()) {
      source.fail({},
                  fmt::format("has no {} section: it is cut short, or is no FBX file", section));
    }
  }
  settings_.record = &file_.child("GlobalSettings");
  readElements();
  connect();
}

void Document::readElements() {
  std::map<std::string_view, const Record*> templates;
  for (const Record& type : file_.child("Definitions").children) {
    templates.emplace(type.field(0).text, &type.child("PropertyTemplate"));
  }
  elements_[0].record = &file_;
  for (const Record& record : file_.child("Objects").children) {
    const auto [entry, isNew] = elements_.try_emplace(record.field(0).integer);
    if (!isNew) {
      warn(record,
           fmt::format("the id of this {} is taken, so it is left out", quote(record.name)));
      continue;
    }
    Element& element = entry->second;
    element = {&record, templates[record.name], plainName(record.field(1).text, binary())};
    // Lights and cameras are of one kind, which has the defaults of just one of them.
    if (record.name == "NodeAttribute" && element.defaults &&
        !element.defaults->field(0).text.ends_with(element.subkind())) {
      element.defaults = nullptr;
    }
    inOrder_.push_back(&element);
  }
}

void Document::connect() {
  for (const Record& record : file_.child("Connections").children) {
    const std::string& type = record.field(0).text;
    if (type != "OO" && type != "OP") continue;
    const auto from = elements_.find(record.field(1).integer);
    const auto to = elements_.find(record.field(2).integer);
    if (from == elements_.end() || to == elements_.end()) continue;
    to->second.sources.push_back({&from->second, record.field(3).text});
    from->second.destinations.push_back({&to->second, record.field(3).text});
  }
}

bool Document::isFromBlender() const {
  return file_.child("FBXHeaderExtension").child("Creator").field(0).text.starts_with("Blender");
}

double Document::ticksPerSecond() const {
  constexpr std::int64_t olderDefinition = 127;
  const Record& header = file_.child("FBXHeaderExtension");
  const Record& definition = header.child("OtherFlags").child("TCDefinition");
  const bool isNewer =
      definition.exists() && header.child("FBXHeaderVersion").field(0).integer >= 1004
          ? definition.field(0).integer != olderDefinition
          : header.child("FBXVersion").field(0).integer >= 8000;
  return isNewer ? 141'120'000.0 : 46'186'158'000.0;
}

std::vector<const Element*> Document::all(std::string_view kind) const {
  std::vector<const Element*> found;
  std::ranges::copy_if(inOrder_, std::back_inserter(found),
                       [&](const Element* element) { return element->kind() == kind; });
  return found;
}

std::string Document::place(const Record& record) const {
  if (!record.exists()) return {};
  return fmt::format("{} {}", binary() ? "byte" : "line", record.position);
}

void Document::fail(const Record& record, std::string cause) const {
  source_->fail(place(record), std::move(cause));
}

void Document::warn(const Record& record, std::string cause) const {
  source_->warn(place(record), std::move(cause));
}

void Document::reserve(const Record& record, std::uint64_t count, std::uint64_t bytesEach) const {
  checkCancelled();
  const std::scoped_lock lock(budgetMutex_);
  if (const auto failure = source_->reserve(count, bytesEach)) fail(record, *failure);
}

}  // namespace coppice::detail::fbx
