// Shapes from the solid pixels of a picture.

#pragma once

#include "shapes.hpp"

namespace hitwell {

/// One patch of solid pixels.
class Silhouette {
public:
    /// `pixels` has a byte for each, row by row, that is 0 unless it is solid.
    static std::vector<Silhouette> trace(Cell size, float within, Span<std::uint8_t> pixels) {
        const auto tracing = detail::get<hw_tracing>(hw_trace, size, within, pixels.data(), pixels.size());
        std::vector<Silhouette> all(tracing.count, Silhouette(tracing));
        for (std::size_t index = 0; index < all.size(); index++) all[index].index_ = index;
        return all;
    }

    List<Vec2> outline() const { return detail::list<Vec2>(hw_silhouette_outline, tracing_, index_); }
    std::vector<List<Vec2>> holes() const {
        std::vector<List<Vec2>> all(detail::get<std::size_t>(hw_silhouette_hole_count, tracing_, index_));
        for (std::size_t hole = 0; hole < all.size(); hole++)
            all[hole] = detail::list<Vec2>(hw_silhouette_hole, tracing_, index_, hole);
        return all;
    }
    Shape to_shape(Vec2 pixel) const {
        return Shape(detail::get<hw_shape>(hw_silhouette_to_shape, tracing_, index_, pixel));
    }

private:
    explicit Silhouette(hw_tracing tracing) : tracing_(tracing), owner_(detail::share(tracing, hw_tracing_free)) {}

    hw_tracing tracing_;
    std::shared_ptr<const void> owner_;
    std::size_t index_ = 0;
};

} // namespace hitwell
