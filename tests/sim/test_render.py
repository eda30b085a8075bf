import numpy as np
import pytest
from PIL import Image

from sapwood import SapwoodError

TRAIL, WATER = (0xFF, 0x2D, 0x55), (0x3F, 0x76, 0xE4)


def test_the_map_shows_the_trail_and_the_land_with_north_up(world, tmp_path):
    world.fill((0, 63, -20), (20, 63, -10), "water")
    alex = world.join("Alex", at=(0, 64, 0))
    alex.walk_to((20, 64, 0))
    world.step(200)

    world.render(tmp_path / "map.png")

    pixels = np.asarray(Image.open(tmp_path / "map.png"))
    trail, lake = (np.argwhere((pixels == colour).all(axis=2)) for colour in (TRAIL, WATER))
    assert lake[:, 0].max() < trail[:, 0].min()
    assert np.ptp(trail[:, 1]) == pytest.approx(np.ptp(lake[:, 1]), rel=0.1)


def test_a_map_that_cannot_be_written_says_why(world, tmp_path):
    with pytest.raises(SapwoodError, match="No such file"):
        world.render(tmp_path / "absent" / "map.png")
