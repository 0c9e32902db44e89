find_package(fmt REQUIRED)

coppice_add_library(datasets USES render io FOLDERS common coco bop .)
target_link_libraries(coppice_datasets PRIVATE fmt::fmt)
