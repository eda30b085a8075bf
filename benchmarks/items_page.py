"""The manual's page of the items that `benchmarks.items` did not get."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sapwood.game.solver.gathering import silk_touch_mining

FAMILIES = {
    r".*_spawn_egg": "spawn eggs",
    r".*_pottery_sherd": "pottery sherds",
    r".*_armor_trim_smithing_template": "armour trims",
    r"music_disc_.*": "music discs",
    r"(.*_)?shulker_box": "shulker boxes",
    r"infested_.*": "infested blocks",
    r".*_coral(_block|_fan)?": "corals, living and dead",
    r".*copper_golem_statue": "copper golem statues",
}
"""What is counted, and not named one by one."""
SILK_TOUCH = "Takes Silk Touch, which the bot uses if it is given it but does not set out to get"
CAUSES = {
    "Not to be had in survival play": (
        r".*_spawn_egg|.*command_block.*|infested_.*|structure_.*|test_.*|barrier|bedrock|budding_amethyst|"
        r"debug_stick|dirt_path|end_portal_frame|farmland|frogspawn|jigsaw|knowledge_book|light|"
        r"petrified_oak_slab|player_head|reinforced_deepslate|(trial_)?spawner|suspicious_(sand|gravel)|vault"
    ),
    "Found in chests, vaults or suspicious blocks, which the bot does not loot": (
        r".*_sherd|.*_template|music_disc_.*|disc_fragment_5|.*_(horse|nautilus)_armor|.*trial_key|echo_shard|"
        r"enchanted_golden_apple|heart_of_the_sea|heavy_core|sniffer_egg|(flow|guster|piglin)_banner_pattern|"
        r"gilded_blackstone|large_fern|tall_grass|ominous_bottle|experience_bottle"
    ),
    "From the End, where `get` does not go": r"end_stone|elytra|dragon_.*|chorus_.*|shulker",
    SILK_TOUCH: "|".join(
        [*{way.item for way in silk_touch_mining(["diamond_pickaxe"])}, "sculk.*|bee_nest|turtle_egg"]
    ),
}
"""By the item, block or mob that is missing. The first that fits counts."""
OTHERWISE = {
    "simulator": "The solver has a way, from a block or mob that the simulator lacks",
    "solver": "The solver knows no way",
    "untried": "Planned, but not tried before the run was cut off",
}
_HEAD = """# Items that the bot did not get

It got {got:,} of the game's {all:,} items in [the count](figures.md#every-item), in the simulator.
These are the other {rest}. `python -m benchmarks.items --page docs/items.md` writes this page.

| Items | Reason | Which |
| --- | --- | --- |
"""


def page(outcomes: list[tuple[str, str, str]]) -> str:
    """Each outcome is an item, its verdict and the reason."""
    by_cause: dict[str, list[str]] = {cause: [] for cause in (*CAUSES, *OTHERWISE.values())}
    failures = defaultdict(list)
    for item, verdict, reason in outcomes:
        if verdict == "bot":
            failures[reason].append(item)
        elif verdict != "got":
            by_cause[_cause(verdict, reason)].append(item)
    got = sum(verdict == "got" for _, verdict, _ in outcomes)
    by_cause |= {f"Tried, and failed: {reason}": items for reason, items in sorted(failures.items())}
    rows = (f"| {len(items)} | {cause} | {_named(items)} |\n" for cause, items in by_cause.items() if items)
    return _HEAD.format(got=got, all=len(outcomes), rest=len(outcomes) - got) + "".join(rows)


def _cause(verdict: str, reason: str) -> str:
    missing = re.sub(r"^(no way to|it takes|no) (\w+).*", r"\2", reason)
    fitting = (cause for cause, pattern in CAUSES.items() if re.fullmatch(pattern, missing))
    cause = next(fitting, OTHERWISE[verdict])
    return (
        OTHERWISE[verdict] if verdict == "untried" or (verdict, cause) == ("simulator", SILK_TOUCH) else cause
    )


def _named(items: Iterable[str]) -> str:
    families = defaultdict(list)
    for item in sorted(items):
        families[
            next((name for pattern, name in FAMILIES.items() if re.fullmatch(pattern, item)), item)
        ].append(item)
    names = (
        f"{len(kin)} {name}" if len(kin) > 1 else kin[0].replace("_", " ") for name, kin in families.items()
    )
    return ", ".join(names)
