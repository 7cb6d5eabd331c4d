// Levels, layers, objects, sources and their properties. Each keeps its map from being freed.

#pragma once

#include "handles.hpp"

#include <string>

namespace hitwell::detail {

template <>
struct ListOf<hw_part> : ListKind<hw_part_list, hw_part_list_free> {};
template <>
struct ListOf<hw_value> : ListKind<hw_value_list, hw_value_list_free> {};
template <>
struct ListOf<const char*> : ListKind<hw_text_list, hw_text_list_free> {};

template <class Raw>
class InMap {
public:
    InMap(const Raw& raw, std::shared_ptr<const void> map) : raw_(raw), map_(std::move(map)) {}
    const Raw& raw() const { return raw_; }

protected:
    template <class T, class Found>
    std::optional<T> found(const Found& raw) const {
        static_assert(HW_NO_PART == 0 && HW_NO_VALUE == 0);
        return when(raw.kind != 0, T(raw, map_));
    }

    template <class T, class Found>
    std::vector<T> all(const List<Found>& items) const {
        std::vector<T> wrapped;
        for (const Found& item : items) wrapped.emplace_back(item, map_);
        return wrapped;
    }

    Raw raw_;
    std::shared_ptr<const void> map_;
};

inline std::vector<std::string> strings(const List<const char*>& texts) { return {texts.begin(), texts.end()}; }

} // namespace hitwell::detail

namespace hitwell::levels {

/// A cell as the editor counts it.
using MapCell = hw_map_cell;

/// A custom property in Tiled, or a field in LDtk.
class Value : public detail::InMap<hw_value> {
public:
    using InMap::InMap;
    /// HW_NUMBER, HW_TEXT and so on.
    hw_value_kind kind() const { return raw_.kind; }
    /// Its name, in a list of properties or members.
    std::string name() const { return raw_.name; }
    std::optional<bool> as_bool() const { return detail::when(raw_.is_bool, raw_.flag); }
    std::optional<double> as_number() const { return detail::when(raw_.is_number, raw_.number); }
    std::optional<std::string> as_text() const { return detail::when<std::string>(kind() == HW_TEXT, raw_.text); }
    std::optional<std::vector<Value>> as_list() const { return detail::when(kind() == HW_LIST, items()); }
    /// A list's items, or its members.
    std::vector<Value> items() const { return all<Value>(detail::list<hw_value>(hw_value_items, &raw_)); }
    std::optional<Value> member(const std::string& name) const {
        return found<Value>(detail::get<hw_value>(hw_value_member, &raw_, name.c_str()));
    }
};

/// What levels, layers, objects and sources all have.
class Part : public detail::InMap<hw_part> {
public:
    using InMap::InMap;
    std::string name() const { return raw_.name; }
    std::string class_name() const { return raw_.class_name; }
    std::optional<Value> property(const std::string& name) const {
        return found<Value>(detail::get<hw_value>(hw_part_property, &raw_, name.c_str()));
    }
    std::vector<Value> properties() const { return all<Value>(detail::list<hw_value>(hw_part_properties, &raw_)); }

protected:
    hw_part parent(hw_part_kind kind) const { return detail::get<hw_part>(hw_part_parent, &raw_, kind); }
};

class Level : public Part {
public:
    using Part::Part;
    Vec2 center() const { return raw_.at; }
    Vec2 size() const { return raw_.size; }
};

class Layer : public Part {
public:
    using Part::Part;
    std::optional<Layer> group() const { return found<Layer>(parent(HW_LAYER)); }
    Level level() const { return {parent(HW_LEVEL), map_}; }
    Vec2 center_of(MapCell cell) const { return detail::get<Vec2>(hw_layer_center_of, &raw_, cell); }
};

/// What objects and sources both have.
class InLayer : public Part {
public:
    using Part::Part;
    Layer layer() const { return {parent(HW_LAYER), map_}; }
    std::vector<std::string> tags() const { return detail::strings(detail::list<const char*>(hw_part_tags, &raw_)); }
    std::optional<std::uint32_t> tile() const { return detail::when(raw_.has_tile, raw_.tile); }
};

/// A Tiled object or an LDtk entity. One with no actor is a marker.
class Object : public InLayer {
public:
    using InLayer::InLayer;
    std::string id() const { return raw_.id; }
    Vec2 at() const { return raw_.at; }
    Vec2 size() const { return raw_.size; }
    Angle angle() const { return Angle(raw_.angle); }
    List<Vec2> points() const { return detail::list<Vec2>(hw_part_points, &raw_); }
    std::optional<ActorId> actor() const { return detail::when<ActorId>(raw_.actor.bits != 0, raw_.actor); }
};

/// What an actor, a collider or a cell was made from.
class Source : public InLayer {
public:
    using InLayer::InLayer;
    std::optional<Object> object() const { return found<Object>(parent(HW_OBJECT)); }
    std::optional<MapCell> cell() const { return detail::when(raw_.has_cell, raw_.cell); }
};

} // namespace hitwell::levels
