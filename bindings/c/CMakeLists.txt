# Builds the library with cargo, and gives the targets hitwell::hitwell, hitwell::static and hitwell::shared.
cmake_minimum_required(VERSION 3.21)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(hitwell VERSION ${version} LANGUAGES C)

find_program(HITWELL_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" REQUIRED)
set(HITWELL_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(HITWELL_CARGO_FLAGS "" CACHE STRING "More arguments for cargo build, as a list")
set(HITWELL_RUST_TARGET "" CACHE STRING "Rust's name for the target, such as x86_64-pc-windows-gnu, if not its default")
option(HITWELL_INSTALL "Install hitwell's libraries and headers" ${PROJECT_IS_TOP_LEVEL})

if(CMAKE_CROSSCOMPILING AND NOT HITWELL_RUST_TARGET)
    message(FATAL_ERROR "To cross-compile hitwell, set HITWELL_RUST_TARGET to Rust's name for the target")
endif()

set(built "${HITWELL_CARGO_DIR}/release")
set(target_flags "")
if(HITWELL_RUST_TARGET)
    set(built "${HITWELL_CARGO_DIR}/${HITWELL_RUST_TARGET}/release")
    set(target_flags --target ${HITWELL_RUST_TARGET})
endif()

include(cmake/hitwell-targets.cmake)
hitwell_add_targets("${PROJECT_SOURCE_DIR}/include" "${built}" "${built}" GLOBAL)

# Always optimised, as a debug build of a game should not make its collisions slow. Cargo knows when it has nothing to do.
add_custom_target(hitwell_cargo ALL
    COMMAND "${HITWELL_CARGO}" build --release --locked --package hitwell-c --target-dir "${HITWELL_CARGO_DIR}"
            ${target_flags} ${HITWELL_CARGO_FLAGS}
    BYPRODUCTS ${hitwell_libraries} ${hitwell_dll}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
add_dependencies(hitwell::static hitwell_cargo)
add_dependencies(hitwell::shared hitwell_cargo)

if(HITWELL_INSTALL)
    include(GNUInstallDirs)
    include(CMakePackageConfigHelpers)
    set(config "${CMAKE_INSTALL_LIBDIR}/cmake/hitwell")
    configure_package_config_file(cmake/hitwell-config.cmake.in hitwell-config.cmake INSTALL_DESTINATION "${config}"
        PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
    write_basic_package_version_file(hitwell-config-version.cmake COMPATIBILITY AnyNewerVersion)

    # From the file's own folder, so that it holds under any prefix.
    file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    list(TRANSFORM hitwell_system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
    list(JOIN system_flags " " system_flags)
    configure_file(cmake/hitwell.pc.in hitwell.pc @ONLY)

    install(DIRECTORY include/hitwell TYPE INCLUDE)
    install(FILES ${hitwell_libraries} TYPE LIB)
    install(FILES ${hitwell_dll} TYPE BIN)
    install(FILES cmake/hitwell-targets.cmake "${PROJECT_BINARY_DIR}/hitwell-config.cmake"
        "${PROJECT_BINARY_DIR}/hitwell-config-version.cmake" DESTINATION "${config}")
    install(FILES "${PROJECT_BINARY_DIR}/hitwell.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
