from itertools import pairwise
from random import Random

import pytest

from sapwood.game import blocks
from sapwood.game.claims import Claims
from sapwood.game.routing import At, Away, Level, Means, Open, Reach, Search
from tests.game.plots import Plot

START = (0, 64, 0)


def route(plot, goal, start=START, scaffolds=0, pick=False):
    means = Means(Claims(plot).may_break, dig_ticks=lambda state: 10, scaffolds=scaffolds)
    search = Search(plot, start, goal, means if pick else Means(scaffolds=scaffolds), effort=3000)
    assert search.advance()
    return search.route


def dug(plot, found):
    return [pos for leg in found.legs for pos in leg.clear if blocks.FULL[plot.state(*pos)]]


def test_open_ground_is_crossed_in_a_straight_line():
    assert [leg.to for leg in route(Plot(), At((3, 64, 3))).legs] == [(1, 64, 1), (2, 64, 2), (3, 64, 3)]


def test_a_search_keeps_to_its_budget():
    search = Search(Plot(), START, At((0, 90, 0)))
    assert not search.advance(50)
    assert search.expanded == 50


def test_a_far_goal_gives_part_of_the_way():
    found = route(Plot(), At((500, 64, 0)))
    assert not found.complete
    assert found.legs[-1].to[0] >= 40


@pytest.mark.parametrize(("height", "safe"), [(3, True), (4, False)])
def test_only_a_harmless_drop_is_taken(height, safe):
    plot = Plot().put("stone", START, (0, 63 + height, 0))
    assert bool(route(plot, At((2, 64, 0)), start=(0, 64 + height, 0))) == safe


def test_a_long_drop_is_taken_into_water():
    plot = Plot().put("stone", START, (0, 73, 0)).put("water", (1, 62, 0), (1, 63, 0))
    assert route(plot, At((3, 64, 0)), start=(0, 74, 0)).legs[0].to == (1, 63, 0)


def test_a_ladder_is_climbed():
    plot = Plot().put("stone", (2, 64, 0), (2, 69, 0)).put("ladder", (1, 64, 0), (1, 69, 0), facing="west")
    assert route(plot, At((2, 70, 0))).complete


def test_a_gap_is_bridged_with_no_more_blocks_than_are_held():
    plot = Plot(1).put("air", (2, 20, -40), (4, 63, 40))
    assert route(plot, At((6, 64, 0)), scaffolds=2) is None
    assert sum(leg.place is not None for leg in route(plot, At((6, 64, 0)), scaffolds=3).legs) == 3


def test_a_pit_is_left_by_pillaring():
    plot = Plot().put("air", (0, 59, 0), (0, 63, 0))
    found = route(plot, Level(64), start=(0, 59, 0), scaffolds=8)
    assert [leg.place for leg in found.legs[:4]] == [(0, y, 0) for y in range(59, 63)]


def test_a_house_is_entered_by_its_door():
    plot = Plot().room("stone", (2, 63, -3), (8, 67, 3)).door(8, 64, 0)
    found = route(plot, At((3, 64, 0)), pick=True)
    assert (8, 64, 0) in [leg.to for leg in found.legs]
    assert not dug(plot, found)


def test_a_house_with_no_door_is_not_entered():
    plot = Plot().room("oak_planks", (2, 63, -2), (6, 67, 2))
    assert route(plot, At((4, 64, 0)), pick=True) is None


def test_a_tunnel_never_opens_onto_lava():
    plot = Plot().put("lava", (-2, 58, -2), (2, 58, 2)).put("gold_ore", (0, 52, 0))
    found = route(plot, Reach((0, 52, 0)), pick=True)
    assert found.complete
    for x, y, z in dug(plot, found):
        assert "lava" not in [
            plot.name(p) for p in [(x + 1, y, z), (x - 1, y, z), (x, y, z + 1), (x, y + 1, z)]
        ]


def test_a_long_cliff_is_walked_around_when_it_would_have_to_be_dug_by_hand():
    plot = Plot().put("stone", (2, 64, -20), (12, 80, 20))
    search = Search(plot, START, At((14, 64, 0)), Means(Claims(plot).may_break, dig_ticks=lambda state: 150))
    assert search.advance()
    assert dug(plot, search.route) == []


