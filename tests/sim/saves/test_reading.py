import json
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood import Agent
from sapwood.bridge.senses import Stack
from sapwood.game import blocks
from sapwood.sim import World
from sapwood.sim.blocks.containers import containers_at
from sapwood.sim.saves.items import stacks_in
from tests.sim.saves.writing import GZIP, LZ4, UNCOMPRESSED, VERSIONS, ZLIB, Save, write_regions

SUPPORTED = [version for version in VERSIONS if version != "1.17"]


def stacks(world, at):
    world.chest(at)
    return [stack for each in containers_at(world._level, at) for stack in each.slots.stacks]


@pytest.mark.parametrize("version", SUPPORTED)
def test_each_version_gives_its_blocks_spawn_time_and_animals(tmp_path, version):
    save = Save(version, keys=[(-33, 2)], spawn=(-520, 64, 40), time=3 * 24_000 + 6_500)
    save.set((-528, -64, 47), "bedrock").set((-513, 319, 32), "oak_stairs", facing="east", half="top")
    world = World.load(save.summon("cow", (-515.5, 64, 35.5)).write(tmp_path))
    world.join("Bot")
    assert (world.spawn, world.time) == ((-520, 64, 40), 6_500)
    assert [world.block(at) for at in [(-528, -64, 47), (-520, 63, 40)]] == ["bedrock", "grass_block"]
    assert world.terrain.state(-513, 319, 32) == blocks.state("oak_stairs", facing="east", half="top")
    assert [(mob.name, mob.position) for mob in world.mobs] == [("cow", (-515.5, 64, 35.5))]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sampled_from([1, 15, 16, 31, 32, 64, 300, 2100]), st.integers(), st.sampled_from(["1.18", "26.3"]))
def test_every_cell_comes_back_whatever_the_size_of_the_palette(tmp_path_factory, kinds, seed, version):
    rng, save = random.Random(seed), Save(version)
    palette = rng.sample(range(1, blocks.STATE_COUNT), kinds)
    states = [*palette, *rng.choices(palette, k=4096 - kinds)]
    for index, state in enumerate(states):
        at = index % 16, index // 256 - 32, index // 16 % 16
        save.set(at, blocks.name_of(state), **blocks.properties(state))
    world = World.load(save.write(tmp_path_factory.mktemp("save")))
    assert world.terrain.box((0, -32, 0), (15, -17, 15)).reshape(-1).tolist() == states


@pytest.mark.parametrize("oversized", [False, True])
@pytest.mark.parametrize("compression", [GZIP, ZLIB, UNCOMPRESSED, LZ4])
def test_every_compression_is_read_in_a_region_and_in_a_file_of_its_own(tmp_path, compression, oversized):
    save = Save(keys=[(0, 0), (-1, 0)]).set((-3, 70, 5), "gold_block")
    world = World.load(save.write(tmp_path, compression=compression, oversized=oversized))
    assert world.block((-3, 70, 5)) == "gold_block"


def test_renamed_blocks_and_items_take_their_present_names(tmp_path):
    old = [
        {"id": f"minecraft:{item}", "Count": 1, "Slot": slot} for slot, item in enumerate(["grass", "scute"])
    ]
    save = (
        Save("1.18").set((1, 64, 1), "grass").set((2, 64, 1), "chain", axis="x").set((3, 64, 1), "chest", old)
    )
    world = World.load(save.write(tmp_path))
    assert (world.block((1, 64, 1)), world.properties((2, 64, 1))["axis"]) == ("short_grass", "x")
    assert world.chest((3, 64, 1)) == {"short_grass": 1, "turtle_scute": 1}


def test_what_a_mod_or_a_newer_game_added_gets_a_stand_in_and_a_warning(tmp_path, caplog):
    items = [{"id": "gears:cog", "Slot": 0}, {"id": "minecraft:coal", "Slot": 1}]
    save = Save("26.3").set((1, 64, 1), "larch_log", axis="z").set((2, 64, 1), "gears:press")
    world = World.load(save.set((3, 64, 1), "barrel", items).summon("jackalope", (5, 64, 5)).write(tmp_path))
    assert world.terrain.state(1, 64, 1) == blocks.state("oak_log", axis="z")
    assert (world.block((2, 64, 1)), world.chest((3, 64, 1)), world.mobs) == ("barrier", {"coal": 1}, [])
    assert all(name in caplog.text for name in ("larch_log", "gears:press", "gears:cog"))


