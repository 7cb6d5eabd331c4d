// Queries, shapes, grids and outlines.

#include "check.h"

using namespace hitwell;

static void queries_of_a_world_and_of_some_of_it() {
    World world;
    const auto post = [&](int x, const Collider& collider) {
        return world.spawn(Actor::fixed({x, 0}).tag(x).with(collider));
    };
    const Collider square = Collider::rect({20, 20});
    const ActorId first = post(50, square), second = post(100, square.layers(2));
    post(20, Collider::circle(5).sensor(true));
    const Vec2 from{0, 0}, to{200, 0};
    const Shape ball = Shape::circle(4);

    CHECK(world.ray(from, to)->point() == Vec2(40, 0) && !world.ray(from, -to) && world.ray_all(from, to).size() == 2);
    CHECK(world.ray(from, to, Filter().mask(2))->tag() == 100 &&
          world.ray(from, to, Filter().sensors(true))->tag() == 20);
    CHECK(world.ray(from, to, Filter().exclude(first))->actor() == second);
    const auto hits = world.rays({{from, -to}, {from, to}});
    CHECK(!hits[0] && hits[1]->distance() == 40);
    CHECK(world.cast(ball, from, to)->distance() == 36 && world.cast_all(ball, {0, 0}, to)[1].distance() == 86);
    CHECK(world.point({40, 0}).size() == 1 && world.point({40, 0}, Filter().strict(true)).empty());
    const auto both = world.region(Shape::rect({2, 60}), {{75, 0}, Angle::degrees(90)});
    CHECK(both.size() == 2 && both[0] < both[1]);
    CHECK(world.nearest(to, INFINITY)->distance() == 90 && !world.nearest(to, 89));
    CHECK(world.nearest_few(to, 5, 500)[1].actor() == first);
    CHECK(world.visible({50, 0}, 100).empty() && world.visible(from, 100).size() > 8);
    const auto cone = world.visible_in_cone(from, 100, Angle::degrees(0), Angle::degrees(10));
    CHECK(cone.size() == 3 && cone[0] == from && about(cone[1].x, 40));
    CHECK(world.free_spot(ball, {45, 0}, 50) == Vec2(36, 0) && !world.free_spot(ball, {45, 0}, 1));
    CHECK(world.covered(ball, {50, 0}) && !world.covered(ball, {42, 0}));
    const Contact gap = world.contact(both[0], both[1]);
    CHECK(gap.distance() == 30 && gap.normal() == Vec2(-1, 0) && gap.on_a().x == 60 && gap.on_b().x == 90);

    CHECK(world.without({first}).ray(from, to)->actor() == second && !world.without({first, second}).ray(from, to));
    const Subset far_ones = world.only([](const ColliderRef& collider) { return collider.actor_tag() > 60; });
    CHECK(far_ones.rays({{from, to}})[0]->tag() == 100 && far_ones.point({50, 0}).empty());
    CHECK(far_ones.nearest(from, 500)->distance() == 90 && !far_ones.covered(ball, {50, 0}));
    THROWS(HW_BUSY, "while a query",
           world.only([&](const ColliderRef&) { return world.despawn(first); }).ray(from, to));
    CHECK(world.despawn(first));
}

static void shapes() {
    CHECK(Shape::capsule({2, 4}).view().kind == HW_CAPSULE && Shape::rect({2, 4}).view().size == Vec2(2, 4));
    CHECK(Shape::rounded_rect({8, 8}, 1).view().kind == HW_POLYGON &&
          Shape::rounded_rect({8, 8}, 0).view().kind == HW_RECT);
    const std::vector<Vec2> bow{{0, 0}, {4, 4}, {4, 0}, {0, 4}};
    CHECK(Shape::polyline(bow).view().points.size() == 4 && Shape::polyline(bow).view().kind == HW_POLYLINE);
    THROWS(HW_BAD_INPUT, "crosses itself", Shape::polygon(bow).check());
    const Shape swing = Shape::sector(40, Angle::degrees(90)), ball = Shape::circle(2);
    CHECK(swing.overlaps({0, 0}, ball, {30, 20}) && !swing.overlaps({0, 0}, ball, {10, 20}));
    CHECK(ball.contact({0, 0}, ball, {3, 0}).distance() == -1);

    const auto patches = Silhouette::trace({5, 3}, 0, {1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 1, 1, 1, 0, 0});
    CHECK(patches.size() == 2 && patches[0].outline().size() == 4 && patches[0].holes().at(0).size() == 4);
    CHECK(patches[1].holes().empty() && patches[1].to_shape({10, 10}).overlaps({0, 0}, ball, {45, 15}));
}

