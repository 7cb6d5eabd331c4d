// Checks for C and C++. The first that fails ends the program.

#pragma once

#include <hitwell/hitwell.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check_at(bool holds, const char* file, int line, const char* what) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s does not hold. The last error: %s\n", file, line, what, hw_last_error());
    exit(1);
}

#define CHECK(...) check_at((bool)(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)
#define OK(...) CHECK((__VA_ARGS__) == HW_OK)
#define REFUSED(status, words, ...) CHECK((__VA_ARGS__) == (status) && strstr(hw_last_error(), words))

#ifdef __cplusplus
#include <hitwell/hitwell.hpp>

#include <cmath>

template <class Call>
bool throws(hw_status status, const char* words, Call call) {
    try {
        call();
    } catch (const hitwell::Error& error) {
        return error.status() == status && strstr(error.what(), words);
    }
    return false;
}

#define THROWS(status, words, ...) CHECK(throws(status, words, [&] { (void)(__VA_ARGS__); }))

inline bool about(float a, float b) { return std::abs(a - b) < 0.01F; }
#endif
