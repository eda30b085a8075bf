import pytest

from sapwood.bridge.commands import Dig, Equip, Use
from sapwood.game import blocks
from sapwood.game.blocks import state
from sapwood.game.items import ITEMS
from sapwood.game.placement.support import is_supported
from tests.sim.play import do, lying, place, scene, use

SPOT = (2, 64, 0)


@pytest.mark.parametrize(
    ("item", "how", "block", "expected"),
    [
        ("oak_log", {}, "oak_log", {"axis": "y"}),
        ("oak_log", {"against": "east"}, "oak_log", {"axis": "x"}),
        ("torch", {"against": "east"}, "wall_torch", {"facing": "west"}),
        ("ladder", {}, "ladder", {"facing": "west"}),
        ("furnace", {}, "furnace", {"facing": "west"}),
        ("oak_stairs", {"looking": "north"}, "oak_stairs", {"facing": "north", "half": "bottom"}),
        ("oak_stairs", {"against": "east", "top": True}, "oak_stairs", {"facing": "east", "half": "top"}),
        ("oak_slab", {"against": "east", "top": True}, "oak_slab", {"type": "top"}),
        ("oak_trapdoor", {"against": "east"}, "oak_trapdoor", {"facing": "west", "half": "bottom"}),
        ("lever", {"against": "east"}, "lever", {"face": "wall", "facing": "west"}),
        ("oak_fence", {}, "oak_fence", {"east": "true", "west": "false"}),
        ("oak_leaves", {}, "oak_leaves", {"persistent": "true"}),
        ("piston", {"looking": "down"}, "piston", {"facing": "up"}),
    ],
)
def test_a_block_is_placed_in_the_state_that_the_click_gives_it(item, how, block, expected):
    world, bot = scene()
    world.set_block((3, 64, 0), "stone")
    assert place(world, bot, item, SPOT, **how) is None
    assert world.block(SPOT) == block
    assert world.properties(SPOT).items() >= expected.items()


def test_every_block_item_can_be_placed_or_says_why_not_and_dug_up_again():
    world, bot = scene()
    placed = 0
    for item in (item for item in ITEMS.values() if item.places):
        world.fill((1, 64, -1), (3, 65, 1), "air")
        bot.inventory.clear()
        failure = place(world, bot, item.name, SPOT)
        assert failure in (None, "refused"), item.name
        placed += failure is None
        if failure is None and blocks.BLOCKS[item.places].hardness == 0:
            assert do(world, bot, Dig(SPOT)) is None, item.name
    assert placed > 930


@pytest.mark.parametrize(("item", "rest"), [("oak_door", (2, 65, 0)), ("red_bed", (3, 64, 0))])
def test_doors_and_beds_take_two_cells_and_drop_once(item, rest):
    world, bot = scene()
    world.set_block(rest, "stone")
    assert place(world, bot, item, SPOT) == "blocked"
    world.set_block(rest, "air")
    assert place(world, bot, item, SPOT) is None
    assert do(world, bot, Dig(rest)) is None
    assert (world.block(SPOT), world.block(rest), lying(world, item)) == ("air", "air", 1)


def test_what_loses_its_support_comes_loose_and_sand_breaks_on_a_torch():
    world, bot = scene()
    world.set_block((2, 65, 0), "dirt")
    world.set_block((1, 65, 0), "wall_torch", facing="west")
    world.set_block((2, 66, 0), "sand")
    world.set_block(SPOT, "torch")
    bot.position = (2, 64, 3)
    do(world, bot, Dig((2, 65, 0)))
    world.step(20)
    assert (world.block((1, 65, 0)), world.block(SPOT)) == ("air", "torch")
    assert (lying(world, "torch"), lying(world, "sand")) == (1, 1)


def test_stone_needs_a_pickaxe_and_a_pickaxe_wears_out():
    world, bot = scene({"golden_pickaxe": 1})
    for _ in range(33):
        world.set_block((4, 64, 0), "stone")
        do(world, bot, Dig((4, 64, 0)))
    assert (bot.inventory, lying(world, "cobblestone")) == ({}, 32)


def test_poured_water_spreads_seven_cells_and_dries_up_when_it_is_taken_back():
    world, bot = scene({"water_bucket": 1})
    assert use(world, bot, "water_bucket", SPOT) is None
    world.run(seconds=3)
    assert bot.position[0] < -1  # The current has carried it off.
    bot.position = (0, 64, 0)
    assert (world.block((9, 64, 0)), world.block((10, 64, 0))) == ("water", "air")
    assert use(world, bot, "bucket", (3, 64, 0)) == "refused"
    assert use(world, bot, "bucket", SPOT) is None
    world.run(seconds=5)
    assert not list(world.terrain.find(["water"], SPOT, 16))


