// Handles, and what says who a collider is.

#pragma once

#include "math.hpp"

#include <functional>

namespace hitwell {

/// Names an actor or a collider. One made with no arguments names none, and is false. Those of unrelated worlds are
/// never equal.
template <class Raw>
class Handle {
public:
    constexpr Handle(Raw raw = {}) : raw_(raw) {}
    /// The same on every machine, to store or send. World::actor_id and World::collider_id take it back.
    constexpr std::uint64_t to_bits() const { return raw_.bits; }
    constexpr explicit operator bool() const { return raw_.bits != 0; }
    constexpr Raw raw() const { return raw_; }

    friend constexpr bool operator==(Handle a, Handle b) { return a.order() == b.order(); }
    friend constexpr bool operator!=(Handle a, Handle b) { return !(a == b); }
    friend constexpr bool operator<(Handle a, Handle b) { return a.order() < b.order(); }

private:
    /// The library's order, which is by index and then by generation, and after that by world.
    constexpr std::pair<std::uint64_t, std::uint64_t> order() const {
        return {raw_.bits << 32 | raw_.bits >> 32, raw_.bits == 0 ? 0 : raw_.family};
    }

    Raw raw_;
};

using ActorId = Handle<hw_actor>;
using ColliderId = Handle<hw_collider>;

namespace detail {

template <class Owner>
Owner* owner(std::uint64_t tag) {
    return reinterpret_cast<Owner*>(static_cast<std::uintptr_t>(tag)); // NOLINT(performance-no-int-to-ptr)
}

template <class Raw>
class Who {
public:
    ActorId actor() const { return raw_.actor; }
    ColliderId collider() const { return raw_.collider; }
    /// The actor's.
    std::uint64_t tag() const { return raw_.tag; }
    /// What was given to Actor::owner, or null if the tag is 0.
    template <class Owner>
    Owner* owner() const {
        return detail::owner<Owner>(raw_.tag);
    }
    std::uint64_t collider_tag() const { return raw_.collider_tag; }
    std::uint64_t layers() const { return raw_.layers; }
    const Raw& raw() const { return raw_; }

protected:
    explicit Who(const Raw& raw) : raw_(raw) {}
    Raw raw_;
};

} // namespace detail

/// One of the two colliders in an event. It says who they were even if they are gone.
class Side : public detail::Who<hw_side> {
public:
    Side(const hw_side& raw, bool parted) : Who(raw), parted_(parted) {}
    bool parted() const { return parted_; }

private:
    bool parted_;
};

/// Two colliders have begun or ceased to overlap.
class Event {
public:
    explicit Event(const hw_event& raw) : raw_(raw) {}
    bool is_begin() const { return raw_.is_begin; }
    bool is_end() const { return !raw_.is_begin; }
    bool parted() const { return raw_.parted; }
    Side a() const { return {raw_.a, raw_.parted}; }
    Side b() const { return {raw_.b, raw_.parted}; }

    /// This actor's side and the other, in that order, if it is one of the two. One of another world is refused.
    std::optional<std::pair<Side, Side>> of(ActorId actor) const {
        if (actor.raw().family != 0 && actor.raw().family != raw_.a.actor.family)
            throw Error(HW_WRONG_WORLD, "the actor is of another world");
        return ordered([=](const Side& mine, const Side&) { return mine.actor().to_bits() == actor.to_bits(); });
    }
    /// The side on one of the `first` layers and the side on one of the `second`, if this is such a pair.
    std::optional<std::pair<Side, Side>> between(std::uint64_t first, std::uint64_t second) const {
        return ordered([=](const Side& x, const Side& y) { return (x.layers() & first) && (y.layers() & second); });
    }
    const hw_event& raw() const { return raw_; }

private:
    template <class Test>
    std::optional<std::pair<Side, Side>> ordered(Test fits) const {
        if (fits(a(), b())) return std::pair(a(), b());
        return detail::when(fits(b(), a()), std::pair(b(), a()));
    }

    hw_event raw_;
};

/// A place on a collider that a query or a move met.
class Hit : public detail::Who<hw_hit> {
public:
    explicit Hit(const hw_hit& raw) : Who(raw) {}
    Vec2 point() const { return raw_.point; }
    Vec2 normal() const { return raw_.normal; }
    float distance() const { return raw_.distance; }
    std::optional<Cell> cell() const { return detail::when<Cell>(raw_.in_grid, raw_.cell); }
    std::optional<char32_t> tile() const { return detail::when<char32_t>(raw_.in_grid, raw_.tile); }
};

namespace detail {

inline std::optional<Hit> found(const hw_hit& hit) {
    if (!hit.found) return std::nullopt;
    return std::optional<Hit>(std::in_place, hit);
}

template <>
struct ListOf<ActorId> : ListKind<hw_actor_list, hw_actor_list_free> {};
template <>
struct ListOf<ColliderId> : ListKind<hw_collider_list, hw_collider_list_free> {};
template <>
struct ListOf<Event> : ListKind<hw_event_list, hw_event_list_free> {};
template <>
struct ListOf<Hit> : ListKind<hw_hit_list, hw_hit_list_free> {};

} // namespace detail
} // namespace hitwell

/// Without the world, so that a set of handles has the same order in every run.
template <class Raw>
struct std::hash<hitwell::Handle<Raw>> {
    std::size_t operator()(hitwell::Handle<Raw> handle) const { return std::hash<std::uint64_t>()(handle.to_bits()); }
};
