import platformer
import pygame


def test_the_level_can_be_won_with_every_coin():
    game = platformer.Game()
    hero, ferry = game.world.actor(game.hero), game.world.actor(game.ferry)

    def play(until, **keys):
        for _ in range(1000):
            game.update(**{"run": 0, **keys})
            if until():
                return
        raise AssertionError(f"the hero is stuck at {hero.at}")

    play(lambda: hero.at.x > 232, run=1)
    play(lambda: hero.at.x > 300, run=1, jump=True)
    play(lambda: hero.at.x > 340, run=1)
    play(lambda: game.on_floor and hero.at.y == 100, jump=True)
    play(lambda: hero.at.y == 164, drop=True)
    play(lambda: hero.at.x > 405, run=1)
    play(lambda: ferry.at.x < 441)
    play(lambda: hero.at.x > ferry.at.x, run=1)
    play(lambda: hero.at.x > 535)
    play(lambda: game.has_won, run=1)
    assert (game.coins, game.falls) == (3, 0)


def test_spikes_send_the_hero_back():
    game = platformer.Game()
    for _ in range(120):
        game.update(run=1)
    assert game.falls == 1
    assert game.world.actor(game.hero).at.x < 100


def test_the_window_shows_outlines_until_it_is_closed(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    frames = []

    def flip():
        frames.append(pygame.display.get_surface().copy())
        if len(frames) == 3:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip)
    platformer.main()
    assert len(frames) == 3
    assert pygame.mask.from_threshold(frames[-1], (96, 214, 140), (1, 1, 1)).count() > 1000
