from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.bridge.commands import Close, Craft, Dig, Equip, Move, Place, Toss, Transfer, Use
from sapwood.bridge.senses import Stack
from sapwood.game.items import ITEMS
from sapwood.game.recipes import SMELTING, all_recipes, contents, lay_out
from tests.sim.play import do, lying, place, scene

TABLE, CHEST, FURNACE = (2, 64, 0), (0, 64, 2), (-2, 64, 0)


def workshop(inventory=None):
    world, bot = scene(inventory)
    for at, block in (TABLE, "crafting_table"), (CHEST, "chest"), (FURNACE, "furnace"):
        world.set_block(at, block)
    return world, bot


def test_every_recipe_of_the_game_can_be_crafted():
    world, bot = workshop()
    for recipe in (recipe for recipe in all_recipes() if recipe.kind == "craft"):
        grid = lay_out(recipe, {choices[0]: 9 for choices in recipe.ingredients})
        bot.inventory.clear()
        bot.inventory.update(contents(grid))
        assert do(world, bot, Craft(recipe.item, grid, table=recipe.station and TABLE)) is None, recipe.item
        assert bot.inventory[recipe.item] == recipe.count


def test_everything_that_smelts_does():
    world, bot = workshop({"coal": 64})
    do(world, bot, Use(FURNACE))
    do(world, bot, Transfer("coal", 64, "fuel"))
    for raw, result in SMELTING.items():
        bot.give(raw)
        do(world, bot, Transfer(raw, 1, "input"))
        world.step(201)
        assert do(world, bot, Transfer(result, 1, "inventory")) is None, raw
        del bot.inventory[result]


def test_a_furnace_takes_ten_seconds_an_item_and_stops_with_its_fuel():
    world, bot = workshop({"raw_iron": 9, "oak_planks": 3})
    do(world, bot, Use(FURNACE))
    assert do(world, bot, Transfer("raw_iron", 9, "fuel")) == "refused"
    do(world, bot, Transfer("raw_iron", 9, "input"))
    do(world, bot, Transfer("oak_planks", 3, "fuel"))
    world.step(199)
    assert (world.chest(FURNACE)["iron_ingot"], world.properties(FURNACE)["lit"]) == (0, "true")
    world.step(2)
    assert world.chest(FURNACE)["iron_ingot"] == 1
    world.run(seconds=100)
    assert bot.sense().window.slots == (Stack("raw_iron", 5), None, Stack("iron_ingot", 4))
    assert world.properties(FURNACE)["lit"] == "false"


def test_a_full_inventory_takes_nothing_and_loses_nothing():
    world, bot = workshop({"oak_log": 64 * 36})
    world.chest(CHEST, {"diamond": 3})
    world.drop("stick", at=(0, 64, 0))
    assert do(world, bot, Craft("oak_planks", (("oak_log",),))) == "no_room"
    do(world, bot, Use(CHEST))
    assert do(world, bot, Transfer("diamond", 3, "inventory")) == "no_room"
    assert (bot.inventory, world.chest(CHEST), lying(world, "stick")) == (
        {"oak_log": 2304},
        {"diamond": 3},
        1,
    )


def test_two_chests_open_as_one_and_a_broken_half_spills():
    world, bot = scene({"dirt": 64 * 30})
    place(world, bot, "chest", (3, 64, 0), looking="east")
    place(world, bot, "chest", (3, 64, 1), looking="east")
    do(world, bot, Use((3, 64, 1)))
    do(world, bot, Transfer("dirt", 64 * 30, "container"))
    assert len(bot.sense().window.slots) == 54
    do(world, bot, Dig((3, 64, 1)))
    assert (lying(world, "dirt"), world.chest((3, 64, 0))["dirt"]) == (64 * 3, 64 * 27)
    assert world.properties((3, 64, 0))["type"] == "single"


# Each item's worth in quarter planks, or in units of its own kind. Crafting keeps the worth.
WORTH = {
    "oak_log": {"wood": 16},
    "oak_planks": {"wood": 4},
    "stick": {"wood": 2},
    "crafting_table": {"wood": 16},
    "chest": {"wood": 32},
}
GRIDS = {
    "oak_planks": (("oak_log",),),
    "stick": (("oak_planks",), ("oak_planks",)),
    "crafting_table": (("oak_planks",) * 2,) * 2,
    "chest": (("oak_planks",) * 3, ("oak_planks", None, "oak_planks"), ("oak_planks",) * 3),
}
KIT = {"oak_log": 70, "oak_planks": 130, "sand": 64 * 26, "iron_helmet": 2, "shield": 1, "chest": 1}

items = st.sampled_from([*KIT, "stick", "crafting_table"])
counts = st.sampled_from([-1, 0, 1, 3, 64, 100, 5000])
cells = st.sampled_from([TABLE, CHEST, (1, 64, 2), (0, 64, 0), (1, 64, 0), (2, 65, 0), (0, 65, 2)])
slots = st.sampled_from(["hand", "hand", "offhand", "head"])
commands = st.one_of(
    st.builds(Equip, st.none() | items, slots),
    st.builds(Toss, items, counts),
    st.builds(Transfer, items, counts, st.sampled_from(["inventory", "container", "fuel"])),
    st.builds(
        lambda item, times, table: Craft(item, GRIDS[item], times, table),
        st.sampled_from(list(GRIDS)),
        counts,
        st.none() | cells,
    ),
    st.builds(Dig, cells),
    st.builds(Place, cells),
    st.builds(Use, cells),
    st.sampled_from([Use(CHEST), Close(), Move(((1, 64, 0),)), Move(((0, 64, 0),)), "die"]),
)


def worth(world):
    """All that there is: held, stored, lying, falling or built."""
    found = Counter()
    for player in world.players.values():
        found += player.inventory.copy()
    for thing in world.entities:
        if thing.name == "item":
            assert 0 < thing.stack.count <= ITEMS[thing.stack.item].stack_size
            found[thing.stack.item] += thing.stack.count
        elif thing.name == "falling_block":
            found["sand"] += 1
    for y in range(64, 68):
        for x, z in ((x, z) for x in range(3) for z in range(3)):
            found[block := world.block((x, y, z))] += 1
            if block == "chest" and world.properties((x, y, z))["type"] != "left":
                found += world.chest((x, y, z)).copy()
    total = Counter()
    for item, count in found.items():
        total += {kind: each * count for kind, each in WORTH.get(item, {item: item != "air"}).items()}
    return total


@settings(max_examples=120)
@given(
    st.lists(
        st.tuples(st.integers(0, 1), commands, st.sampled_from([0, 1, 1, 3, 90]), st.booleans()),
        min_size=10,
        max_size=40,
    )
)
def test_items_are_conserved_through_any_commands_and_cancellations(steps):
    world, bot = scene(KIT)
    players = bot, world.join("Alex", at=(-1, 64, 1), inventory=KIT)
    world.set_block(TABLE, "crafting_table")
    world.chest(CHEST, {"sand": 64 * 25, "stick": 5})
    before, started, ended = worth(world), 0, []
    for who, command, ticks, cancel in steps:
        if command == "die":
            players[who].health = 0
            continue
        handle, started = players[who].start(command), started + 1
        world.step(ticks)
        if cancel:
            players[who].cancel(handle)
        assert worth(world) == before
    for player in players:
        player.close()
        ended += [(player.name, result.handle) for result in player.sense().results]
    assert len(ended) == len(set(ended)) == started
