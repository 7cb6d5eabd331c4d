cmake_minimum_required(VERSION 3.21)
project(hitwell_example CXX)

find_package(SDL2 REQUIRED)
if(NOT TARGET hitwell::hitwell)
    add_subdirectory(.. hitwell)
endif()

add_executable(platformer platformer.cpp)
target_link_libraries(platformer PRIVATE hitwell::hitwell SDL2::SDL2)
