"""A platformer on a Tiled map. Left and right run, space jumps, and down drops through a plank."""

import math
from pathlib import Path

import pygame

from hitwell import BACKGROUND, Camera, Collider, Map, Side, Vec2, World
from hitwell.pygame import draw_outlines

FRAME = 1 / 60
RUN, JUMP, GRAVITY = 120, 300, 1000  # in pixels and seconds


class Game:
    def __init__(self) -> None:
        self.world = World()
        self.map = Map.load(
            self.world,
            Path(__file__).with_name("hill.tmx"),
            solid=["layer:Ground", "name:Ferry"],
            one_way="class:Plank",
            sensor=["class:Spike", "class:Coin", "class:Exit"],
        )
        self.start = self.map.marker("Start").at
        self.hero = self.world.spawn(Collider.capsule((12, 24)), at=self.start)
        self.velocity = Vec2(0, 0)
        self.on_floor = False

        self.dock = self.map.object("Ferry")
        assert self.dock.actor is not None
        self.ferry = self.dock.actor
        self.world.set_kind(self.ferry, "platform")

        self.time = 0.0
        self.coins = self.falls = 0
        self.has_won = False

    def update(self, run: int, jump: bool = False, drop: bool = False) -> None:
        self.time += FRAME
        across = self.dock.properties["travel"] * (1 - math.cos(self.time)) / 2
        self.world.move_platform(self.ferry, self.dock.at + Vec2(across, 0) - self.world.actor(self.ferry).at)

        fall = -JUMP if jump and self.on_floor else self.velocity.y + GRAVITY * FRAME
        velocity = Vec2(run * RUN, fall)
        moved = self.world.move_by(self.hero, velocity * FRAME, mode="walk", step=4, drop=drop)
        self.velocity, self.on_floor = moved.deflect(velocity), moved.on_floor

        for event in self.world.tick():
            if event.is_begin and (sides := event.of(self.hero)):
                self.meet(sides[1])

    def meet(self, other: Side) -> None:
        source = self.map.source(other.collider)
        match source.class_ if source else None:
            case "Coin":
                self.world.despawn(other.actor)
                self.coins += 1
            case "Spike":
                self.world.place(self.hero, self.start)
                self.falls += 1
            case "Exit":
                self.has_won = True

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill(BACKGROUND)
        center = (self.world.actor(self.hero).at.x, self.map.levels[0].center.y)
        draw_outlines(screen, self.world, Camera(center, screen.get_size(), zoom=2), width=2)


def main() -> None:
    pygame.display.init()
    screen, clock, game = pygame.display.set_mode((800, 500)), pygame.time.Clock(), Game()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        game.update(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_SPACE], keys[pygame.K_DOWN])
        game.draw(screen)
        pygame.display.set_caption(f"Coins: {game.coins}" + (". You made it!" if game.has_won else ""))
        pygame.display.flip()
        clock.tick(1 / FRAME)
    pygame.quit()


if __name__ == "__main__":
    main()
