#include "io/ply/kept_columns.h"

#include <utility>

#include <fmt/core.h>

namespace coppice::detail::ply {

void KeptColumns::Column::noteLength(std::size_t length) {
  property.components = !hasLength || length == property.components ? length : 0;
  hasLength = true;
}

void KeptColumns::makeColumns(const Element& vertex) {
  for (const Property& property : vertex.properties) {
    if (!property.isKept) continue;
    columns_.push_back({{property.name, emptyNumbers(property.type)}, property.isList});
  }
}

void KeptColumns::reserve(const Element& vertex) {
  if (columns_.empty()) makeColumns(vertex);
  for (Column& column : columns_) {
    if (!column.isList) reserveNumbers(column.property.values, vertex.count);
  }
}

void KeptColumns::add(const Element& vertex, std::span<const NumberBits> numbers) {
  if (columns_.empty()) makeColumns(vertex);
  const NumberBits* next = numbers.data();
  for (Column& column : columns_) {
    const std::size_t length = column.isList ? *next++ : 1;
    if (column.isList) column.noteLength(length);
    const auto append = [&]<class T>(Array<T>& values) {
      std::vector<T>& own = values.edit();
      for (std::size_t index = 0; index < length; ++index) own.push_back(numberOfBits<T>(*next++));
    };
    std::visit(append, column.property.values);
  }
}

void KeptColumns::takeFrom(KeptColumns& later) {
  if (columns_.empty()) {
    columns_ = std::exchange(later.columns_, {});
    return;
  }
  for (std::size_t index = 0; index < later.columns_.size(); ++index) {
    Column& from = later.columns_[index];
    if (from.hasLength) columns_[index].noteLength(from.property.components);
    appendNumbers(columns_[index].property.values, bytesOfNumbers(from.property.values));
    resizeNumbers(from.property.values, 0);
  }
}

void KeptColumns::moveTo(std::vector<PointProperty>& properties, Source& source) && {
  for (Column& column : columns_) {
    if (column.property.components > 0) {
      properties.push_back(std::move(column.property));
    } else {
      source.noteUnread(
          fmt::format("the list {}, which is empty or differs in length among the points",
                      quote(column.property.name)));
    }
  }
}

}  // namespace coppice::detail::ply
