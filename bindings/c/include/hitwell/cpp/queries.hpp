// Asking a world, or some of it, what is where.

#pragma once

#include "actors.hpp"

#include <exception>

namespace hitwell {

/// What a query sees. At first, the solids on all layers.
class [[nodiscard]] Filter : public detail::Builder<Filter, hw_filter> {
public:
    Filter() : Builder(hw_filter_new()) {}
    Filter mask(std::uint64_t mask) const { return changed(&hw_filter::mask, mask); }
    /// One actor, in place of any before. For several, use World::without.
    Filter exclude(ActorId actor) const { return changed(&hw_filter::exclude, actor.raw()); }
    Filter sensors(bool sensors) const { return changed(&hw_filter::sensors, sensors); }
    Filter strict(bool strict) const { return changed(&hw_filter::strict, strict); }
};

/// An entry of rays().
struct Line {
    Vec2 from, to;
};

namespace detail {

/// The queries of both World and Subset. `Self::ask` calls a C function with the world and a filter.
template <class Self>
class Queries {
public:
    std::optional<Hit> ray(Vec2 from, Vec2 to, const Filter& filter = {}) const {
        return found(one<hw_hit>(filter, hw_ray, from, to));
    }
    List<Hit> ray_all(Vec2 from, Vec2 to, const Filter& filter = {}) const {
        return many<Hit>(filter, hw_ray_all, from, to);
    }
    std::vector<std::optional<Hit>> rays(Span<Line> lines, const Filter& filter = {}) const {
        std::vector<hw_hit> hits(lines.size());
        self().ask(filter, [&](hw_world world, const hw_filter* raw) {
            return hw_rays(world, detail::cast<const hw_line>(lines.data()), lines.size(), raw, hits.data(),
                           hits.size());
        });
        std::vector<std::optional<Hit>> all;
        all.reserve(hits.size());
        for (const hw_hit& hit : hits) all.push_back(found(hit));
        return all;
    }
    std::optional<Hit> cast(const Shape& shape, Pose from, Vec2 to, const Filter& filter = {}) const {
        return found(one<hw_hit>(filter, hw_cast, shape.raw(), from.raw(), to));
    }
    List<Hit> cast_all(const Shape& shape, Pose from, Vec2 to, const Filter& filter = {}) const {
        return many<Hit>(filter, hw_cast_all, shape.raw(), from.raw(), to);
    }
    List<ColliderId> point(Vec2 at, const Filter& filter = {}) const { return many<ColliderId>(filter, hw_point, at); }
    List<ColliderId> region(const Shape& shape, Pose pose, const Filter& filter = {}) const {
        return many<ColliderId>(filter, hw_region, shape.raw(), pose.raw());
    }
    std::optional<Hit> nearest(Vec2 at, float within, const Filter& filter = {}) const {
        return found(one<hw_hit>(filter, hw_nearest, at, within));
    }
    List<Hit> nearest_few(Vec2 at, std::size_t count, float within, const Filter& filter = {}) const {
        return many<Hit>(filter, hw_nearest_few, at, count, within);
    }
    List<Vec2> visible(Vec2 at, float within, const Filter& filter = {}) const {
        return many<Vec2>(filter, hw_visible, at, within);
    }
    List<Vec2> visible_in_cone(Vec2 at, float within, Angle toward, Angle spread, const Filter& filter = {}) const {
        return many<Vec2>(filter, hw_visible_in_cone, at, within, toward.raw(), spread.raw());
    }
    std::optional<Vec2> free_spot(const Shape& shape, Pose pose, float within, const Filter& filter = {}) const {
        const auto spot = one<hw_spot>(filter, hw_free_spot, shape.raw(), pose.raw(), within);
        return when<Vec2>(spot.found, spot.at);
    }
    bool covered(const Shape& shape, Pose pose, const Filter& filter = {}) const {
        return one<bool>(filter, hw_covered, shape.raw(), pose.raw());
    }

private:
    const Self& self() const { return static_cast<const Self&>(*this); }

    template <class Result, class Function, class... Arguments>
    Result one(const Filter& filter, Function query, Arguments... arguments) const {
        Result result;
        self().ask(filter,
                   [&](hw_world world, const hw_filter* raw) { return query(world, arguments..., raw, &result); });
        return result;
    }

    template <class T, class Function, class... Arguments>
    List<T> many(const Filter& filter, Function query, Arguments... arguments) const {
        List<T> items;
        self().ask(filter,
                   [&](hw_world world, const hw_filter* raw) { return query(world, arguments..., raw, items.raw()); });
        return items;
    }
};

} // namespace detail

/// Some of a world's colliders, from World::without or World::only.
class Subset : public detail::Queries<Subset> {
public:
    using Test = std::function<bool(const ColliderRef&)>;

private:
    friend class World;
    friend Queries;
    Subset(hw_world world, Span<ActorId> without, Test only)
        : world_(world), without_(without.begin(), without.end()), only_(std::move(only)) {}

    /// An exception cannot pass through the library, so it waits here until the query has ended.
    struct Call {
        const Subset& subset;
        std::exception_ptr thrown;
    };

    static bool passes(void* context, const hw_collider_info* collider) noexcept {
        Call& call = *static_cast<Call*>(context);
        try {
            return !call.thrown && call.subset.only_(ColliderRef(call.subset.world_, *collider));
        } catch (...) {
            call.thrown = std::current_exception();
            return false;
        }
    }

    template <class Query>
    void ask(const Filter& filter, Query query) const {
        Call call{*this, nullptr};
        hw_filter raw = filter.raw();
        raw.without = detail::cast<const hw_actor>(without_.data());
        raw.without_count = without_.size();
        raw.only = only_ ? passes : nullptr;
        raw.context = &call;
        const hw_status status = query(world_, &raw);
        if (call.thrown) std::rethrow_exception(call.thrown);
        detail::check(status);
    }

    hw_world world_;
    std::vector<ActorId> without_;
    Test only_;
};

} // namespace hitwell
