find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

coppice_add_part(scene USES geometry)
target_link_libraries(coppice_scene PRIVATE fmt::fmt hwy::hwy)
