#pragma once

#include <span>
#include <vector>

#include "io/ply/header.h"
#include "io/points/number_bits.h"

namespace coppice::detail::ply {

/// The values of the properties that a cloud keeps. A list is one of several components, if it is
/// equally long for all the points.
class KeptColumns {
 public:
  void reserve(const Element& vertex);
  /// Takes a record's `kept`.
  void add(const Element& vertex, std::span<const NumberBits> numbers);
  /// Leaves `later` empty, with its memory.
  void takeFrom(KeptColumns& later);
  /// Notes the lists that cannot be kept as unread.
  void moveTo(std::vector<PointProperty>& properties, Source& source) &&;

 private:
  struct Column {
    PointProperty property;
    bool isList = false;
    /// Of a list, whether `components` has been set. It is 0 once two lengths differ.
    bool hasLength = false;

    void noteLength(std::size_t length);
  };

  void makeColumns(const Element& vertex);

  std::vector<Column> columns_;
};

}  // namespace coppice::detail::ply