def test_digging_into_lava_lets_it_in_and_water_turns_it_to_obsidian():
    world, bot = scene({"water_bucket": 1})
    world.set_block((3, 63, 0), "lava")
    do(world, bot, Dig((2, 63, 0)))
    world.run(seconds=2)
    assert world.block((2, 63, 0)) == "lava"
    use(world, bot, "water_bucket", (3, 64, 1))
    world.run(seconds=2)
    assert (world.block((3, 63, 0)), world.block((2, 63, 0))) == ("obsidian", "cobblestone")


def test_two_sources_make_a_third():
    world, _ = scene()
    world.fill((2, 63, 0), (4, 63, 0), "air")
    world.pour("water", (2, 63, 0))
    world.pour("water", (4, 63, 0))
    world.run(seconds=1)
    assert world.properties((3, 63, 0)) == {"level": "0"}


def test_wheat_is_sown_on_tilled_ground_and_ripens_sooner_by_water():
    def ticks_to_ripen(watered, seed):
        world, bot = scene({"wooden_hoe": 1}, seed=seed)
        world.set_block((5, 63, 0), "water" if watered else "dirt")
        assert place(world, bot, "wheat_seeds", SPOT) == "refused"
        assert use(world, bot, "wooden_hoe", (2, 63, 0)) is None
        assert place(world, bot, "wheat_seeds", SPOT) is None
        bot.close()
        while world.properties(SPOT)["age"] != "7":
            world.step(1000)
        return world.tick

    wet, dry = (sum(ticks_to_ripen(watered, seed) for seed in range(4)) / 4 for watered in (True, False))
    assert 35_000 < wet < 100_000
    assert wet < dry


def test_bone_meal_grows_a_sapling_whose_leaves_wither_once_it_is_felled():
    world, bot = scene({"bone_meal": 64, "diamond_axe": 1})
    place(world, bot, "birch_sapling", (1, 64, 0))
    while world.block((1, 64, 0)) != "birch_log":
        assert use(world, bot, "bone_meal", (1, 64, 0)) is None
    world.grow_tree("oak", at=(9, 64, 0))
    oak = set(world.terrain.find(["oak_leaves"], SPOT, 20))
    world.fill((1, 65, 0), (1, 75, 0), "air")
    do(world, bot, Equip("diamond_axe"))
    do(world, bot, Dig((1, 64, 0)))
    world.run(seconds=700)
    assert set(world.terrain.find(["birch_leaves", "oak_leaves"], SPOT, 20)) == oak


def test_an_axe_strips_a_log_and_keeps_its_axis():
    world, bot = scene({"iron_axe": 1})
    world.set_block(SPOT, "oak_log", axis="z")
    assert use(world, bot, "iron_axe", SPOT) is None
    assert (world.block(SPOT), world.properties(SPOT)) == ("stripped_oak_log", {"axis": "z"})


def test_an_iron_door_answers_only_to_a_lever_or_a_button():
    world, bot = scene()
    world.set_block(SPOT, "iron_door")
    world.set_block((2, 64, 1), "lever", face="floor")
    world.set_block((2, 64, -1), "stone_button", face="floor")
    opened = []
    for target, wait in (SPOT, 0), ((2, 64, 1), 50), ((2, 64, 1), 0), ((2, 64, -1), 0), (SPOT, 20):
        do(world, bot, Use(target))
        world.step(wait)
        opened.append(world.properties((2, 65, 0))["open"])
    assert opened == ["false", "true", "false", "true", "false"]


@pytest.mark.parametrize(("under", "stays"), [("hopper", True), ("stone", True), ("oak_fence", False)])
def test_a_rail_rests_on_the_rim_of_the_block_below(under, stays):
    world, _ = scene()
    world.set_block((2, 64, 0), under)
    assert is_supported(world.terrain, (2, 65, 0), state("rail")) == stays


@pytest.mark.parametrize(("plant", "left"), [("sweet_berry_bush", 1), ("cactus", 0)])
def test_a_cactus_destroys_what_is_dropped_on_it_and_a_berry_bush_does_not(plant, left):
    world, _ = scene()
    world.set_block((8, 63, 0), "sand" if plant == "cactus" else "dirt")
    world.set_block((8, 64, 0), plant, age=3)
    world.drop("diamond", at=(8, 66, 0))
    world.step(60)
    assert lying(world, "diamond") == left
