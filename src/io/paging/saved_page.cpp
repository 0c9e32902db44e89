#include "io/paging/saved_page.h"

#include "scene/paging/outermost_pages.h"

namespace coppice::detail {
namespace {

const ReferencedPageSource* referencedSourceOf(const PagedGroup& page) {
  return dynamic_cast<const ReferencedPageSource*>(page.source().get());
}

}  // namespace

std::vector<Warning> loadPagesWithoutReference(NodeRef root) {
  auto pages = outermostPages(*root, true);
  std::erase_if(pages, [](const auto& page) {
    return !page->source() || referencedSourceOf(*page) != nullptr;
  });
  return loadPagesNow(pages);
}

SavedPage savedPageOf(const PagedGroup& page, std::vector<std::string>& warnings) {
  SavedPage saved{.standIn = page.standIn()};
  if (const ReferencedPageSource* source = referencedSourceOf(page)) {
    saved.reference = source->reference(warnings);
  } else {
    saved.content = page.content();
    if (page.source()) {
      warnings.push_back(std::string("a page whose source is a function is saved without it, ") +
                         (saved.content ? "and with the content that it made"
                                        : "and as it is not loaded, with only its stand-in"));
    }
  }
  const PageRecord& record = *PageRecord::of(page);
  for (const Edge& edge : edgesOf(page)) {
    if (edge.child != record.standIn && edge.child != record.content)
      saved.ownEdges.push_back(edge);
  }
  if (saved.standIn) saved.savedEdges.push_back(edgesOf(*record.standIn).front());
  if (saved.content) saved.savedEdges.push_back(edgesOf(*record.content).front());
  if (!saved.savedEdges.empty()) saved.shownEdges.push_back(saved.savedEdges.back());
  for (std::vector<Edge>* edges : {&saved.savedEdges, &saved.shownEdges}) {
    edges->insert(edges->end(), saved.ownEdges.begin(), saved.ownEdges.end());
  }
  return saved;
}

void restoreContent(PagedGroup& page, std::shared_ptr<Node> content) {
  PageRecord& record = *PageRecord::of(page);
  PageLoad load{.root = std::move(content)};
  record.take(load);
  if (record.failure) throw Error(record.failure->cause);
  record.show(true);
}

}  // namespace coppice::detail