static void grids() {
    const Tiles plain = Tiles::from_rows({16, 8}, {"#.", ".\xc3\xa9"});
    const Tiles tiles = plain.legend(U'\xe9', Tile(Shape::circle(2)).offset({1, 0}).one_way(true));
    THROWS(HW_BAD_INPUT, "not in the legend", Shape::tiles(plain).check());
    CHECK(tiles.cell_size() == Vec2(16, 8) && tiles.get({1, 1}) == U'\xe9' && !tiles.get({-1, 0}));
    const auto [symbol, tile] = tiles.legend_entries().at(0);
    CHECK(symbol == U'\xe9' && tile.is_one_way() && tile.shape_offset() == Vec2(1, 0) &&
          tile.shape().view().radius == 2);
    const Tiles sparse = Tiles::from_cells({1, 1}, {9, 7}, {{{5, 6}, '#'}});
    CHECK(sparse.columns() == 9 && sparse.rows() == 7 && sparse.filled()[0].cell == Cell(5, 6));
    CHECK(Tiles::empty({1, 1}, {3, 3}).filled().empty());

    const auto last_row = [](Cell cell) { return cell.row == 1 ? '#' : '.'; };
    THROWS(HW_BAD_INPUT, "too many", Shape::tiles(Tiles::from_fn({1, 1}, {1 << 20, 1 << 20}, last_row)).check());
    World world;
    const ColliderId grid =
        world.attach(world.spawn(Actor::fixed({0, 0})), Collider::tiles(Tiles::from_fn({10, 10}, {3, 2}, last_row)));
    const Hit hit = world.ray({25, 0}, {25, 50}).value();
    CHECK(hit.cell() == Cell(2, 1) && hit.tile() == U'#' &&
          world.cells(grid, Shape::circle(1), {15, 15})[0] == Cell(1, 1));
    world.set_tile(grid, {2, 0}, '#');
    CHECK(world.fill(grid, Shape::rect({100, 2}), {0, 15}, '.') == 3);
    CHECK(world.collider(grid).shape().view().tiles->filled()[0].cell == Cell(2, 0));
    THROWS(HW_BAD_INPUT, "outside the grid", world.set_tile(grid, {3, 0}, '#'));
}

static void outlines() {
    World world;
    const ActorId wall = world.spawn(Actor::fixed({0, 0}).with(Collider::rect({100, 40})));
    world.spawn(Actor::fixed({0, 90}).with(Collider::segment({0, 0}, {10, 0}).layers(2).one_way(true)));
    const Camera camera = Camera({0, 0}, {800, 600}).zoom(2);
    Outlines drawn = world.outlines(camera);
    CHECK(drawn.size() == 2 && drawn[0].is_closed() && drawn[0].segments().size() == 4);
    CHECK(drawn[0].points()[0] == Vec2(300, 260) && drawn[0].collider() == world.actor(wall).colliders()[0]);
    CHECK(drawn[1].points().back() == Vec2(420, 480) && drawn[1].role() == Role::OneWay);
    CHECK(drawn[1].color().b == role_color(Role::OneWay).b && role_name(Role::OneWay) == std::string("one-way"));
    world.outlines_into(camera, Drawing().layers(2), drawn);
    CHECK(drawn.size() == 1 && drawn[0].segments().size() == 1 && Drawing::background().a == 255);

    world.spawn(Actor::mobile({50, 0}).with(Collider::circle(5)));
    world.tick();
    CHECK(world.outlines_with(camera, Drawing().contacts(true)).back().role() == Role::Contact);
    CHECK(camera.to_pixel(world, {1, 1}) == Vec2(402, 302) && camera.to_world(world, {402, 302}) == Vec2(1, 1));
    const Camera fitted = Camera::fit(world, {800, 600});
    CHECK(fitted.size() == Vec2(800, 600) && about(fitted.center().y, 35) && fitted.zoom_factor() > 2);
}

int main() {
    queries_of_a_world_and_of_some_of_it();
    shapes();
    grids();
    outlines();
}
