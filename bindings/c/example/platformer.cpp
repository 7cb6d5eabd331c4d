// A game made of objects. Each owns an actor with box and circle components, and hears of its own overlaps.
//
// The arrows run and jump. `platformer FRAMES` runs right by itself for so many frames, and says where that ends.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <hitwell/hitwell.hpp>

#include <algorithm>
#include <iostream>
#include <string>

using namespace hitwell;

class Thing {
public:
    Thing(World& world, std::string name, const Actor& actor)
        : world_(world), name_(std::move(name)), actor_(world.spawn(actor.owner<Thing>(this))) {}
    Thing(const Thing&) = delete;
    Thing& operator=(const Thing&) = delete;
    virtual ~Thing() { world_.despawn(actor_); }

    virtual void on_begin_overlap(Thing& other) { std::cout << name_ << " meets " << other.name_ << '\n'; }
    virtual void on_end_overlap(Thing& other) { std::cout << name_ << " leaves " << other.name_ << '\n'; }

protected:
    World& world_;
    std::string name_;
    ActorId actor_;
};

class Coin : public Thing {
public:
    Coin(World& world, Vec2 at) : Thing(world, "coin", Actor::fixed(at).with(Collider::circle(10).sensor(true))) {}

    // Only its actor goes. The object stays, since the end of the overlap will name it at the next tick.
    void on_begin_overlap(Thing& other) override {
        Thing::on_begin_overlap(other);
        world_.despawn(actor_);
    }
};

class Hero : public Thing {
public:
    Hero(World& world, Vec2 at)
        : Thing(world, "hero",
                Actor::mobile(at).with(Collider::rect({24, 32})).with(Collider::circle(10).offset({0, -24}))) {}

    void update(int run, bool jump) {
        const float fall = jump && last_.on_floor() ? -11.0F : last_.velocity().y + 0.5F;
        last_ = world_.move_by(actor_, {4 * run, fall}, Move::walk().step(8));
    }

    const Moved& last_move() const { return last_; }

private:
    Moved last_;
};

void draw(SDL_Renderer* renderer, const World& world) {
    const auto use = [&](hw_color color) { SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a); };
    use(Drawing::background());
    SDL_RenderClear(renderer);
    for (const Outline& outline : world.outlines_with(Camera({400, 225}, {800, 450}), Drawing().contacts(true))) {
        use(outline.color());
        for (const auto& [from, to] : outline.segments()) SDL_RenderDrawLineF(renderer, from.x, from.y, to.x, to.y);
    }
    SDL_RenderPresent(renderer);
}

bool is_closed() {
    bool closed = false;
    for (SDL_Event event; SDL_PollEvent(&event);) closed |= event.type == SDL_QUIT;
    return closed;
}

int main(int argc, char** argv) {
    const int frames = argc > 1 ? std::atoi(argv[1]) : 0;
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(800, 450, 0, &window, &renderer) != 0) {
        std::cerr << "cannot open a window: " << SDL_GetError() << '\n';
        return 1;
    }
    SDL_SetWindowTitle(window, "hitwell");

    World world;
    Thing ground(world, "ground",
                 Actor::fixed({400, 420})
                     .with(Collider::rect({800, 40}))
                     .with(Collider::rect({20, 800}).offset({-400, 0}))
                     .with(Collider::rect({20, 800}).offset({400, 0}))
                     .with(Collider::polygon({{0, -20}, {120, -70}, {180, -70}, {300, -20}})));
    Thing shelf(world, "shelf", Actor::fixed({220, 310}).with(Collider::rect({120, 8}).one_way(true)));
    Coin coins[] = {{world, {220, 380}}, {world, {220, 280}}, {world, {550, 240}}};
    Hero hero(world, {60, 300});

    for (int frame = 0; !is_closed() && (frames == 0 || frame < frames); frame++) {
        const Uint32 start = SDL_GetTicks();
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        hero.update(frames > 0 ? 1 : keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT], keys[SDL_SCANCODE_UP]);
        world.tick_with(
            [](const Side& mine, const Side& other) { mine.owner<Thing>()->on_begin_overlap(*other.owner<Thing>()); },
            [](const Side& mine, const Side& other) { mine.owner<Thing>()->on_end_overlap(*other.owner<Thing>()); });
        draw(renderer, world);
        SDL_Delay(16 - std::min<Uint32>(16, SDL_GetTicks() - start));
    }

    const Moved& last = hero.last_move();
    std::cout << "the hero " << (last.on_floor() ? "stands" : "falls") << " at " << last.at().x << ' ' << last.at().y
              << '\n';
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
