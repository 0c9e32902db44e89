# Programs that each use one part. tests/package builds them outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

if(COPPICE_URL)
  include(fetch.cmake)  # The manual's block.
else()
  find_package(Coppice REQUIRED COMPONENTS proc scene OPTIONAL_COMPONENTS physics)
endif()
if(DEFINED BUILD_SHARED_LIBS OR TARGET coppice::render OR Coppice_physics_FOUND)
  message(FATAL_ERROR "Coppice brought more than was asked for")
endif()

add_executable(only_scene only_scene.cpp)
target_link_libraries(only_scene PRIVATE coppice::scene)

add_executable(only_proc only_proc.cpp)
target_link_libraries(only_proc PRIVATE coppice::proc)
if(COPPICE_URL)
  coppice_link_modules(only_proc Maths)
endif()