NAME = {"text": "Old ", "color": "red", "extra": [{"text": "Faith"}, "ful"]}
LEVELS = {"minecraft:silk_touch": 1, "minecraft:efficiency": 4}
LISTED = [{"id": name, "lvl": level} for name, level in LEVELS.items()] + [{}]


@pytest.mark.parametrize(
    ("version", "saved"),
    [
        (
            "1.20.4",
            {"Count": 1, "tag": {"Damage": 9, "Enchantments": LISTED, "display": {"Name": json.dumps(NAME)}}},
        ),
        (
            "1.21.4",
            {"enchantments": {"levels": LEVELS, "show_in_tooltip": False}, "custom_name": json.dumps(NAME)},
        ),
        ("1.21.4", {"stored_enchantments": {"levels": LEVELS}, "custom_name": '"Old Faithful"'}),
        ("26.1", {"enchantments": LEVELS, "custom_name": NAME}),
        ("26.1", {"enchantments": LEVELS, "custom_name": "Old Faithful"}),
    ],
)
def test_an_item_keeps_its_slot_wear_enchantments_and_name(tmp_path, version, saved):
    if "tag" not in saved:
        saved = {"components": {f"minecraft:{key}": value for key, value in (saved | {"damage": 9}).items()}}
    item = {"id": "minecraft:iron_pickaxe", "Slot": 26, **saved}
    world = World.load(Save(version).set((1, 64, 1), "chest", [item]).write(tmp_path))
    pickaxe = Stack("iron_pickaxe", 1, 9, (("efficiency", 4), ("silk_touch", 1)), "Old Faithful")
    assert stacks(world, (1, 64, 1)) == [None] * 26 + [pickaxe]


def test_a_double_chest_across_a_border_opens_whole_from_either_half(tmp_path):
    save = Save(keys=[(0, 0), (1, 0)])
    save.set(
        (15, 64, 1), "chest", [{"id": "minecraft:coal", "count": 5, "Slot": 0}], type="left", facing="north"
    )
    save.set(
        (16, 64, 1), "chest", [{"id": "minecraft:coal", "count": 2, "Slot": 0}], type="right", facing="north"
    )
    save.write(tmp_path)
    assert [World.load(tmp_path).chest((x, 64, 1)) for x in (15, 16)] == [{"coal": 7}] * 2


def test_a_loot_chest_that_nobody_has_opened_is_filled_from_its_table(tmp_path):
    loot = {"LootTable": "minecraft:chests/simple_dungeon", "LootTableSeed": 4}
    assert World.load(Save().set((1, 64, 1), "chest", loot).write(tmp_path)).chest((1, 64, 1)).total() > 3


def test_mobs_keep_what_makes_them_someones(tmp_path):
    save = Save().summon("sheep", (1.5, 64, 1.5), Color=14, Sheared=True, Age=-200, Health=3.0)
    save.summon("wolf", (3.5, 64, 1.5), Owner=(1, 2, 3, 4), CustomName='{"text":"Rex"}')
    villager = {"id": "minecraft:villager", "Pos": [5.5, 64.0, 1.5]}
    save.summon("oak_boat", (5.5, 64, 1.5), Passengers=[villager]).summon("zombie", (7.5, 64, 1.5))
    world = World.load(save.summon("pig", (9.5, 64, 1.5), Health=0.0).write(tmp_path), "peaceful")
    world.join("Bot")
    sheep, wolf, passenger = world.mobs
    assert (sheep.colour, sheep.sheared, sheep.baby, sheep.health) == ("red", True, True, 3)
    assert (wolf.tamed, wolf.label, passenger.name) == (True, "Rex", "villager")


