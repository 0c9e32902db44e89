cmake_minimum_required(VERSION 3.25)
project(Gems LANGUAGES CXX)

find_package(Coppice 1.0 REQUIRED COMPONENTS procscene viewer modules)

add_executable(gems gems.cpp)
target_link_libraries(gems PRIVATE coppice::procscene coppice::viewer)
coppice_link_modules(gems Mesh Noise Points Scene)
coppice_bundle(gems FILES level.xml SOFTWARE_GL)
