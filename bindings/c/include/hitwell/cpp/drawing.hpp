// A world as lines to draw.

#pragma once

#include "handles.hpp"

namespace hitwell {

class World;

/// What an outline stands for. The first three are also what a map's selector makes of what it picks.
enum class Role : hw_role {
    Solid = HW_SOLID,
    Sensor = HW_SENSOR,
    OneWay = HW_ONE_WAY,
    Overlapping = HW_OVERLAPPING,
    Contact = HW_CONTACT,
};

inline const char* role_name(Role role) { return hw_role_name(static_cast<hw_role>(role)); }
inline hw_color role_color(Role role) { return hw_role_color(static_cast<hw_role>(role)); }

class [[nodiscard]] Camera : public detail::Builder<Camera, hw_camera> {
public:
    Camera(Vec2 center, Vec2 size) : Builder(hw_camera_new(center, size)) {}
    static Camera fit(const World& world, Vec2 size);
    Camera zoom(float zoom) const { return changed(&hw_camera::zoom, zoom); }

    Vec2 center() const { return raw_.center; }
    Vec2 size() const { return raw_.size; }
    float zoom_factor() const { return raw_.zoom; }
    Vec2 to_pixel(const World& world, Vec2 point) const;
    Vec2 to_world(const World& world, Vec2 pixel) const;

private:
    explicit Camera(const hw_camera& raw) : Builder(raw) {}
};

class [[nodiscard]] Drawing : public detail::Builder<Drawing, hw_drawing> {
public:
    Drawing() : Builder(hw_drawing_new()) {}
    static hw_color background() { return hw_background(); }
    Drawing contacts(bool contacts) const { return changed(&hw_drawing::contacts, contacts); }
    Drawing layers(std::uint64_t layers) const {
        return changed(&hw_drawing::layers, layers).changed(&hw_drawing::has_layers, true);
    }
};

/// Its points are in pixels, and last as long as the Outlines that it is in.
class Outline {
public:
    Span<Vec2> points() const { return {detail::cast<const Vec2>(raw_.points), raw_.point_count}; }
    bool is_closed() const { return raw_.is_closed; }
    ColliderId collider() const { return raw_.collider; }
    Role role() const { return static_cast<Role>(raw_.role); }
    hw_color color() const { return raw_.color; }
    /// The ends of each line, the closing one too.
    std::vector<std::pair<Vec2, Vec2>> segments() const {
        const Span<Vec2> all = points();
        std::vector<std::pair<Vec2, Vec2>> lines;
        for (std::size_t next = 1; next < all.size(); next++) lines.emplace_back(all[next - 1], all[next]);
        if (is_closed()) lines.emplace_back(all.back(), all.front());
        return lines;
    }

private:
    hw_outline raw_;
};

namespace detail {
template <>
struct ListOf<Outline> : ListKind<hw_outline_list, hw_outline_list_free> {};
} // namespace detail

class Outlines : public detail::Sequence<Outlines, Outline> {
public:
    const Outline* data() const { return outlines_.data(); }
    std::size_t size() const { return outlines_.size(); }

private:
    friend class World;
    List<Outline> outlines_;
    List<Vec2> points_;
};

} // namespace hitwell