def test_a_villager_keeps_its_career_its_bed_and_its_offers(tmp_path):
    wheat, emerald = ({"id": f"minecraft:{item}", "count": n} for item, n in (("wheat", 20), ("emerald", 1)))
    recipe = {"buy": wheat, "sell": emerald, "uses": 5, "maxUses": 16, "xp": 2, "priceMultiplier": 0.25}
    villager = {
        "VillagerData": {"profession": "minecraft:farmer", "level": 2, "type": "minecraft:taiga"},
        "Offers": {"Recipes": [{**recipe, "demand": 2}, {**recipe, "sell": {"id": "mod:gadget"}}]},
        "Brain": {"memories": {"minecraft:home": {"value": {"pos": (3, 64, 4)}}}},
    }
    world = World.load(Save().summon("villager", (5.5, 64, 1.5), Xp=12, **villager).write(tmp_path))
    world.join("Bot")
    [farmer] = world.mobs
    assert (farmer.profession, farmer.rank, farmer.experience, farmer.bed) == ("farmer", 2, 12, (3, 64, 4))
    [offer] = (listing.offer(0) for listing in farmer.listings)
    assert (offer.costs, offer.gives, offer.stock) == ((Stack("wheat", 30),), Stack("emerald"), 11)


def test_saved_torches_give_light_until_they_are_taken_down(tmp_path):
    world = World.load(Save(keys=[(0, 0), (1, 0)]).set((14, 64, 1), "torch").write(tmp_path))
    assert [world.light((x, 64, 1)) for x in (14, 18, 27, 28)] == [14, 10, 1, 0]
    world.set_block((14, 64, 1), "air")
    assert world.light((18, 64, 1)) == 0


def test_saved_crops_grow_and_saved_furnaces_smelt(tmp_path):
    load = [{"id": "minecraft:raw_iron", "Slot": 0}, {"id": "minecraft:coal", "Slot": 1}]
    save = Save().set((1, 63, 1), "farmland", moisture="7").set((1, 64, 1), "wheat", age="0")
    world = World.load(
        save.set((2, 63, 1), "water").set((5, 64, 5), "furnace", load).write(tmp_path), "peaceful"
    )
    world.join("Bot", creative=True)
    assert world.run(
        ticks=60_000, until=lambda: world.properties((1, 64, 1))["age"] != "0" and world.tick > 250
    )
    assert world.chest((5, 64, 5)) == {"iron_ingot": 1}


def test_unsaved_and_unfinished_land_is_a_wall_even_through_a_night(tmp_path):
    save = Save(keys=[(0, 0), (1, 0)], time=14_000)
    save.extra[1, 0] = {"Status": "minecraft:features"}
    world = World.load(save.write(tmp_path))
    bot = world.join("Bot", at=(14, 64, 8))
    bot.launch(3, 0.4, 0)
    world.step(1_000)
    assert world.block((16, 64, 8)) == world.block((-1, 64, 8)) == "barrier"
    assert 15 < bot.position[0] < 16


def test_upgraded_land_that_has_no_depths_yet_is_there_above_them(tmp_path):
    save = Save()
    save.extra[0, 0] = {
        "Status": "minecraft:empty",
        "below_zero_retrogen": {"target_status": "minecraft:spawn"},
    }
    world = World.load(save.write(tmp_path))
    assert [world.block((1, y, 1)) for y in (63, -1)] == ["grass_block", "barrier"]


def test_a_bot_takes_from_a_saved_chest_and_digs_and_no_file_changes(tmp_path):
    def files():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.rglob("*.*")}

    Save().set((3, 64, 3), "chest", [{"id": "minecraft:bread", "count": 9, "Slot": 4}]).write(tmp_path)
    before, world = files(), World.load(tmp_path, "peaceful")
    bot = world.join("Bot")
    with Agent(bot, owners=["Alex"]) as agent:
        agent.order("take 4 bread from the chest then get 2 dirt")
        world.run(agent, seconds=60, until=lambda: not agent.busy)
    assert (bot.inventory["bread"], bot.inventory["dirt"], world.chest((3, 64, 3))) == (4, 2, {"bread": 5})
    assert files() == before


