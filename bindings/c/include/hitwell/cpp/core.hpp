// Errors, ownership and lists: how C's conventions become C++'s.

#pragma once

#include "../hitwell.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

namespace hitwell {

/// Why a call was refused.
class Error : public std::runtime_error {
public:
    Error(hw_status status, const char* message) : std::runtime_error(message), status_(status) {}
    /// The broad cause, such as HW_STALE_HANDLE.
    hw_status status() const noexcept { return status_; }

private:
    hw_status status_;
};

namespace detail {

[[noreturn]] inline void fail(hw_status status) { throw Error(status, hw_last_error()); }

inline void check(hw_status status) {
    if (status != HW_OK) fail(status);
}

/// Calls a C function whose last argument is its result.
template <class Result, class Function, class... Arguments>
Result get(Function function, Arguments... arguments) {
    Result result;
    check(function(arguments..., &result));
    return result;
}

template <class T>
std::optional<T> when(bool is_there, T value) {
    return is_there ? std::optional<T>(std::move(value)) : std::nullopt;
}

/// An array of a C struct as one of the class that holds nothing else, or the other way.
template <class To, class From>
To* cast(From* items) {
    static_assert(sizeof(To) == sizeof(From) && std::is_standard_layout_v<To> && std::is_standard_layout_v<From>);
    return reinterpret_cast<To*>(items);
}

template <class Handle>
std::shared_ptr<const void> share(Handle handle, hw_status (*free)(Handle)) {
    return {nullptr, [=](const void*) { free(handle); }};
}

/// A builder's next step: a copy with one field of its C struct changed.
template <class Self, class Raw>
class Builder {
public:
    const Raw& raw() const { return raw_; }

protected:
    explicit Builder(const Raw& raw) : raw_(raw) {}

    template <class Field, class Value>
    Self changed(Field Raw::*field, const Value& value) const {
        Self next = static_cast<const Self&>(*this);
        next.raw_.*field = value;
        return next;
    }

    Raw raw_;
};

template <class RawList, void (*Free)(RawList*)>
struct ListKind {
    using Raw = RawList;
    static void free(Raw* list) { Free(list); }
};

template <class Item>
struct ListOf;
template <>
struct ListOf<std::uint8_t> : ListKind<hw_byte_list, hw_byte_list_free> {};

/// What is the same for all that has data() and size().
template <class Self, class T>
class Sequence {
public:
    using value_type = T;
    const T* begin() const { return self().data(); }
    const T* end() const { return begin() + self().size(); }
    bool empty() const { return self().size() == 0; }
    const T& operator[](std::size_t index) const& { return begin()[index]; }
    const T& front() const& { return *begin(); }
    const T& back() const& { return *(end() - 1); }
    /// An item of a temporary is a copy, so that a reference to it does not dangle.
    T operator[](std::size_t index) const&& { return begin()[index]; }
    T front() const&& { return *begin(); }
    T back() const&& { return *(end() - 1); }

private:
    const Self& self() const { return static_cast<const Self&>(*this); }
};

} // namespace detail

/// Items that something else owns: a braced list, an array, a vector or a List.
template <class T>
class Span : public detail::Sequence<Span<T>, T> {
public:
    Span() = default;
    Span(const T* items, std::size_t count) : items_(items), count_(count) {}
    Span(std::initializer_list<T> items) : Span(items.begin(), items.size()) {}
    template <class Items,
              class = std::enable_if_t<std::is_same_v<decltype(std::data(std::declval<const Items&>())), const T*>>>
    Span(const Items& items) : Span(std::data(items), std::size(items)) {}

    const T* data() const { return items_; }
    std::size_t size() const { return count_; }

private:
    const T* items_ = nullptr;
    std::size_t count_ = 0;
};

/// The results of a call, which it owns. It can be moved, and converts to a std::vector to be copied.
template <class T>
class List : public detail::Sequence<List<T>, T> {
    using Kind = detail::ListOf<T>;

public:
    List() = default;
    List(const List&) = delete;
    List(List&& other) noexcept : raw_(std::exchange(other.raw_, {})) {}
    List& operator=(const List&) = delete;
    List& operator=(List&& other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~List() { Kind::free(&raw_); }

    const T* data() const { return detail::cast<const T>(raw_.items); }
    std::size_t size() const { return raw_.count; }
    operator std::vector<T>() const { return {this->begin(), this->end()}; }
    typename Kind::Raw* raw() { return &raw_; }

private:
    typename Kind::Raw raw_{};
};

namespace detail {

/// Calls a C function whose last argument is a list.
template <class T, class Function, class... Arguments>
List<T> list(Function function, Arguments... arguments) {
    List<T> items;
    check(function(arguments..., items.raw()));
    return items;
}

} // namespace detail
} // namespace hitwell
