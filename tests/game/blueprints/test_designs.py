from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game import blocks
from sapwood.game.blueprints import BadBlueprint, Design
from sapwood.game.blueprints.siting import sites
from sapwood.game.geometry import SIDES
from sapwood.game.gradual import at_once
from sapwood.game.placement.support import is_supported
from sapwood.sim import World
from sapwood.testing.inspection import room_around

buildings = st.builds(
    Design,
    kind=st.sampled_from(["house", "shelter"]),
    width=st.integers(4, 16),
    length=st.integers(4, 16),
    height=st.integers(2, 8),
    material=st.sampled_from([None, "cobblestone", "dirt", "spruce planks"]),
    roof=st.sampled_from([None, "gable", "flat"]),
    door=st.sampled_from(SIDES),
    windows=st.booleans(),
)


@settings(max_examples=20)
@given(buildings)
def test_any_house_is_closed_lit_and_has_everything_supported(design):
    world, blueprint = World.flat(), design.draw()
    cells = blueprint.cells((0, 63, 0))
    for pos, state in sorted(cells.items(), key=lambda cell: not blocks.FULL[cell[1]]):
        world.set_block(pos, blocks.name_of(state), **blocks.properties(state))

    width, _, length = blueprint.size
    room = room_around(world, (width // 2, 65, length // 2))

    assert room is not None
    assert all(world.light(pos) > 0 for pos in room if pos[1] == 64)
    assert all(is_supported(world.terrain, pos, state) for pos, state in cells.items())


def test_the_door_is_on_the_side_asked_for():
    cells = Design(door="east").draw().cells()
    doors = [x for (x, _, _), state in cells.items() if blocks.name_of(state) == "oak_door"]
    walls = [x for (x, _, _), state in cells.items() if blocks.name_of(state) == "oak_log"]
    assert doors == [max(walls)] * 2


@pytest.mark.parametrize(
    ("design", "hint"),
    [
        (Design(width=2), "4 to 16"),
        (Design(material="sand"), "would not stand"),
        (Design(width=4, length=4, furniture=("bed", "chest")), "no room"),
    ],
)
def test_a_design_that_cannot_be_built_says_why(design, hint):
    with pytest.raises(BadBlueprint, match=hint):
        design.draw()


@pytest.mark.parametrize("lake", ["water", "ice"])
def test_sites_keep_clear_of_water_buildings_and_people(lake):
    world, blueprint = World.flat(), Design().draw()
    world.fill((-20, 63, -20), (20, 63, -1), lake)
    world.fill((-20, 64, 4), (-1, 64, 4), "cobblestone")

    for x, y, z in islice(at_once(sites(world.terrain, blueprint, (0, 64, 0), 16, [(8, 64, 2)])), 20):
        assert y == 63
        assert z > 0
        assert x > 1 or z > 6
        assert not (x <= 8 < x + 7 and z <= 2)
