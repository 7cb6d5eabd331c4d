// hitwell: 2D collision and movement for games. This is the C++17 header, a thin layer over hitwell.h.
//
// Names and meanings are those of the Rust library, and hitwell.h describes each call. Everything frees itself. A call
// that is refused throws hitwell::Error and changes nothing. raw() gives what the C functions take.

#pragma once

#include "cpp/maps.hpp"
#include "cpp/silhouette.hpp"
#include "cpp/world.hpp"
