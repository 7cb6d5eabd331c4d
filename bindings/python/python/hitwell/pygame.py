"""Draws a world's colliders with pygame or pygame-ce, which the rest of the package does not need."""

import pygame

from ._hitwell import ALL_LAYERS, Camera, World

__all__ = ["draw_outlines"]


def draw_outlines(
    surface: pygame.Surface,
    world: World,
    camera: Camera | None = None,
    *,
    layers: int = ALL_LAYERS,
    contacts: bool = False,
    width: int = 1,
) -> None:
    """Draws each collider's outline in the colour of its role. With no camera, a world's point is that pixel."""
    if camera is None:
        columns, rows = surface.get_size()
        # With y up, the origin is the bottom-left corner.
        camera = Camera((columns / 2, rows / 2), (columns, rows))
    for outline in world.outlines(camera, layers=layers, contacts=contacts):
        pygame.draw.lines(surface, outline.color, outline.is_closed, outline.points, width)