def test_the_surface_is_found_from_a_sealed_cave():
    plot = Plot().put("air", (0, 50, 0), (0, 51, 0))
    assert route(plot, Open(), start=(0, 50, 0), pick=True).legs[-1].to[1] >= 63


def test_fleeing_ends_far_enough_away():
    assert route(Plot(), Away([(2.5, 64, 0.5)], 10)).legs[-1].to[0] <= -5


@pytest.mark.parametrize("seed", range(20))
def test_every_leg_over_rubble_is_one_that_a_player_can_make(seed):
    plot, chance = Plot(1), Random(seed)
    for _ in range(500):
        pos = chance.randint(1, 13), chance.randint(60, 67), chance.randint(-6, 6)
        plot.put(chance.choice(["stone", "stone", "air", "air", "water", "lava", "oak_fence"]), pos)

    found = route(plot, At((15, 64, 0)), scaffolds=4, pick=True)

    for here, there in pairwise([START, *(leg.to for leg in found.legs)]):
        assert max(abs(there[0] - here[0]), abs(there[2] - here[2]), there[1] - here[1]) <= 1
        assert here[1] - there[1] <= 3 or plot.name(there) == "water"
    swept = {plot.name(pos) for leg in found.legs for pos in leg.clear}
    assert not swept & {"lava", "oak_fence"}


@pytest.mark.parametrize(("under", "trodden"), [("stone", True), ("air", False), ("water", False)])
def test_gravel_that_hangs_over_a_cave_is_not_trodden_on(under, trodden):
    plot = Plot().put("gravel", (1, 61, -1), (3, 63, 1)).put(under, (1, 50, -1), (3, 60, 1))
    assert ((2, 64, 0) in [leg.to for leg in route(plot, At((4, 64, 0)), pick=True).legs]) == trodden


def test_a_diver_in_a_well_comes_up_for_air_before_it_digs_its_way_out():
    plot = Plot().put("air", (0, 57, 0), (0, 63, 0)).put("water", (0, 45, 0), (0, 56, 0))
    found = route(plot, At((5, 64, 0)), start=(0, 50, 0), pick=True)
    assert found.complete and min(y for _, y, _ in dug(plot, found)) == 57


def test_part_of_the_way_never_ends_in_a_flooded_cave():
    plot = Plot().put("air", (0, 50, 0), (1, 61, 0)).put("water", (0, 45, 0), (1, 49, 0))
    assert route(plot.put("stone", (0, 59, 0)), At((1, 0, 0)), start=(0, 60, 0)) is None
    assert route(plot.put("air", (1, 62, 0), (1, 63, 0)), At((1, 0, 0)), start=(0, 60, 0))


def test_no_tunnel_begins_under_water():
    plot = Plot().put("water", (-3, 61, -3), (3, 63, 3)).put("gold_ore", (0, 55, 0))
    found = route(plot, Reach((0, 55, 0)), start=(0, 63, 0), pick=True)
    assert found.complete
    assert all(blocks.state("water") not in plot.with_neighbours(*pos) for pos in dug(plot, found))


@pytest.mark.parametrize(("shore", "ends_in"), [(3, "air"), (20, "water")])
def test_a_block_is_worked_on_from_dry_ground_if_there_is_any_near(shore, ends_in):
    plot = Plot().put("water", (-20, 58, -20), (shore, 63, 20)).put("oak_log", (3, 65, 0))
    found = route(plot, Reach((3, 65, 0)), start=(0, 63, 0))
    assert found.complete and plot.name(found.legs[-1].to if found.legs else (0, 63, 0)) == ends_in


@pytest.mark.parametrize(("under", "through"), [("stone", True), ("air", False)])
def test_nothing_is_dug_from_under_sand_that_would_fall_past_a_hanging_drift(under, through):
    plot = Plot().put("stone", (-1, 63, -1), (3, 68, 1)).put("air", START, (2, 65, 0))
    plot.put("sand", (1, 64, 0), (1, 67, 0))
    plot.put("sand", (2, 67, 0)).put(under, (2, 66, 0))
    search = Search(
        plot, START, At((2, 64, 0)), Means(lambda pos: pos[::2] == (1, 0), dig_ticks=lambda state: 10)
    )
    assert search.advance()
    assert bool(search.route and search.route.complete) == through
