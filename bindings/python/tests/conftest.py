from pathlib import Path

import pytest

from hitwell import Collider, World


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def world():
    return World()


@pytest.fixture
def ground(world):
    """Its top is at y = 100."""
    return world.spawn(Collider.rect((800, 20), tag=11), at=(0, 110), kind="fixed", tag=1, owner="ground")


@pytest.fixture
def hero(world, ground):
    """It stands on the ground."""
    return world.spawn(Collider.rect((12, 24), layers=2), at=(0, 88), owner="hero")
