// Points, angles, poses and cells.

#pragma once

#include "core.hpp"

namespace hitwell {

namespace detail {
template <class A, class B>
using IfNumbers = std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>>;
/// A rectangle has an x and a y too, and would be taken for its own size.
template <class T, class = void>
inline constexpr bool has_w = false;
template <class T>
inline constexpr bool has_w<T, std::void_t<decltype(T::w)>> = true;
template <class T, class = void>
inline constexpr bool has_width = false;
template <class T>
inline constexpr bool has_width<T, std::void_t<decltype(T::width)>> = true;
template <class Point>
using IfPoint = std::enable_if_t<!has_w<Point> && !has_width<Point>, IfNumbers<decltype(Point::x), decltype(Point::y)>>;
} // namespace detail

class Angle;

/// A point or a vector. Any two numbers make one, and so does anything with an x and a y, such as glm's or SDL's.
struct Vec2 : hw_vec2 {
    constexpr Vec2() : hw_vec2{0, 0} {}
    template <class X, class Y, class = detail::IfNumbers<X, Y>>
    constexpr Vec2(X x_part, Y y_part) : Vec2() {
        x = static_cast<float>(x_part);
        y = static_cast<float>(y_part);
    }
    template <class Point, class = detail::IfPoint<Point>>
    constexpr Vec2(const Point& point) : Vec2(point.x, point.y) {}

    /// As a type of your own.
    template <class Point>
    constexpr Point to() const {
        return Point{x, y};
    }
    float length() const { return hw_vec2_length(*this); }
    float distance(Vec2 other) const { return hw_vec2_distance(*this, other); }
    float dot(Vec2 other) const { return hw_vec2_dot(*this, other); }
    [[nodiscard]] Vec2 normalize() const { return hw_vec2_normalize(*this); }
    [[nodiscard]] Vec2 perp() const { return hw_vec2_perp(*this); }
    [[nodiscard]] Vec2 rotate(Angle angle) const;

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec2 operator*(float factor, Vec2 a) { return a * factor; }
    friend constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(float factor) { return *this = *this * factor; }
    constexpr Vec2& operator/=(float divisor) { return *this = *this / divisor; }
    friend constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(Vec2 a, Vec2 b) { return !(a == b); }
};

/// A positive angle turns +x toward +y.
class Angle {
public:
    constexpr Angle() = default;
    constexpr explicit Angle(hw_angle raw) : raw_(raw) {}
    static constexpr Angle degrees(float degrees) { return Angle(hw_angle{degrees}); }
    static Angle radians(float radians) { return Angle(hw_radians(radians)); }
    static Angle of(Vec2 vector) { return Angle(hw_angle_of(vector)); }

    Vec2 direction() const { return hw_angle_direction(raw_); }
    constexpr float to_degrees() const { return raw_.degrees; }
    float to_radians() const { return hw_angle_to_radians(raw_); }
    constexpr hw_angle raw() const { return raw_; }

    friend constexpr Angle operator+(Angle a, Angle b) { return degrees(a.to_degrees() + b.to_degrees()); }
    friend constexpr Angle operator-(Angle a) { return degrees(-a.to_degrees()); }
    friend constexpr Angle operator-(Angle a, Angle b) { return a + -b; }
    friend constexpr Angle operator*(Angle a, float factor) { return degrees(a.to_degrees() * factor); }
    friend constexpr bool operator==(Angle a, Angle b) { return a.to_degrees() == b.to_degrees(); }
    friend constexpr bool operator!=(Angle a, Angle b) { return !(a == b); }

private:
    hw_angle raw_{};
};

inline Vec2 Vec2::rotate(Angle angle) const { return hw_vec2_rotate(*this, angle.raw()); }

/// A position and an angle. A point is one that is not turned.
class Pose {
public:
    Pose() = default;
    Pose(Vec2 at, Angle angle) : raw_{at, angle.raw()} {}
    template <class X, class Y, class = detail::IfNumbers<X, Y>>
    Pose(X x, Y y) : Pose(Vec2(x, y), Angle()) {}
    template <class Point, class = detail::IfPoint<Point>>
    Pose(const Point& at) : Pose(at, Angle()) {}

    Vec2 at() const { return raw_.at; }
    Angle angle() const { return Angle(raw_.angle); }
    [[nodiscard]] Pose with_angle(Angle angle) const { return {at(), angle}; }
    Vec2 to_world(Vec2 point) const { return hw_pose_to_world(raw_, point); }
    hw_pose raw() const { return raw_; }

private:
    hw_pose raw_{};
};

/// A cell of a grid, or a grid's size.
struct Cell : hw_cell {
    constexpr Cell(hw_cell raw = {}) : hw_cell(raw) {}
    template <class C, class R, class = std::enable_if_t<std::is_integral_v<C> && std::is_integral_v<R>>>
    constexpr Cell(C across, R down) : hw_cell{narrow(across), narrow(down)} {}

    friend constexpr bool operator==(Cell a, Cell b) { return a.column == b.column && a.row == b.row; }
    friend constexpr bool operator!=(Cell a, Cell b) { return !(a == b); }

private:
    /// What is negative or too large stays outside every grid.
    template <class Whole>
    static constexpr std::uint32_t narrow(Whole whole) {
        return static_cast<std::uint64_t>(whole) > UINT32_MAX ? UINT32_MAX : static_cast<std::uint32_t>(whole);
    }
};

namespace detail {
template <>
struct ListOf<Vec2> : ListKind<hw_point_list, hw_point_list_free> {};
template <>
struct ListOf<Cell> : ListKind<hw_cell_list, hw_cell_list_free> {};
} // namespace detail
} // namespace hitwell
