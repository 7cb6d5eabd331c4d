// The loops of the main benchmark's hitwell contenders, as a C++ game would write them. cpp.rs calls each once a tick.

#include <hitwell/hitwell.hpp>

#include <algorithm>

using namespace hitwell;

struct Game {
    World world = World::y_up();
    std::vector<ActorId> bodies, movers;
    std::vector<Vec2> ends;
    std::vector<Motion> moves;
    std::vector<Moved> moved;
    std::vector<std::uint64_t> keys[2];
};

struct Ray {
    Vec2 origin, dir;
    float len;
};

struct Walker {
    Vec2 pos, vel;
    bool grounded;
};

struct Chaser {
    Vec2 pos, vel;
    float radius;
};

constexpr std::uint64_t GROUND = 1, BODIES = 2, HAZARDS = 4;

extern "C" {

Game* game_new() { return new Game; }

void game_free(Game* game) { delete game; }

void game_body(Game& game, std::size_t index, const Vec2& at, float half, bool is_circle, bool moves, std::uint64_t tag,
               std::uint64_t layers, std::uint64_t mask) {
    if (index == game.bodies.size()) game.bodies.emplace_back();
    if (game.bodies[index]) game.world.despawn(game.bodies[index]);
    const Collider shape = is_circle ? Collider::circle(half) : Collider::rect({2 * half, 2 * half});
    const ActorKind kind = moves ? ActorKind::Mobile : ActorKind::Fixed;
    game.bodies[index] = game.world.spawn(Actor(kind, at).tag(tag).with(shape.layers(layers).mask(mask)));
}

void game_polygon(Game& game, const Vec2* points, std::size_t count) {
    game.world.spawn(Actor::fixed({0, 0}).with(Collider::polygon({points, count})));
}

void game_slopes(Game& game, const char* cells, std::size_t columns, std::size_t rows) {
    const auto symbol = [&](Cell cell) { return cells[cell.row * columns + cell.column]; };
    const Tiles tiles = Tiles::from_fn({16, 16}, {columns, rows}, symbol)
                            .legend('/', Shape::polygon({{-8, -8}, {8, -8}, {8, 8}}))
                            .legend('L', Shape::polygon({{-8, -8}, {8, -8}, {-8, 8}}));
    game.world.spawn(Actor::fixed({0, rows * 16}).with(Collider::tiles(tiles)));
}

void game_tick(Game& game, const Vec2* places, std::size_t count) {
    for (std::size_t i = 0; i < count; i++) game.world.place(game.bodies[i], places[i]);
    for (auto& keys : game.keys) keys.clear();
    for (const Event& event : game.world.tick()) {
        const std::uint64_t a = event.a().tag(), b = event.b().tag();
        game.keys[event.is_begin()].push_back(std::min(a, b) << 32 | std::max(a, b));
    }
}

const std::uint64_t* game_keys(const Game& game, bool begins, std::size_t& count) {
    count = game.keys[begins].size();
    return game.keys[begins].data();
}

std::size_t game_rays(const Game& game, const Ray* rays, std::size_t count, float* distances) {
    std::size_t hits = 0;
    for (const Ray& ray : Span(rays, count))
        if (const auto hit = game.world.ray(ray.origin, ray.origin + ray.dir * ray.len))
            distances[hits++] = hit->distance();
    return hits;
}

std::size_t game_look(const Game& game, const Vec2* points, std::size_t count, float reach, float sight,
                      double& distance) {
    const Shape aura = Shape::circle(reach);
    std::size_t found = 0;
    for (const Vec2 point : Span(points, count)) {
        found += game.world.region(aura, point).size();
        if (const auto hit = game.world.nearest(point, sight)) distance += hit->distance();
    }
    return found;
}

void game_walk(Game& game, Walker* walkers, std::size_t count, bool with_sensors) {
    for (std::size_t i = game.movers.size(); i < count; i++) {
        const Actor actor = Actor::mobile(walkers[i].pos);
        const Collider body = Collider::capsule({12, 24});
        const Collider hurtbox = Collider::rect({10, 18}).sensor(true).layers(BODIES).mask(HAZARDS);
        game.movers.push_back(game.world.spawn(with_sensors ? actor.with(body.layers(BODIES).mask(GROUND)).with(hurtbox)
                                                            : actor.with(body.layers(1).mask(2))));
    }
    const Move how = Move::walk();
    for (std::size_t i = 0; i < count; i++) {
        const Moved moved = game.world.move_by(game.movers[i], walkers[i].vel, how);
        walkers[i].pos = moved.at();
        walkers[i].grounded = moved.on_floor();
    }
    game.world.tick();
}

void game_shoot(Game& game, const Ray* shots, std::size_t count, bool* stopped) {
    for (std::size_t i = game.movers.size(); i < count; i++) {
        const Collider body = Collider::circle(2).layers(BODIES).mask(GROUND);
        game.movers.push_back(game.world.spawn(Actor::mobile(shots[i].origin).with(body)));
        game.ends.push_back(shots[i].origin);
    }
    const Move how = Move::stop();
    for (std::size_t i = 0; i < count; i++) {
        if (game.ends[i] != shots[i].origin) game.world.place(game.movers[i], shots[i].origin);
        const Moved moved = game.world.move_by(game.movers[i], shots[i].dir * shots[i].len, how);
        game.ends[i] = moved.at();
        stopped[i] = !moved.hits().empty();
    }
    game.world.tick();
}

void game_chase(Game& game, Chaser* chasers, std::size_t count) {
    for (std::size_t i = game.moves.size(); i < count; i++) {
        const Collider body = Collider::circle(chasers[i].radius).layers(BODIES).mask(GROUND);
        game.moves.push_back(
            {game.world.spawn(Actor::mobile(chasers[i].pos).with(body)), {}, Move::slide().crowd(BODIES)});
    }
    for (std::size_t i = 0; i < count; i++) game.moves[i].by = chasers[i].vel;
    game.world.move_all_into(game.moves, game.moved);
    for (std::size_t i = 0; i < count; i++) chasers[i].pos = game.moved[i].at();
    game.world.tick();
}
}
