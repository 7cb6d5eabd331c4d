// Shapes and grids of tiles. They never change, so copies share their points and cells.

#pragma once

#include "math.hpp"

#include <string>

namespace hitwell {

class Tiles;
struct ShapeView;

/// The distance or depth between two shapes.
class Contact {
public:
    explicit Contact(const hw_contact& raw) : raw_(raw) {}
    float distance() const { return raw_.distance; }
    Vec2 normal() const { return raw_.normal; }
    Vec2 on_a() const { return raw_.on_a; }
    Vec2 on_b() const { return raw_.on_b; }

private:
    hw_contact raw_;
};

/// Bad numbers are refused by the call that is given the shape, or by check().
class Shape {
public:
    /// Takes over the freeing of a shape.
    explicit Shape(hw_shape raw) : raw_(raw), owner_(raw.id == 0 ? nullptr : detail::share(raw, hw_shape_free)) {}

    static Shape circle(float radius) { return Shape(hw_shape_circle(radius)); }
    static Shape rect(Vec2 size) { return Shape(hw_shape_rect(size)); }
    static Shape capsule(Vec2 size) { return Shape(hw_shape_capsule(size)); }
    static Shape segment(Vec2 from, Vec2 to) { return made(hw_shape_segment, from, to); }
    static Shape polygon(Span<Vec2> points) { return made(hw_shape_polygon, points.data(), points.size()); }
    static Shape polyline(Span<Vec2> points) { return made(hw_shape_polyline, points.data(), points.size()); }
    static Shape rounded_rect(Vec2 size, float radius) { return made(hw_shape_rounded_rect, size, radius); }
    static Shape sector(float radius, Angle spread) { return made(hw_shape_sector, radius, spread.raw()); }
    static Shape tiles(const Tiles& tiles);

    void check() const { detail::check(hw_shape_check(raw_)); }
    ShapeView view() const;
    bool overlaps(Pose pose, const Shape& other, Pose other_pose) const {
        return detail::get<bool>(hw_shape_overlaps, raw_, pose.raw(), other.raw_, other_pose.raw());
    }
    Contact contact(Pose pose, const Shape& other, Pose other_pose) const {
        return Contact(detail::get<hw_contact>(hw_shape_contact, raw_, pose.raw(), other.raw_, other_pose.raw()));
    }
    hw_shape raw() const { return raw_; }

private:
    friend class Tiles;

    template <class Function, class... Arguments>
    static Shape made(Function function, Arguments... arguments) {
        return Shape(detail::get<hw_shape>(function, arguments...));
    }

    hw_shape raw_;
    std::shared_ptr<const void> owner_;
};

/// A shape about the middle of a cell.
class [[nodiscard]] Tile : public detail::Builder<Tile, hw_tile> {
public:
    Tile(Shape shape) : Builder(hw_tile_new(0, shape.raw())), shape_(std::move(shape)) {}
    Tile offset(Vec2 offset) const { return changed(&hw_tile::offset, offset); }
    Tile one_way(bool one_way) const { return changed(&hw_tile::one_way, one_way); }

    const Shape& shape() const { return shape_; }
    Vec2 shape_offset() const { return raw_.offset; }
    bool is_one_way() const { return raw_.one_way; }

private:
    Shape shape_;
};

struct FilledCell {
    Cell cell;
    char32_t symbol;
};

namespace detail {
template <>
struct ListOf<FilledCell> : ListKind<hw_filled_cell_list, hw_filled_cell_list_free> {};
} // namespace detail

/// A grid with its top-left corner at the origin. '#' is a full cell, '.' and ' ' are empty, and the rest need a
/// legend.
class [[nodiscard]] Tiles {
public:
    static Tiles empty(Vec2 cell_size, Cell size) { return from_cells(cell_size, size, {}); }
    static Tiles from_cells(Vec2 cell_size, Cell size, Span<FilledCell> cells) {
        const auto* first = detail::cast<const hw_filled_cell>(cells.data());
        return Tiles(Shape::made(hw_tiles_from_cells, cell_size, size, first, cells.size()));
    }
    static Tiles from_rows(Vec2 cell_size, const std::vector<std::string>& rows) {
        std::vector<const char*> texts;
        texts.reserve(rows.size());
        for (const std::string& row : rows) texts.push_back(row.c_str());
        return Tiles(Shape::made(hw_tiles_from_rows, cell_size, texts.data(), texts.size()));
    }
    /// Asks `symbol(Cell)` for the character of each cell, row by row.
    template <class Symbol>
    static Tiles from_fn(Vec2 cell_size, Cell size, Symbol symbol) {
        Tiles blank = empty(cell_size, size);
        // A size past the limit makes a grid with no cells, which is refused when it is used.
        if (Cell(blank.columns(), blank.rows()) != size) return blank;
        std::vector<std::uint32_t> all;
        for (std::uint32_t row = 0; row < size.row; row++)
            for (std::uint32_t column = 0; column < size.column; column++)
                all.push_back(static_cast<std::uint32_t>(symbol(Cell(column, row))));
        return Tiles(Shape::made(hw_tiles_from_array, cell_size, size, all.data(), all.size()));
    }

    Tiles legend(char32_t symbol, const Tile& tile) const {
        Tiles next(Shape::made(hw_shape_clone, raw()));
        hw_tile entry = tile.raw();
        entry.symbol = symbol;
        detail::check(hw_tiles_legend(next.raw(), &entry, 1));
        return next;
    }

    Vec2 cell_size() const { return info().cell_size; }
    std::uint32_t columns() const { return info().columns; }
    std::uint32_t rows() const { return info().rows; }
    std::optional<char32_t> get(Cell cell) const {
        const auto symbol = detail::get<std::uint32_t>(hw_tiles_get, raw(), cell);
        return detail::when<char32_t>(symbol != HW_OUTSIDE, symbol);
    }
    List<FilledCell> filled() const { return detail::list<FilledCell>(hw_tiles_filled, raw()); }
    std::vector<std::pair<char32_t, Tile>> legend_entries() const {
        std::vector<std::pair<char32_t, Tile>> entries;
        for (std::size_t index = 0, count = info().legend_count; index < count; index++) {
            const auto entry = detail::get<hw_tile>(hw_tiles_legend_entry, raw(), index);
            entries.emplace_back(entry.symbol, Tile(Shape(entry.shape)).offset(entry.offset).one_way(entry.one_way));
        }
        return entries;
    }
    hw_shape raw() const { return shape_.raw(); }

private:
    friend class Shape;
    explicit Tiles(Shape shape) : shape_(std::move(shape)) {}
    hw_tiles_info info() const { return detail::get<hw_tiles_info>(hw_get_tiles, raw()); }

    Shape shape_;
};

/// What a shape was made from. What its kind does not have is zero or empty.
struct ShapeView {
    /// HW_CIRCLE, HW_RECT and so on.
    hw_shape_kind kind;
    float radius;
    Vec2 size;
    List<Vec2> points;
    std::optional<Tiles> tiles;
};

inline Shape Shape::tiles(const Tiles& tiles) { return tiles.shape_; }

inline ShapeView Shape::view() const {
    return {raw_.kind, raw_.radius, raw_.size, detail::list<Vec2>(hw_shape_points, raw_),
            detail::when(raw_.kind == HW_TILES, Tiles(*this))};
}

} // namespace hitwell
