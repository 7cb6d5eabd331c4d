# The tests, as a project that takes hitwell by add_subdirectory. .ci/c and .ci/mingw build and run it.
cmake_minimum_required(VERSION 3.21)
project(hitwell_tests C CXX)
enable_testing()

set(RUNNER "" CACHE STRING "What runs each test program, such as valgrind or wine, as a list")
set(LOCKSTEP "" CACHE PATH "A folder with rust.save and rust.txt, as the lockstep example wrote them")

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# Or warnings in hitwell's own headers would be hidden.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_subdirectory(.. hitwell)
set(maps "${PROJECT_SOURCE_DIR}/../../../crates/hitwell-levels/tests/maps")

function(add_program source)
    cmake_path(GET source STEM name)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE hitwell::hitwell)
    add_test(NAME ${name} COMMAND ${RUNNER} $<TARGET_FILE:${name}> ${ARGN} WORKING_DIRECTORY "${maps}")
endfunction()

add_program(lockstep.c "${LOCKSTEP}/rust.txt" "${LOCKSTEP}/rust.save")
foreach(source layout.c refusals.c maps.cpp moves.cpp ownership.cpp queries.cpp)
    add_program(${source})
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(../example example)
    add_test(NAME platformer COMMAND platformer 200)
    set_tests_properties(platformer PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy PASS_REGULAR_EXPRESSION
        "coin meets hero\nhero meets coin\ncoin leaves hero\nhero leaves coin\n.*the hero stands at 778 384\n")
endif()
