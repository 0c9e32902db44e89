#include <algorithm>

#include "io/gltf/extension/graph_reader.h"
#include "io/gltf/extension/graph_writer.h"
#include "io/gltf/extension/record.h"
#include "io/paging/saved_page.h"

namespace coppice::detail::gltf {
namespace {

void describePageReference(Record& record, PageReference& reference,
                           const std::filesystem::path& folder) {
  const std::u8string relative = reference.file.lexically_proximate(folder).generic_u8string();
  std::string file(relative.begin(), relative.end());
  record.required("type", reference.type);
  record.required("file", file);
  record.field("data", reference.data);
  std::ranges::replace(file, '\\', '/');
  reference.file = (folder / std::u8string(file.begin(), file.end())).lexically_normal();
}

}  // namespace

void Record::pageParts(PagedGroup& page) {
  SavedPage saved = reading() ? SavedPage() : *writer_->destination().savedPage(page);
  const std::filesystem::path folder = absoluteFolderOf(
      reading() ? reader_->document().source.file() : writer_->destination().file());
  nested("source", saved.reference, [&](Record& inner, PageReference& reference) {
    describePageReference(inner, reference, folder);
  });
  field("standIn", saved.standIn);
  field("content", saved.content);
  if (!reading()) return;

  page.setStandIn(saved.standIn);
  if (saved.reference) {
    page.setSource(sourceNamedBy(reader_->document().source, *saved.reference));
  } else if (saved.content) {
    restoreContent(page, saved.content);
  }
}

}  // namespace coppice::detail::gltf
