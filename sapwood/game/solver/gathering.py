"""The ways to take an item from the world, and how long their sources usually take to find."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from sapwood.game.blocks import BLOCKS, TIERS, state
from sapwood.game.digging import dig_ticks, dig_wear, hit_wear
from sapwood.game.drops import RIPE_AGE, block_drops, expected
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.items import ITEMS
from sapwood.game.mobs import MOBS, SHEARED_WOOL
from sapwood.game.nature import GROUND, PLANTS, TRUNKS
from sapwood.game.solver.steps import Kind
from sapwood.game.tags import TAGS, each, words

_FIND_SECONDS = {
    5: "dirt grass_block short_grass",
    15: "stone oak_log oak_leaves",
    20: "birch_log birch_leaves water dandelion poppy",
    30: "sand gravel coal_ore granite diorite andesite tall_grass",
    45: "copper_ore cow pig sheep chicken spruce_log spruce_leaves",
    60: "iron_ore clay sugar_cane sandstone seagrass fern azure_bluet oxeye_daisy cornflower",
    120: "deepslate tuff lava lapis_ore deepslate_iron_ore deepslate_coal_ore deepslate_copper_ore "
    "deepslate_lapis_ore cactus dead_bush kelp kelp_plant brown_mushroom red_mushroom pumpkin squid cod "
    "salmon red_tulip orange_tulip white_tulip pink_tulip allium lily_of_the_valley lilac rose_bush peony",
    180: "gold_ore deepslate_gold_ore redstone_ore deepslate_redstone_ore acacia_log jungle_log dark_oak_log "
    "acacia_leaves jungle_leaves dark_oak_leaves wheat carrots potatoes beetroots",
    300: "diamond_ore deepslate_diamond_ore obsidian zombie skeleton spider creeper",
    600: "cherry_log mangrove_log pale_oak_log cherry_leaves mangrove_leaves pale_oak_leaves blue_orchid "
    "sunflower pink_petals open_eyeblossom closed_eyeblossom melon bamboo cocoa sweet_berry_bush vine "
    "lily_pad large_fern glow_lichen sea_pickle red_sand red_sandstone terracotta snow snow_block mud "
    "coarse_dirt rooted_dirt moss_block moss_carpet pale_moss_block pale_moss_carpet pale_hanging_moss "
    "mangrove_roots azalea flowering_azalea azalea_leaves flowering_azalea_leaves big_dripleaf "
    "small_dripleaf spore_blossom hanging_roots cave_vines calcite smooth_basalt amethyst_block "
    "amethyst_cluster dripstone_block pointed_dripstone magma_block emerald_ore rabbit glow_squid "
    "tropical_fish pufferfish",
    1200: "witch slime enderman phantom farmland",
}
FIND_SECONDS: Mapping[str, float] = {
    source: float(seconds) for seconds, sources in _FIND_SECONDS.items() for source in words(sources)
}
"""Rough times from a random spot in the overworld. Any other source is used only if known to be near."""

_SECONDS_EACH: Mapping[Kind, float] = {  # Walking up to the block or mob, and picking up after it.
    "mine": 1.0,
    "harvest": 1.5,
    "hunt": 12.0,
    "shear": 6.0,
    "fill": 2.0,
    "collect": 150.0,
    "farm": 8.0,
    "strip": 4.0,
}
_WORTH_HUNTING = 0.05  # Nobody kills 120 zombies for an ingot.
_MOST_HITS_A_SECOND = 2.0
_PERIL = 4.0  # A second of fighting a hostile mob is worth this many of work.


class Gathering(msgspec.Struct, frozen=True):
    """One way to take an item from the world."""

    kind: Kind
    item: str
    sources: tuple[str, ...]
    average: float
    """What one block or mob gives."""
    tools: tuple[str | None, ...] = (None,)
    """What it can be done with, humblest first; None is a bare hand."""
    consumes: str | None = None
    """An item used up each time, such as the bucket that is filled."""

    def seconds(self, tool: str | None) -> float:
        """The time for one block or mob, once the place is reached."""
        work = 0.0
        if self.kind == "mine":
            work = (dig_ticks(BLOCKS[self.sources[0]], tool) or 0) / TICKS_PER_SECOND
        elif self.kind == "hunt":
            mob, weapon = MOBS[self.sources[0]], ITEMS[tool or "air"]
            work = mob.health / weapon.damage / min(weapon.attack_speed, _MOST_HITS_A_SECOND)
            work *= 1.0 if mob.temper == "animal" else _PERIL
        return _SECONDS_EACH[self.kind] + work

    def wear(self, tool: str) -> float:
        """The durability that one block or mob takes."""
        if self.kind == "mine":
            return dig_wear(BLOCKS[self.sources[0]], tool)
        if self.kind == "hunt":
            return hit_wear(tool) * -(-MOBS[self.sources[0]].health // ITEMS[tool].damage)
        return 2 if self.kind == "strip" else 1


def _tools(kind: str | None) -> tuple[str, ...]:
    return each(f"*_{kind}", tuple(TIERS)) if kind else ()


def _mining() -> Iterator[Gathering]:
    for name in (*GROUND, *PLANTS, *TRUNKS, "obsidian", "cobweb", "glowstone"):
        block = BLOCKS[name]
        if block.hardness is None or name in RIPE_AGE:
            continue
        faster = _tools(block.tool if block.hardness else None)
        tools: tuple[str | None, ...] = block.harvest_tools or (None, *faster)
        found = state(name, berries=True) if "berries" in block.properties else block.default_state
        plain = expected(block_drops(found, tools[0]))
        for item, average in plain.items():
            yield Gathering("mine", item, (name,), average, tuple(tool for tool in tools if tool != "shears"))
        for item, average in expected(block_drops(found, "shears")).items():
            if item not in plain:
                yield Gathering("mine", item, (name,), average, ("shears",))


def _reaping() -> Iterator[Gathering]:
    for crop, age in RIPE_AGE.items():
        for item, average in expected(block_drops(state(crop, age=age))).items():
            yield Gathering("harvest", item, (crop,), average)
    for crop in ("wheat", "beetroot"):
        yield Gathering("farm", crop, ("farmland",), 1.0, _tools("hoe"), f"{crop}_seeds")


def _hunting() -> Iterator[Gathering]:
    for mob in MOBS.values():
        weapons = (None, *_tools("sword")) if mob.temper == "animal" else _tools("sword")
        for item, average in expected(mob.drops).items():
            if mob.temper != "protected" and average >= _WORTH_HUNTING:
                yield Gathering("hunt", item, (mob.name,), average, weapons)
    for wool, average in expected([SHEARED_WOOL]).items():
        yield Gathering("shear", wool, ("sheep",), average, ("shears",))


def _using() -> Iterator[Gathering]:
    for filling, source in {"water": "water", "lava": "lava", "milk": "cow"}.items():
        yield Gathering("fill", f"{filling}_bucket", (source,), 1.0, consumes="bucket")
    yield Gathering("collect", "egg", ("chicken",), 1.0)
    for log in (*TAGS["logs"], "bamboo_block"):
        if not log.startswith("stripped_"):
            yield Gathering("strip", f"stripped_{log}", (), 1.0, _tools("axe"), log)


def all_gatherings() -> list[Gathering]:
    """Every way to gather. Sources that give the same in the same way share one entry."""
    alike: dict[Gathering, tuple[str, ...]] = {}
    for way in (*_mining(), *_reaping(), *_hunting(), *_using()):
        key = replace(way, sources=())
        alike[key] = alike.get(key, ()) + way.sources
    return [replace(way, sources=sources) for way, sources in alike.items()]
