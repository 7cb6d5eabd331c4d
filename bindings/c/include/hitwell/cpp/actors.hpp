// Actors and colliders: as a game describes them, and as a world reports them.

#pragma once

#include "handles.hpp"
#include "shapes.hpp"

namespace hitwell {

enum class ActorKind : hw_actor_kind { Mobile = HW_MOBILE, Fixed = HW_FIXED, Platform = HW_PLATFORM };

/// A collision component. Like every builder it never fails, and each step returns a changed copy.
class [[nodiscard]] Collider : public detail::Builder<Collider, hw_collider_def> {
    using Def = hw_collider_def;

public:
    Collider(Shape shape) : Builder(hw_collider_def_new(shape.raw())), shape_(std::move(shape)) {}
    static Collider circle(float radius) { return Shape::circle(radius); }
    static Collider rect(Vec2 size) { return Shape::rect(size); }
    static Collider capsule(Vec2 size) { return Shape::capsule(size); }
    static Collider segment(Vec2 from, Vec2 to) { return Shape::segment(from, to); }
    static Collider polygon(Span<Vec2> points) { return Shape::polygon(points); }
    static Collider polyline(Span<Vec2> points) { return Shape::polyline(points); }
    static Collider tiles(const Tiles& tiles) { return Shape::tiles(tiles); }

    Collider shape(Shape shape) const { return {raw_, std::move(shape)}; }
    Collider offset(Vec2 offset) const { return changed(&Def::offset, offset); }
    Collider angle(Angle angle) const { return changed(&Def::angle, angle.raw()); }
    Collider tag(std::uint64_t tag) const { return changed(&Def::tag, tag); }
    Collider layers(std::uint64_t layers) const { return changed(&Def::layers, layers); }
    Collider mask(std::uint64_t mask) const { return changed(&Def::mask, mask); }
    Collider blocked_by(std::uint64_t blocked_by) const { return changed(&Def::blocked_by, blocked_by); }
    Collider sensor(bool sensor) const { return changed(&Def::sensor, sensor); }
    Collider strict(bool strict) const { return changed(&Def::strict, strict); }
    Collider one_way(bool one_way) const { return changed(&Def::one_way, one_way); }
    Collider enabled(bool enabled) const { return changed(&Def::enabled, enabled); }
    Collider show_debug(bool show_debug) const { return changed(&Def::show_debug, show_debug); }

private:
    friend class Actor;
    friend class ColliderRef;
    Collider(const Def& def, Shape shape) : Builder(def), shape_(std::move(shape)) { raw_.shape = shape_.raw(); }

    Shape shape_;
};

/// A thing in the game, with a position, an angle and any number of colliders.
class [[nodiscard]] Actor : public detail::Builder<Actor, hw_actor_def> {
public:
    Actor(ActorKind kind, Vec2 at) : Builder(hw_actor_def_new(static_cast<hw_actor_kind>(kind), at)) {}
    static Actor mobile(Vec2 at) { return {ActorKind::Mobile, at}; }
    static Actor fixed(Vec2 at) { return {ActorKind::Fixed, at}; }
    static Actor platform(Vec2 at) { return {ActorKind::Platform, at}; }

    Actor angle(Angle angle) const { return changed(&hw_actor_def::angle, angle.raw()); }
    Actor tag(std::uint64_t tag) const { return changed(&hw_actor_def::tag, tag); }
    /// Makes its tag the address of a game object, as the type that it will be read back as: `owner<Thing>(this)`.
    template <class Owner>
    Actor owner(const std::common_type_t<Owner>* owner) const {
        return tag(reinterpret_cast<std::uintptr_t>(owner));
    }
    Actor with(const Collider& collider) const& { return Actor(*this).with(collider); }
    Actor with(const Collider& collider) && {
        colliders_.push_back(collider.raw());
        if (collider.raw().shape.id != 0) shapes_.push_back(collider.shape_);
        return std::move(*this);
    }

private:
    friend class World;
    std::vector<hw_collider_def> colliders_;
    /// Keeps them from being freed.
    std::vector<Shape> shapes_;
};

/// An actor as it was when asked for. Its lists are read when you call for them.
class ActorRef {
public:
    ActorRef(hw_world world, const hw_actor_info& raw) : world_(world), raw_(raw) {}
    ActorId id() const { return raw_.id; }
    ActorKind kind() const { return static_cast<ActorKind>(raw_.kind); }
    Vec2 at() const { return raw_.at; }
    Angle angle() const { return Angle(raw_.angle); }
    Pose pose() const { return {at(), angle()}; }
    std::uint64_t tag() const { return raw_.tag; }
    template <class Owner>
    Owner* owner() const {
        return detail::owner<Owner>(raw_.tag);
    }
    List<ColliderId> colliders() const { return detail::list<ColliderId>(hw_actor_colliders, world_, raw_.id); }
    List<ColliderId> overlaps() const { return detail::list<ColliderId>(hw_actor_overlaps, world_, raw_.id); }

private:
    hw_world world_;
    hw_actor_info raw_;
};

/// A collider as it was when asked for. Its shape and overlaps are read when you call for them.
class ColliderRef {
public:
    ColliderRef(hw_world world, const hw_collider_info& raw) : world_(world), raw_(raw) {}
    ColliderId id() const { return raw_.id; }
    ActorId actor() const { return raw_.actor; }
    std::uint64_t actor_tag() const { return raw_.actor_tag; }
    Pose pose() const { return {raw_.pose.at, Angle(raw_.pose.angle)}; }
    Vec2 offset() const { return raw_.def.offset; }
    Angle angle() const { return Angle(raw_.def.angle); }
    std::uint64_t tag() const { return raw_.def.tag; }
    std::uint64_t layers() const { return raw_.def.layers; }
    std::uint64_t mask() const { return raw_.def.mask; }
    std::uint64_t blocked_by() const { return raw_.def.blocked_by; }
    bool is_sensor() const { return raw_.def.sensor; }
    bool is_strict() const { return raw_.def.strict; }
    bool is_one_way() const { return raw_.def.one_way; }
    bool is_enabled() const { return raw_.def.enabled; }
    bool shows_debug() const { return raw_.def.show_debug; }
    Shape shape() const { return Shape(detail::get<hw_shape>(hw_get_shape, world_, raw_.id)); }
    List<ColliderId> overlaps() const { return detail::list<ColliderId>(hw_collider_overlaps, world_, raw_.id); }
    Collider to_collider() const { return {raw_.def, shape()}; }

private:
    hw_world world_;
    hw_collider_info raw_;
};

} // namespace hitwell