def test_only_chunks_near_a_player_are_held_and_changes_outlast_them(tmp_path):
    save = Save(keys=[(x, z) for x in range(100) for z in range(4)], layers={3: "grass_block"})
    save.set((1, 64, 1), "chest", [{"id": "minecraft:coal", "count": 5, "Slot": 0}]).summon(
        "pig", (4.5, 64, 4.5)
    )
    world = World.load(save.write(tmp_path), "peaceful")
    bot = world.join("Bot")
    assert len(world.terrain.columns) == 6 * 4
    world.set_block((2, 64, 2), "gold_block")
    world.chest((1, 64, 1))["coal"] = 1
    for x in range(100, 1600, 100):
        bot.position = x, 64, 8
        world.step()
    assert len(world.terrain.columns) < 200 and (0, 0) not in world.terrain.columns
    bot.position = 8, 64, 8
    assert (world.block((2, 64, 2)), world.chest((1, 64, 1)), len(world.mobs)) == (
        "gold_block",
        {"coal": 1},
        1,
    )


def test_a_chunk_is_found_after_the_running_game_has_moved_it(tmp_path):
    save = Save(keys=[(0, 0), (20, 0), (21, 0)]).set((321, 64, 1), "gold_block")
    world = World.load(save.write(tmp_path))
    write_regions(tmp_path / "region", {key: save.chunk(key) for key in reversed(save.keys)})
    assert world.block((321, 64, 1)) == "gold_block"


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs /proc")  # noqa: PTH112
def test_no_file_is_left_open(tmp_path):
    world = World.load(Save().summon("pig", (4.5, 64, 4.5)).write(tmp_path))
    world.join("Bot")
    opened = [os.path.realpath(entry) for entry in os.scandir("/proc/self/fd")]
    assert world.mobs and not any(path.startswith(str(tmp_path)) for path in opened)


def test_biomes_are_those_that_were_saved(tmp_path):
    save = Save()
    sections = save.chunk((0, 0))["sections"]
    third_along_second_row = 1 << 6
    biomes = {"palette": ["minecraft:plains", "minecraft:swamp"], "data": (third_along_second_row,)}
    save.extra[0, 0]["sections"] = [each | {"biomes": biomes} for each in sections]
    land = World.load(save.write(tmp_path))._level.generator
    assert [land.biome(x, z) for x, z in ((9, 5), (5, 9), (12, 5))] == ["swamp", "plains", "plains"]


@pytest.mark.parametrize(
    "folder", ["world/DIM-1", "world/dimensions/minecraft/the_nether", "world_nether/DIM-1"]
)
def test_the_nether_is_read_with_its_spawners_and_unopened_chests(tmp_path, folder):
    nether = Save().set((8, 64, 8), "spawner", {"SpawnData": {"entity": {"id": "minecraft:blaze"}}})
    nether.set((2, 64, 2), "chest", {"LootTable": "minecraft:chests/nether_bridge"}).write(tmp_path / folder)
    world = World.load(Save().write(tmp_path / "world"))
    world.nether.join("Alex", creative=True)
    world.step(60)

    assert (world.block((8, 64, 8)), world.nether.block((8, 64, 8))) == ("air", "spawner")
    assert {mob.name for mob in world.nether.mobs} == {"blaze"}
    assert world.nether.chest((2, 64, 2)).total() > 1


def test_a_dimension_that_nobody_has_visited_is_generated(tmp_path):
    assert World.load(Save().write(tmp_path)).nether.block((500, 127, 500)) == "bedrock"


def test_a_saved_end_is_read_with_its_mobs(tmp_path):
    Save().summon("ender_dragon", (8, 90, 8)).summon("enderman", (3, 64, 3)).write(tmp_path / "DIM1")
    world = World.load(Save().write(tmp_path))
    world.end.join("Alex", creative=True)
    world.step(20)
    assert "enderman" in {mob.name for mob in world.end.mobs}


def test_a_saved_potion_is_the_item_for_its_filling_in_either_format():
    saved = [
        {
            "id": "minecraft:potion",
            "components": {"minecraft:potion_contents": {"potion": "minecraft:healing"}},
        },
        {"id": "minecraft:splash_potion", "Count": 1, "tag": {"Potion": "minecraft:long_poison"}},
        {"id": "minecraft:tipped_arrow", "components": {"minecraft:potion_contents": "minecraft:poison"}},
    ]

    items = [stack.item for _, stack in stacks_in(saved, 4325, "a chest")]

    assert items == ["healing_potion", "long_poison_splash_potion", "tipped_arrow"]
