"""Plays a plan against the game's rules, knowing nothing of how the solver made it."""

from collections import Counter

from sapwood.game.blocks import BLOCKS
from sapwood.game.digging import can_harvest, dig_wear
from sapwood.game.items import ITEMS
from sapwood.game.recipes import SMELT_TICKS, SMELTING, batches, contents, match


def replay(steps, have=None, crafting_only=False):
    """The inventory after the plan. Fails at the first step that could not be done."""
    stock, worn = Counter(have), Counter()
    for step in steps:
        assert Counter(step.uses) <= stock, f"{step}: only {+stock} is held"
        stock.subtract(step.uses)
        if step.station and not crafting_only:
            assert stock[step.station], f"{step}: no station"
        if step.kind == "craft":
            grids = batches(step.recipe, step.uses, step.times)
            assert sum(match(grid).count * times for grid, times in grids) == step.count
            assert sum(contents(grid).total() * times for grid, times in grids) == sum(step.uses.values())
        elif step.kind == "smelt":
            assert {SMELTING[raw] for raw in step.ingredients} == {step.item}
            assert sum(step.ingredients.values()) == step.count
            heat = sum(ITEMS[fuel].fuel_ticks * count for fuel, count in step.fuel.items())
            assert crafting_only or heat >= step.count * SMELT_TICKS
        elif step.kind == "mine":
            assert all(can_harvest(BLOCKS[source], step.tool) for source in step.sources)
            worn[step.tool] += step.times * dig_wear(BLOCKS[step.sources[0]], step.tool)
        if step.tool:
            assert 0 < stock[step.tool] * ITEMS[step.tool].durability >= worn[step.tool], f"{step}: no tool"
        stock[step.item] += step.count
    return stock
