// The world and its verbs. Its queries are in queries.hpp.

#pragma once

#include "drawing.hpp"
#include "moves.hpp"
#include "queries.hpp"
#include "snapshot.hpp"

#include <atomic>

namespace hitwell {

/// Hears each event of World::tick_with twice, once for each owner. It may change the world.
class Handler {
public:
    virtual ~Handler() = default;
    virtual void on_begin_overlap(World& /*world*/, Side /*mine*/, Side /*other*/) {}
    virtual void on_end_overlap(World& /*world*/, Side /*mine*/, Side /*other*/) {}
};

/// One match or one room: actors, their colliders, and who overlaps whom. In a copy the same handles hold.
class World : public detail::Queries<World> {
public:
    /// An empty world where y points down, as on a screen.
    World() : raw_(detail::get<hw_world>(hw_world_new)) {}
    /// Takes over the freeing of a world.
    explicit World(hw_world raw) : raw_(raw) {}
    static World y_up() { return World(detail::get<hw_world>(hw_world_new_y_up)); }
    World(const World& other) : raw_(detail::get<hw_world>(hw_world_clone, other.raw_)) {}
    World(World&& other) noexcept : raw_(std::exchange(other.raw_, {})) {}
    World& operator=(World other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~World() { hw_world_free(raw_); }

    [[nodiscard]] World with_tolerance(float tolerance) const {
        World next = *this;
        detail::check(hw_set_tolerance(next.raw_, tolerance));
        return next;
    }
    float tolerance() const { return info().tolerance; }
    bool is_y_up() const { return info().is_y_up; }
    Vec2 up() const { return info().up; }
    hw_world raw() const { return raw_; }
    /// This world's handle for a number from `to_bits`. One that names nothing is stale.
    ActorId actor_id(std::uint64_t bits) const { return hw_actor{bits, info().family}; }
    ColliderId collider_id(std::uint64_t bits) const { return hw_collider{bits, info().family}; }

    // Adding, changing and removing

    ActorId spawn(const Actor& actor) {
        return get<hw_actor>(hw_spawn, &actor.raw(), actor.colliders_.data(), actor.colliders_.size());
    }
    /// Returns whether it was there. Despawning twice is no error.
    bool despawn(ActorId actor) { return get<bool>(hw_despawn, actor.raw()); }
    ColliderId attach(ActorId actor, const Collider& collider) {
        return get<hw_collider>(hw_attach, actor.raw(), &collider.raw());
    }
    bool detach(ColliderId collider) { return get<bool>(hw_detach, collider.raw()); }
    /// `change` is given the Collider as it is, and returns it as it is to be.
    template <class Change>
    void set(ColliderId id, Change change) {
        const Collider changed = change(collider(id).to_collider());
        call(hw_set, id.raw(), &changed.raw());
    }
    Resized resize(ColliderId collider, const Shape& shape, Vec2 keep) {
        return Resized(get<hw_resized>(hw_resize, collider.raw(), shape.raw(), keep));
    }
    void set_angle(ActorId actor, Angle angle) { call(hw_set_angle, actor.raw(), angle.raw()); }
    void set_kind(ActorId actor, ActorKind kind) { call(hw_set_kind, actor.raw(), static_cast<hw_actor_kind>(kind)); }
    void set_tag(ActorId actor, std::uint64_t tag) { call(hw_set_tag, actor.raw(), tag); }
    void set_tile(ColliderId grid, Cell cell, char32_t to) { call(hw_set_tile, grid.raw(), cell, to); }
    std::uint32_t fill(ColliderId grid, const Shape& shape, Pose pose, char32_t to) {
        return get<std::uint32_t>(hw_fill, grid.raw(), shape.raw(), pose.raw(), to);
    }
    void ignore(ActorId actor, ActorId other) { call(hw_ignore, actor.raw(), other.raw()); }
    bool unignore(ActorId actor, ActorId other) { return get<bool>(hw_unignore, actor.raw(), other.raw()); }
    bool ignores(ActorId actor, ActorId other) const { return get<bool>(hw_ignores, actor.raw(), other.raw()); }

    // Moving

    void place(ActorId actor, Vec2 at) { call(hw_place, actor.raw(), at); }
    void place_all(Span<Placement> places) {
        call(hw_place_all, detail::cast<const hw_placement>(places.data()), places.size());
    }
    void shift(Vec2 by) { call(hw_shift, by); }
    Moved move_by(ActorId actor, Vec2 by, const Move& how) {
        Moved moved({}, spare_details(), 0);
        call(hw_move_by, actor.raw(), by, &how.raw(), &moved.raw_, &moved.details_->raw);
        return moved;
    }
    Moved preview(ActorId actor, Vec2 by, const Move& how) const {
        Moved moved({}, std::make_shared<detail::Details>(), 0);
        call(hw_preview, actor.raw(), by, &how.raw(), &moved.raw_, &moved.details_->raw);
        return moved;
    }
    std::vector<Moved> move_all(Span<Motion> moves) {
        std::vector<Moved> moved;
        move_all_into(moves, moved);
        return moved;
    }
    /// A refusal leaves `moved` empty.
    void move_all_into(Span<Motion> moves, std::vector<Moved>& moved) {
        moved.clear();
        motions_.clear();
        for (const Motion& move : moves) motions_.push_back({move.actor.raw(), move.by, &move.how.raw()});
        results_.resize(moves.size());
        const auto& details = spare_details();
        call(hw_move_all, motions_.data(), motions_.size(), results_.data(), results_.size(), &details->raw);
        moved.reserve(results_.size());
        for (const hw_moved& result : results_) moved.push_back({result, details, moved.size()});
    }
    Turned turn(ActorId actor, Angle by, const Move& how) {
        Turned turned;
        call(hw_turn, actor.raw(), by.raw(), &how.raw(), &turned.raw_, turned.hits_.raw());
        return turned;
    }
    Carried move_platform(ActorId platform, Vec2 by) { return carry(hw_move_platform, platform, by); }
    Carried turn_platform(ActorId platform, Angle by) { return carry(hw_turn_platform, platform, by.raw()); }
    /// With `{}` for `on` it lets go.
    void ride(ActorId actor, ActorId on) { call(hw_ride, actor.raw(), on.raw()); }
    Pushed push_out(ActorId actor, const Push& push = {}) {
        return Pushed(get<hw_pushed>(hw_push_out, actor.raw(), &push.raw()));
    }

    // Events

    /// The list is yours, so a loop over it may change the world.
    List<Event> tick() { return list<Event>(hw_tick); }
    void tick_into(List<Event>& events) { call(hw_tick, events.raw()); }
    /// Calls `on_begin_overlap(mine, other)` or `on_end_overlap(mine, other)` once for each owner of each event.
    ///
    /// If one throws, the rest of the tick is still delivered, so that no owner later hears an end with no begin. The
    /// first exception then goes on to the caller.
    template <class Begin, class End>
    void tick_with(Begin&& on_begin_overlap, End&& on_end_overlap) {
        std::exception_ptr first;
        for (const Event& event : tick()) {
            for (const auto& sides : {std::pair(event.a(), event.b()), std::pair(event.b(), event.a())}) {
                try {
                    if (event.is_begin()) on_begin_overlap(sides.first, sides.second);
                    if (event.is_end()) on_end_overlap(sides.first, sides.second);
                } catch (...) {
                    if (!first) first = std::current_exception();
                }
            }
        }
        if (first) std::rethrow_exception(first);
    }
    void tick_with(Handler& handler) {
        tick_with([&](const Side& mine, const Side& other) { handler.on_begin_overlap(*this, mine, other); },
                  [&](const Side& mine, const Side& other) { handler.on_end_overlap(*this, mine, other); });
    }

    // Reading

    /// Whether it is in the world still, with no exception if it is not.
    bool contains(ActorId id) const { return has<hw_actor_info>(hw_get_actor, id.raw()); }
    bool contains(ColliderId id) const { return has<hw_collider_info>(hw_get_collider, id.raw()); }
    ActorRef actor(ActorId id) const { return {raw_, get<hw_actor_info>(hw_get_actor, id.raw())}; }
    ColliderRef collider(ColliderId id) const { return {raw_, get<hw_collider_info>(hw_get_collider, id.raw())}; }
    std::vector<ActorRef> actors() const {
        std::vector<ActorRef> all;
        for (const ActorId id : list<ActorId>(hw_actors)) all.push_back(actor(id));
        return all;
    }
    std::vector<ColliderRef> colliders() const {
        std::vector<ColliderRef> all;
        for (const ColliderId id : list<ColliderId>(hw_colliders)) all.push_back(collider(id));
        return all;
    }
    List<Cell> cells(ColliderId grid, const Shape& shape, Pose pose, const Filter& filter = {}) const {
        return list<Cell>(hw_cells, grid.raw(), shape.raw(), pose.raw(), &filter.raw());
    }
    Contact contact(ColliderId a, ColliderId b) const {
        return Contact(get<hw_contact>(hw_get_contact, a.raw(), b.raw()));
    }
    Subset without(Span<ActorId> actors) const { return {raw_, actors, nullptr}; }
    /// The test may read the world, but not change it.
    Subset only(Subset::Test test) const { return {raw_, {}, std::move(test)}; }

    // Drawing

    Outlines outlines(const Camera& camera) const { return outlines_with(camera, {}); }
    Outlines outlines_with(const Camera& camera, const Drawing& drawing) const {
        Outlines drawn;
        outlines_into(camera, drawing, drawn);
        return drawn;
    }
    void outlines_into(const Camera& camera, const Drawing& drawing, Outlines& drawn) const {
        call(hw_outlines, &camera.raw(), &drawing.raw(), drawn.outlines_.raw(), drawn.points_.raw());
    }

    // Rolling back

    Snapshot save() const { return Snapshot(get<hw_snapshot>(hw_save)); }
    void restore(const Snapshot& snapshot) { call(hw_restore, snapshot.raw()); }
    std::uint64_t hash() const { return get<std::uint64_t>(hw_hash); }
    std::uint64_t hash_without_tags() const { return get<std::uint64_t>(hw_hash_without_tags); }

private:
    friend Queries;

    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        detail::check(function(raw_, arguments...));
    }
    template <class Result, class Function, class... Arguments>
    Result get(Function function, Arguments... arguments) const {
        return detail::get<Result>(function, raw_, arguments...);
    }
    template <class T, class Function, class... Arguments>
    List<T> list(Function function, Arguments... arguments) const {
        return detail::list<T>(function, raw_, arguments...);
    }
    template <class Query>
    void ask(const Filter& filter, Query query) const {
        detail::check(query(raw_, &filter.raw()));
    }
    template <class Info, class Function, class Raw>
    bool has(Function function, Raw handle) const {
        Info unwanted;
        const hw_status status = function(raw_, handle, &unwanted);
        if (status != HW_STALE_HANDLE) detail::check(status);
        return status == HW_OK;
    }
    template <class Function, class By>
    Carried carry(Function function, ActorId platform, By by) {
        Carried carried;
        call(function, platform.raw(), by, &carried.raw_, carried.moved_.raw(), carried.crushed_.raw());
        return carried;
    }
    hw_world_info info() const { return get<hw_world_info>(hw_get_world); }

    /// Those of the last move if no Moved has them still, so that moves seldom allocate.
    const std::shared_ptr<detail::Details>& spare_details() {
        if (details_.use_count() != 1) details_ = std::make_shared<detail::Details>();
        // The last Moved may have been let go on another thread.
        std::atomic_thread_fence(std::memory_order_acquire);
        return details_;
    }

    hw_world raw_;
    std::shared_ptr<detail::Details> details_;
    std::vector<hw_motion> motions_;
    std::vector<hw_moved> results_;
};

inline Camera Camera::fit(const World& world, Vec2 size) {
    return Camera(detail::get<hw_camera>(hw_camera_fit, world.raw(), size));
}

inline Vec2 Camera::to_pixel(const World& world, Vec2 point) const {
    return detail::get<Vec2>(hw_camera_to_pixel, world.raw(), &raw_, point);
}

inline Vec2 Camera::to_world(const World& world, Vec2 pixel) const {
    return detail::get<Vec2>(hw_camera_to_world, world.raw(), &raw_, pixel);
}

} // namespace hitwell
