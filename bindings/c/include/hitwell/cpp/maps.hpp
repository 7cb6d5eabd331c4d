// Loading Tiled and LDtk maps.

#pragma once

#include "map_parts.hpp"
#include "world.hpp"

#include <string_view>

namespace hitwell::detail {
template <>
struct ListOf<hw_pick> : ListKind<hw_pick_list, hw_pick_list_free> {};
} // namespace hitwell::detail

namespace hitwell::levels {

/// Picks tiles, IntGrid cells and objects, as "layer:Walls" does.
class [[nodiscard]] Selector : public detail::Builder<Selector, hw_selector> {
public:
    Selector(std::string text) : Builder(hw_selector_new(HW_SOLID, nullptr)), text_(std::move(text)) {}
    Selector(const char* text) : Selector(std::string(text)) {}
    Selector layers(std::uint64_t layers) const {
        return changed(&hw_selector::layers, layers).changed(&hw_selector::has_layers, true);
    }
    Selector mask(std::uint64_t mask) const {
        return changed(&hw_selector::mask, mask).changed(&hw_selector::has_mask, true);
    }

private:
    friend class Options;
    std::string text_;
};

/// How to load a map. It needs a selector, or a guess.
class [[nodiscard]] Options : public detail::Builder<Options, hw_map_options> {
public:
    Options() : Builder(hw_map_options_new()) {}
    Options solid(const Selector& selector) const { return picking(HW_SOLID, selector); }
    Options one_way(const Selector& selector) const { return picking(HW_ONE_WAY, selector); }
    Options sensor(const Selector& selector) const { return picking(HW_SENSOR, selector); }
    Options guess(bool guess) const { return changed(&hw_map_options::guess, guess); }
    Options at(Vec2 at) const { return changed(&hw_map_options::at, at); }
    Options scale(float scale) const { return changed(&hw_map_options::scale, scale); }
    Options level(const std::string& name) const { return naming(&Options::level_, name); }
    Options project(const std::string& path) const { return naming(&Options::project_, path); }

private:
    friend class Map;
    /// It is not whole without the text that `lend` adds.
    using Builder::raw;

    Options picking(hw_role role, const Selector& selector) const {
        Options next = *this;
        next.selectors_.push_back(selector.changed(&hw_selector::role, role));
        return next;
    }

    Options naming(std::optional<std::string> Options::*field, const std::string& text) const {
        Options next = *this;
        next.*field = text;
        return next;
    }

    template <class Load>
    hw_map lend(Load load) const {
        std::vector<hw_selector> selectors;
        for (const Selector& selector : selectors_)
            selectors.emplace_back(selector.raw()).text = selector.text_.c_str();
        hw_map_options whole = raw_;
        whole.selectors = selectors.data();
        whole.selector_count = selectors.size();
        whole.level = level_ ? level_->c_str() : nullptr;
        whole.project = project_ ? project_->c_str() : nullptr;
        return load(&whole);
    }

    std::vector<Selector> selectors_;
    std::optional<std::string> level_, project_;
};

/// A file in memory.
struct File {
    std::string path;
    std::string bytes;
};

/// A selector, and what it decided.
class Pick : public detail::InMap<hw_pick> {
public:
    using InMap::InMap;
    std::string selector() const { return raw_.selector; }
    std::optional<std::string> reason() const { return detail::when<std::string>(*raw_.reason != 0, raw_.reason); }
    Role role() const { return static_cast<Role>(raw_.role); }
    bool is_weak() const { return raw_.is_weak; }
    std::uint64_t cells() const { return raw_.cells; }
    std::uint64_t objects() const { return raw_.objects; }
};

/// A Tiled map or world, or an LDtk project, as one load put it into a world. Its actors stay there without it.
class Map : public detail::InMap<hw_map> {
public:
    /// Holds no map, until it is given one.
    Map() : InMap({}, nullptr) {}
    /// Takes over the freeing of a map.
    explicit Map(hw_map raw) : InMap(raw, detail::share(raw, hw_map_free)) {}

    static Map load(World& world, const std::string& path, const Options& options) {
        return Map(options.lend([&](const hw_map_options* raw) {
            return detail::get<hw_map>(hw_map_load, world.raw(), path.c_str(), raw);
        }));
    }
    static Map load_with(World& world, const std::string& path, const Options& options, Span<File> files) {
        std::vector<hw_file> given;
        for (const File& file : files) given.push_back({file.path.c_str(), file.bytes.data(), file.bytes.size()});
        return Map(options.lend([&](const hw_map_options* raw) {
            return detail::get<hw_map>(hw_map_load_with, world.raw(), path.c_str(), raw, given.data(), given.size());
        }));
    }
    void unload(World& world) const { detail::check(hw_map_unload(raw_, world.raw())); }
    void set_tile(World& world, const Layer& layer, MapCell cell, std::uint32_t tile) const {
        detail::check(hw_map_set_tile(raw_, world.raw(), &layer.raw(), cell, tile));
    }

    List<ActorId> actors() const { return detail::list<ActorId>(hw_map_actors, raw_); }
    std::vector<Level> levels() const { return parts<Level>(HW_LEVEL); }
    std::vector<Layer> layers() const { return parts<Layer>(HW_LAYER); }
    std::vector<Object> objects() const { return parts<Object>(HW_OBJECT); }
    std::vector<Object> markers() const { return parts<Object>(HW_MARKER); }
    Layer layer(const std::string& name) const { return {find(HW_LAYER, name), map_}; }
    Object object(const std::string& name) const { return {find(HW_OBJECT, name), map_}; }
    Object marker(const std::string& name) const { return {find(HW_MARKER, name), map_}; }

    std::optional<Source> source(ColliderId collider) const { return trace(hw_map_source, collider.raw()); }
    std::optional<Source> actor_source(ActorId actor) const { return trace(hw_map_actor_source, actor.raw()); }
    std::optional<Source> hit_source(const World& world, const Hit& hit) const {
        return trace(hw_map_hit_source, world.raw(), &hit.raw());
    }
    std::optional<Source> cell_source(const World& world, ColliderId grid, Cell cell) const {
        return trace(hw_map_cell_source, world.raw(), grid.raw(), cell);
    }

    std::vector<Pick> picks() const { return all<Pick>(detail::list<hw_pick>(hw_map_picks, raw_)); }
    std::vector<Pick> alternatives() const { return all<Pick>(detail::list<hw_pick>(hw_map_alternatives, raw_)); }
    std::vector<std::string> warnings() const {
        return detail::strings(detail::list<const char*>(hw_map_warnings, raw_));
    }

private:
    template <class T>
    std::vector<T> parts(hw_part_kind kind) const {
        return all<T>(detail::list<hw_part>(hw_map_parts, raw_, kind));
    }
    hw_part find(hw_part_kind kind, const std::string& name) const {
        return detail::get<hw_part>(hw_map_find, raw_, kind, name.c_str());
    }
    template <class Function, class... Arguments>
    std::optional<Source> trace(Function function, Arguments... arguments) const {
        return found<Source>(detail::get<hw_part>(function, raw_, arguments...));
    }
};

} // namespace hitwell::levels
