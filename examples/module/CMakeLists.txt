# A project of its own: cmake -S examples/module -B build/studio -DCoppice_DIR=$PWD/build/release
cmake_minimum_required(VERSION 3.25)
project(StudioModule LANGUAGES CXX)

find_package(Coppice REQUIRED)

add_library(Studio MODULE studio.cpp)
target_link_libraries(Studio PRIVATE coppice::proc)
