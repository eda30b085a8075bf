import pytest

from sapwood import Agent
from sapwood.bridge.commands import Place
from sapwood.game.claims import Claims
from tests.behaviours.skills.errands import Errands, blocks_in

HOUSE = (5, 63, -5), (15, 68, 5)


@pytest.mark.parametrize("door", [True, False])
@pytest.mark.parametrize(
    ("material", "order"), [("stone", "get 6 cobblestone"), ("dirt", "get 6 dirt"), ("stone", "come")]
)
def test_a_house_of_natural_blocks_is_neither_quarried_nor_broken_into(world, material, order, door):
    world.fill(*HOUSE, material)
    world.fill((6, 64, -4), (14, 67, 4), "air")
    world.fill((15, 64, 0), (15, 65, 0), "air")
    if door:
        world.set_block((15, 64, 0), "oak_door", facing="west")
    errands = Errands(world, {"iron_pickaxe": 1}, at=(3, 64, 0), alex=(7, 64, 0))
    before = blocks_in(world, HOUSE[0], (14, 68, 5))
    errands.does(order, seconds=90)
    assert blocks_in(world, HOUSE[0], (14, 68, 5)) == before


def test_a_block_that_it_saw_laid_is_left_after_a_restart_too(world, tmp_path):
    errands = Errands(world, memory=tmp_path / "memory.db")
    sam = world.join("Sam", at=(4, 64, 0), inventory={"sand": 1})
    world.set_block((-12, 64, 0), "sand")
    errands.run(1)
    sam.equip("sand")
    sam.start(Place((2, 64, 0)))
    errands.run(2)
    errands.agent.close()
    with Agent(errands.link, owners=["Alex"], **errands.options) as errands.agent:
        errands.does("get 1 sand", seconds=30)
    assert (world.block((2, 64, 0)), world.block((-12, 64, 0))) == ("sand", "air")


def test_walled_in_by_a_player_it_breaks_nothing_and_says_so(world):
    errands = Errands(world, {"iron_pickaxe": 1}, alex=(8, 64, 0))
    world.fill((-1, 63, -1), (1, 66, 1), "oak_planks")
    world.fill((0, 64, 0), (0, 65, 0), "air")
    before = blocks_in(world, (-1, 63, -1), (1, 66, 1))
    assert errands.cannot("come", seconds=60)
    assert blocks_in(world, (-1, 63, -1), (1, 66, 1)) == before


@pytest.mark.parametrize("barrier", ["protected", "paved"])
def test_a_search_through_land_that_it_may_not_dig_is_spread_over_ticks(world, monkeypatch, barrier):
    errands = Errands(world)
    if barrier == "protected":
        errands.does("protect -100 -64 -100 to 100 319 100")
    else:
        world.fill((-40, 63, -40), (40, 63, 40), "bricks")
        world.fill((-40, 61, -40), (40, 61, 40), "bricks")
    asked, may_break = [], Claims.may_break

    def counting(claims, pos):
        asked.append(world.tick)
        return may_break(claims, pos)

    monkeypatch.setattr(Claims, "may_break", counting)
    task = errands.order("get 2 dirt")
    errands.run(8)
    assert max(map(asked.count, set(asked)), default=0) < 2000
    if barrier == "protected":
        assert errands.finish(task).state == "done"
