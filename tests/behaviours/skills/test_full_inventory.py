"""Making room where what is thrown away comes straight back."""

from sapwood.sim import World
from tests.behaviours.skills.errands import TREASURES, Errands


def test_in_a_closed_hole_it_gets_clear_of_its_own_junk():
    world = World.flat(difficulty="peaceful")
    world.fill((0, 40, 0), (0, 41, 0), "air")
    junk = dict.fromkeys(["tuff", "granite", "diorite", "andesite"], 64)
    errands = Errands(
        world, {**dict.fromkeys(TREASURES[:30], 1), **junk, "iron_pickaxe": 1, "oak_planks": 9}, at=(0, 40, 0)
    )
    for rubble in "netherrack", "dirt", "cobbled_deepslate":
        world.drop(rubble, 128, at=(0.5, 40, 0.5))
    errands.does("craft 4 sticks", seconds=60)
    assert errands.bot.inventory["stick"] == 4
    assert all(errands.bot.inventory[treasure] for treasure in TREASURES[:30])
