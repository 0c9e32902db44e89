# Writes the source file behind coppice_embed. String literals compile many times faster than lists
# of numbers, and are written in pieces because compilers limit the length of one.
set(piece 2000)
file(WRITE "${OUTPUT}.part"
  "#include <string_view>\n"
  "namespace coppice::detail {\n"
  "std::string_view ${FUNCTION}(std::string_view fileName) {\n")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  get_filename_component(file "${file}" ABSOLUTE)
  file(SIZE "${file}" size)
  set(literals "")
  foreach(offset RANGE 0 ${size} ${piece})
    file(READ "${file}" hex OFFSET ${offset} LIMIT ${piece} HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    list(APPEND literals "\n\"${escaped}\"")
  endforeach()
  file(APPEND "${OUTPUT}.part" "if (fileName == \"${name}\") return {" ${literals} ", ${size}};\n")
endforeach()
file(APPEND "${OUTPUT}.part" "return {};\n}\n}\n")
file(RENAME "${OUTPUT}.part" "${OUTPUT}")
