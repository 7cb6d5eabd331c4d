// How to move, and what a move came to.

#pragma once

#include "handles.hpp"

namespace hitwell {

class [[nodiscard]] Move : public detail::Builder<Move, hw_move> {
public:
    /// A slide.
    Move() : Move(HW_SLIDE) {}
    static Move slide() { return Move(HW_SLIDE); }
    static Move walk() { return Move(HW_WALK); }
    static Move stop() { return Move(HW_STOP); }
    static Move bounce() { return Move(HW_BOUNCE); }
    static Move pass() { return Move(HW_PASS); }

    Move max_slope(Angle max_slope) const { return changed(&hw_move::max_slope, max_slope.raw()); }
    Move step(float step) const { return changed(&hw_move::step, step); }
    Move nudge(float nudge) const { return changed(&hw_move::nudge, nudge); }
    Move ledge(float ledge) const { return changed(&hw_move::ledge, ledge); }
    Move up(Vec2 up) const { return changed(&hw_move::up, up).changed(&hw_move::has_up, true); }
    Move mask(std::uint64_t mask) const { return changed(&hw_move::mask, mask); }
    Move shove(std::uint64_t shove) const { return changed(&hw_move::shove, shove); }
    Move crowd(std::uint64_t crowd) const { return changed(&hw_move::crowd, crowd); }
    Move snap(bool snap) const { return changed(&hw_move::snap, snap); }
    Move drop(bool drop) const { return changed(&hw_move::drop, drop); }
    Move carry(bool carry) const { return changed(&hw_move::carry, carry); }
    Move follow(bool follow) const { return changed(&hw_move::follow, follow); }

private:
    explicit Move(hw_mode mode) : Builder(hw_move_new(mode)) {}
};

class [[nodiscard]] Push : public detail::Builder<Push, hw_push> {
public:
    /// By the shortest step.
    Push() : Push(HW_SHORTEST) {}
    static Push shortest() { return {}; }
    static Push along(Vec2 direction) { return Push(HW_ALONG).changed(&hw_push::direction, direction); }
    static Push along_centers() { return Push(HW_ALONG_CENTERS); }
    Push limit(float limit) const { return changed(&hw_push::limit, limit).changed(&hw_push::has_limit, true); }

private:
    explicit Push(hw_way way) : Builder(hw_push_new(way)) {}
};

/// An entry of World::place_all.
struct Placement {
    ActorId actor;
    Vec2 at;
};

/// An entry of World::move_all.
struct Motion {
    ActorId actor;
    Vec2 by;
    Move how;
};

namespace detail {

struct Details {
    Details() = default;
    Details(const Details&) = delete;
    Details& operator=(const Details&) = delete;
    ~Details() { hw_details_free(&raw); }
    hw_details raw{};
};

} // namespace detail

/// Where the actor is, what it met, and what it is against. One made with no arguments has met nothing.
class Moved {
public:
    Moved() = default;

    Vec2 at() const { return raw_.at; }
    Vec2 velocity() const { return raw_.velocity; }
    bool on_floor() const { return raw_.on_floor; }
    bool on_wall() const { return raw_.on_wall; }
    bool on_ceiling() const { return raw_.on_ceiling; }
    bool is_stuck() const { return raw_.is_stuck; }

    std::optional<Hit> floor() const { return on_floor() ? surface(HW_FLOOR) : std::nullopt; }
    std::optional<Hit> wall() const { return on_wall() ? surface(HW_WALL) : std::nullopt; }
    std::optional<Hit> ceiling() const { return on_ceiling() ? surface(HW_CEILING) : std::nullopt; }
    std::optional<Vec2> wall_normal() const {
        const std::optional<Hit> hit = wall();
        return hit ? std::optional(hit->normal()) : std::nullopt;
    }
    List<Hit> hits() const {
        return raw_.hit_count > 0 ? detail::list<Hit>(hw_details_hits, &details_->raw, index_) : List<Hit>();
    }
    List<ActorId> shoved() const {
        return details_ ? detail::list<ActorId>(hw_details_shoved, &details_->raw, index_) : List<ActorId>();
    }
    Vec2 deflect(Vec2 velocity) const {
        return details_ ? detail::get<Vec2>(hw_details_deflect, &details_->raw, index_, velocity) : velocity;
    }
    const hw_moved& raw() const { return raw_; }

private:
    friend class World;
    Moved(const hw_moved& raw, std::shared_ptr<detail::Details> details, std::size_t index)
        : raw_(raw), details_(std::move(details)), index_(index) {}

    std::optional<Hit> surface(hw_surface which) const {
        return detail::found(detail::get<hw_hit>(hw_details_surface, &details_->raw, index_, which));
    }

    hw_moved raw_{};
    std::shared_ptr<detail::Details> details_;
    std::size_t index_ = 0;
};

class Turned {
public:
    Vec2 at() const { return raw_.at; }
    Angle angle() const { return Angle(raw_.angle); }
    Angle by() const { return Angle(raw_.by); }
    bool is_stuck() const { return raw_.is_stuck; }
    const List<Hit>& hits() const& { return hits_; }
    List<Hit> hits() && { return std::move(hits_); }

private:
    friend class World;
    hw_turned raw_{};
    List<Hit> hits_;
};

/// The result of moving or turning a platform. A temporary one gives its lists away, so a loop over them is safe.
class Carried {
public:
    Vec2 at() const { return raw_.at; }
    Angle angle() const { return Angle(raw_.angle); }
    const List<ActorId>& moved() const& { return moved_; }
    List<ActorId> moved() && { return std::move(moved_); }
    const List<ActorId>& crushed() const& { return crushed_; }
    List<ActorId> crushed() && { return std::move(crushed_); }

private:
    friend class World;
    hw_carried raw_{};
    List<ActorId> moved_, crushed_;
};

class Pushed {
public:
    explicit Pushed(const hw_pushed& raw) : raw_(raw) {}
    Vec2 at() const { return raw_.at; }
    Vec2 by() const { return raw_.by; }
    bool is_stuck() const { return raw_.is_stuck; }

private:
    hw_pushed raw_;
};

class Resized {
public:
    explicit Resized(const hw_resized& raw) : raw_(raw) {}
    Vec2 at() const { return raw_.at; }
    bool fits() const { return raw_.fits; }

private:
    hw_resized raw_;
};

} // namespace hitwell
