find_package(embree QUIET)
if(NOT embree_FOUND OR embree_VERSION VERSION_LESS 3.13)
  message(FATAL_ERROR "The sensors library needs Embree 3.13 or later. Install it (on Debian, "
    "libembree-dev), or pass -DCOPPICE_WITH_SENSORS=OFF.")
endif()
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

coppice_add_library(sensors USES scene FOLDERS trees trace .)
coppice_make_reproducible(coppice_sensors)
target_link_libraries(coppice_sensors PRIVATE embree fmt::fmt hwy::hwy TBB::tbb)
target_compile_definitions(coppice_sensors PRIVATE COPPICE_EMBREE_VERSION=${embree_VERSION_MAJOR}
  $<$<STREQUAL:${COPPICE_THREADS},tbb>:COPPICE_WITH_TBB>)
