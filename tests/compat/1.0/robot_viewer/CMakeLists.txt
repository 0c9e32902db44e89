cmake_minimum_required(VERSION 3.25)
project(RobotViewer LANGUAGES CXX)

find_package(Coppice 1.0 REQUIRED COMPONENTS io viewer)

add_executable(robot_viewer robot_viewer.cpp)
target_link_libraries(robot_viewer PRIVATE coppice::io coppice::viewer)
