"""The ways to take an item from the world, and how long their sources usually take to find."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import msgspec
from msgspec.structs import replace

from sapwood.game.bees import COMBS
from sapwood.game.blocks import BLOCKS, TIERS, Block, state
from sapwood.game.copper import WEATHERS_TO
from sapwood.game.digging import dig_ticks, dig_wear, hit_wear
from sapwood.game.dimensions import DIMENSIONS, NETHER, OVERWORLD
from sapwood.game.drops import RIPE_AGE, block_drops, expected
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.items import ITEMS, items_after
from sapwood.game.mobs import MOBS, SHEARED_WOOL
from sapwood.game.nature import DEPTHS, GROUND, PLANTS, TRUNKS
from sapwood.game.piglins import CURRENCY, expected_from_an_ingot
from sapwood.game.stacks import Stack
from sapwood.game.tags import COLOURS, TAGS, each, words
from sapwood.game.versions import has

_FIND_SECONDS = {
    5: "dirt grass_block short_grass",
    15: "stone oak_log oak_leaves",
    20: "birch_log birch_leaves water dandelion poppy",
    30: "sand gravel coal_ore granite diorite andesite tall_grass",
    45: "copper_ore cow pig sheep chicken spruce_log spruce_leaves",
    60: "iron_ore clay sugar_cane sandstone seagrass fern azure_bluet oxeye_daisy cornflower",
    120: "deepslate tuff lava lapis_ore deepslate_iron_ore deepslate_coal_ore deepslate_copper_ore "
    "deepslate_lapis_ore cactus dead_bush kelp kelp_plant brown_mushroom red_mushroom pumpkin squid "
    "red_tulip orange_tulip white_tulip pink_tulip allium lily_of_the_valley lilac rose_bush peony "
    "bush firefly_bush leaf_litter wildflowers short_dry_grass tall_dry_grass",
    180: "gold_ore deepslate_gold_ore redstone_ore deepslate_redstone_ore acacia_log jungle_log dark_oak_log "
    "acacia_leaves jungle_leaves dark_oak_leaves",
    300: "diamond_ore deepslate_diamond_ore zombie skeleton spider creeper bee_nest",
    600: "cherry_log mangrove_log pale_oak_log cherry_leaves mangrove_leaves pale_oak_leaves blue_orchid "
    "sunflower pink_petals open_eyeblossom closed_eyeblossom melon bamboo cocoa sweet_berry_bush vine "
    "lily_pad large_fern glow_lichen sea_pickle red_sand red_sandstone terracotta snow snow_block mud "
    "coarse_dirt rooted_dirt moss_block moss_carpet pale_moss_block pale_moss_carpet pale_hanging_moss "
    "mangrove_roots azalea flowering_azalea azalea_leaves flowering_azalea_leaves big_dripleaf "
    "small_dripleaf spore_blossom hanging_roots cave_vines calcite smooth_basalt amethyst_block "
    "amethyst_cluster dripstone_block pointed_dripstone magma_block emerald_ore rabbit "
    "cactus_flower podzol ice packed_ice creaking_heart mangrove_propagule",
    1200: "slime enderman farmland",
    2400: "wheat carrots potatoes beetroots",  # Only villages have them ripe.
    3600: "witch",
}
_FIND_SECONDS_IN_THE_NETHER = {
    10: "netherrack nether_quartz_ore nether_gold_ore lava",
    60: "glowstone magma_block blackstone soul_sand gravel piglin ghast",
    180: "ancient_debris basalt soul_soil magma_cube hoglin crimson_stem crimson_nylium crimson_roots "
    "crimson_fungus nether_wart_block weeping_vines shroomlight",
    420: "enderman warped_stem warped_nylium warped_roots warped_fungus warped_wart_block nether_sprouts "
    "twisting_vines",
    720: "blaze wither_skeleton nether_wart",
}
FIND_SECONDS: Mapping[str, Mapping[str, float]] = {
    dimension: {source: float(seconds) for seconds, sources in table.items() for source in words(sources)}
    for dimension, table in ((OVERWORLD, _FIND_SECONDS), (NETHER, _FIND_SECONDS_IN_THE_NETHER))
}
"""By dimension, rough times from a random spot. Any other source is used only if known to be near."""
CROSSING_SECONDS: Mapping[str, float] = {OVERWORLD: 300.0, NETHER: 1500.0}
"""To get to a dimension from another. For the Nether that includes the portal and the gear."""
_WAITS = {("enderman", OVERWORLD): 240.0, ("enderman", NETHER): 25.0}
"""The seconds from one to the next, of what comes thinly."""

MADE_TOOLS = (*each("*_pickaxe", words("wooden stone iron diamond")), "shears")
MADE_TOOLS += each("*_axe *_shovel *_sword *_hoe", words("wooden stone"))
"""The tools worth making for a job. Any other is made only if it is the humblest that a way can take."""

_WORTH_HUNTING = 0.05  # Nobody kills 120 zombies for an ingot.
_NOT_HUNTED = words("panda polar_bear dolphin turtle strider warden ravager elder_guardian zombified_piglin")
_MOST_HITS_A_SECOND = 2.0
_PERIL = 4.0  # A second of fighting a hostile mob is worth this many of work.
_SILK_TOUCH_SECONDS = 60.0  # What it is worth, for each block, to leave a player's tool unworn.
_MINED = (*GROUND, *PLANTS, *TRUNKS, *words("obsidian cobweb glowstone shroomlight mangrove_propagule"))


class Gathering(msgspec.Struct, frozen=True):
    """One way to take an item from the world. `kind` is any word, and becomes that of its steps."""

    kind: str
    item: str
    sources: tuple[str, ...]
    average: float
    """What one block or mob gives."""
    tools: tuple[str | None, ...] = (None,)
    """What it can be done with, humblest first; None is a bare hand."""
    consumes: str | None = None
    """An item used up each time, such as the bucket that is filled."""
    seconds: float = 1.0
    """For one block or mob, once the place is reached: walking up to it, the work, and picking up."""
    wear: float = 1.0
    """The durability that one block or mob takes from the tool."""
    by: Literal["digging", "fighting"] | None = None
    """Adds the time to dig or kill the source with the tool, and puts what that wears in place of `wear`."""
    silk_touch: bool = False
    """Its tools are enchanted ones that are held."""
    keeps: str | None = None
    """An item that it needs besides its tool, and does not use up."""
    dimension: str = OVERWORLD
    """Where its sources are searched for."""

    def works_in(self, dimension: str) -> bool:
        return not (self.keeps == "water_bucket" and DIMENSIONS[dimension].hot)

    def seconds_with(self, tool: str | None) -> float:
        work = 0.0
        if self.by == "digging":
            work = (dig_ticks(BLOCKS[self.sources[0]], tool) or 0) / TICKS_PER_SECOND
        elif self.by == "fighting":
            mob, weapon = MOBS[self.sources[0]], ITEMS[tool or "air"]
            work = mob.health / weapon.damage / min(weapon.attack_speed, _MOST_HITS_A_SECOND)
            work *= 1.0 if mob.temper == "animal" else _PERIL
        return self.seconds + work

    def wear_on(self, tool: str) -> float:
        if self.by == "digging":
            return dig_wear(BLOCKS[self.sources[0]], tool)
        if self.by == "fighting":
            return hit_wear(tool) * -(-MOBS[self.sources[0]].health // ITEMS[tool].damage)
        return self.wear


def _tools(kind: str | None) -> tuple[str, ...]:
    return each(f"*_{kind}", tuple(TIERS)) if kind else ()


def _as_found(block: Block) -> int:
    """A state in which the block has something to give."""
    found: dict[str, int] = {key: True for key in ("berries", "down") if key in block.properties}
    found |= {"age": 4} if block.name == "mangrove_propagule" else {}
    return state(block.name, **found)


def _mining() -> Iterator[Gathering]:
    for name in _MINED:
        block = BLOCKS[name]
        if block.hardness is None or name in RIPE_AGE:
            continue
        faster = _tools(block.tool if block.hardness else None)
        bare = () if name in DEPTHS else (None,)  # The way to what is buried takes a pickaxe.
        tools: tuple[str | None, ...] = block.harvest_tools or (*bare, *faster)
        tools, found = tuple(tool for tool in tools if tool != "shears"), _as_found(block)
        plain = expected(block_drops(found, tools[0]))
        for item, average in plain.items():
            yield Gathering("mine", item, (name,), average, tools, by="digging")
        for item, average in expected(block_drops(found, "shears")).items():
            if item not in plain:
                yield Gathering("mine", item, (name,), average, ("shears",), by="digging")


def silk_touch_mining(tools: Iterable[str]) -> Iterator[Gathering]:
    """What tools of these kinds gather with Silk Touch, at a cost that leaves them to the last."""
    for tool in tools:
        held = Stack(tool, enchantments=(("silk_touch", 1),))
        way = Gathering(
            "mine", "", (), 0, (tool,), seconds=_SILK_TOUCH_SECONDS, by="digging", silk_touch=True
        )
        for block in (BLOCKS[name] for name in _MINED if name not in RIPE_AGE):
            for item, average in expected(block_drops(_as_found(block), held)).items():
                yield replace(way, item=item, sources=(block.name,), average=average)


def _harvesting() -> Iterator[Gathering]:
    for crop, age in RIPE_AGE.items():
        for item, average in expected(block_drops(state(crop, age=age))).items():
            yield Gathering("harvest", item, (crop,), average, seconds=1.5)


def _farming() -> Iterator[Gathering]:
    for crop in ("wheat", "beetroot"):
        yield Gathering("farm", crop, ("farmland",), 1.0, _tools("hoe"), f"{crop}_seeds", seconds=8.0)


def _hunting() -> Iterator[Gathering]:
    for mob in MOBS.values():
        weapons = (None, *_tools("sword")) if mob.temper == "animal" else _tools("sword")
        if mob.temper != "protected" and mob.name not in _NOT_HUNTED:
            for item, average in expected(mob.drops).items():
                if average > _WORTH_HUNTING:
                    yield Gathering("hunt", item, (mob.name,), average, weapons, seconds=12.0, by="fighting")


def _shearing() -> Iterator[Gathering]:
    for wool, average in expected([SHEARED_WOOL]).items():
        yield Gathering("shear", wool, ("sheep",), average, ("shears",), seconds=6.0)


def _filling() -> Iterator[Gathering]:
    for filling, source in {"water": "water", "lava": "lava", "milk": "cow"}.items():
        yield Gathering("fill", f"{filling}_bucket", (source,), 1.0, consumes="bucket", seconds=2.0)


def _collecting() -> Iterator[Gathering]:
    yield Gathering("collect", "egg", ("chicken",), 1.0, seconds=150.0)


def _stripping() -> Iterator[Gathering]:
    for log in (*TAGS["logs"], "bamboo_block"):
        if not log.startswith("stripped_"):
            yield Gathering("strip", f"stripped_{log}", (), 1.0, _tools("axe"), log, seconds=4.0, wear=2.0)


def _carving() -> Iterator[Gathering]:
    yield Gathering("carve", "carved_pumpkin", (), 1.0, ("shears",), "pumpkin", seconds=4.0)


def _hardening() -> Iterator[Gathering]:
    for concrete in each("*_concrete", COLOURS):
        tools = BLOCKS[concrete].harvest_tools
        yield Gathering("harden", concrete, ("water",), 1.0, tools, f"{concrete}_powder", seconds=3.0)


def _weathering() -> Iterator[Gathering]:
    tools = BLOCKS["copper_block"].harvest_tools
    for copper, older in WEATHERS_TO.items():
        yield Gathering("weather", older, (), 1.0, tools, copper, seconds=1200.0)


def _extracting() -> Iterator[Gathering]:
    way = Gathering("extract", "honeycomb", ("bee_nest",), COMBS, seconds=480.0, keeps="campfire")
    yield replace(way, tools=("shears",))
    yield replace(way, item="honey_bottle", average=1.0, consumes="glass_bottle")


def _quenching() -> Iterator[Gathering]:
    tools = BLOCKS["obsidian"].harvest_tools
    yield Gathering("quench", "obsidian", ("lava",), 1.0, tools, seconds=14.0, keeps="water_bucket")


def _bartering() -> Iterator[Gathering]:
    for item, average in expected_from_an_ingot().items():
        yield Gathering("barter", item, ("piglin",), average, consumes=CURRENCY, seconds=9.0)


def _where_found(way: Gathering) -> Iterator[Gathering]:
    """A way, once for each dimension that has its source and that it works in."""
    source = way.sources[0] if way.sources else ""
    for name in [name for name, finds in FIND_SECONDS.items() if source in finds] or [OVERWORLD]:
        if way.works_in(name):
            yield replace(way, dimension=name, seconds=way.seconds + _WAITS.get((source, name), 0.0))


_KINDS = {
    "mine": _mining,
    "harvest": _harvesting,
    "farm": _farming,
    "hunt": _hunting,
    "shear": _shearing,
    "fill": _filling,
    "collect": _collecting,
    "strip": _stripping,
    "carve": _carving,
    "harden": _hardening,
    "weather": _weathering,
    "extract": _extracting,
    "quench": _quenching,
    "barter": _bartering,
}


def gatherings(*kinds: str) -> list[Gathering]:
    """The game's own ways of these kinds, or of every kind."""
    return [each for kind in kinds or _KINDS for way in _KINDS[kind]() for each in _where_found(way)]


def available(ways: Iterable[Gathering], version: str) -> list[Gathering]:
    """The ways that a release has. Sources that give the same in the same way come to share one."""

    def exists(source: str) -> bool:
        known = BLOCKS.get(source) or MOBS.get(source)
        return known is None or has(version, known.since)

    lacking = items_after(version)
    alike: dict[Gathering, tuple[str, ...]] = {}
    for way in ways:
        sources = tuple(filter(exists, way.sources))
        tools = tuple(tool for tool in way.tools if tool not in lacking)
        if tools and (sources or not way.sources) and lacking.isdisjoint((way.item, way.consumes)):
            key = replace(way, sources=(), tools=tools)
            alike[key] = alike.get(key, ()) + sources
    return [replace(way, sources=sources) for way, sources in alike.items()]
