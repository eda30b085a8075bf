"""Whatever grows. The game visits random blocks; here each growing block books its own next visit."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sapwood.game import blocks
from sapwood.game.blocks import AIR, SOLID, name_of
from sapwood.game.copper import WEATHERS_TO
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.husbandry import is_watered
from sapwood.game.placement.support import CROPS, SOIL
from sapwood.sim.blocks.patina import tarnish
from sapwood.sim.generation import SPECIES, tree_blocks

if TYPE_CHECKING:
    from sapwood.sim.level import Level

RANDOM_TICK_INTERVAL = 4096 / 3
"""Each tick, the game picks three of a section's 4,096 blocks."""
GROWING_LIGHT = 9
WETTEST = 7
TALLEST_CANE = 3
_SAPLINGS = {f"{species}_sapling": species for species in SPECIES}
_CANES = ("sugar_cane", "cactus")


def random_tick_delay(level: Level) -> int:
    return 1 + int(level.random.expovariate(1 / RANDOM_TICK_INTERVAL))


def grows(state: int) -> bool:
    return name_of(state) in _GROWERS


def begin(level: Level, pos: Pos, state: int) -> None:
    if grows(state):
        level.once((pos, "grow"), random_tick_delay(level), partial(_visit, level, pos))


def weather(level: Level, pos: Pos) -> None:
    """Have farmland that was just tilled grow moist or dry from now on."""
    level.once((pos, "weather"), random_tick_delay(level), partial(_moisten, level, pos))


def grow_tree(level: Level, species: str, at: Pos, *, wild: bool = True) -> None:
    """Only a `wild` tree bears cocoa; one from a sapling has none."""
    for pos, state in tree_blocks(level.terrain, species, at, level.random).items():
        if wild or name_of(state) != "cocoa":
            level.set_block(pos, state)


def fertilise(level: Level, pos: Pos) -> bool:
    """Put bone meal on a block, and say whether it took it."""
    state = level.terrain.state(*pos)
    name = name_of(state)
    if name in _SAPLINGS:
        if level.random.random() < 0.45:
            _advance_sapling(level, pos, state)
        return True
    if name not in CROPS or _is_ripe(state):
        return False
    _age(level, pos, state, 1 if name == "beetroots" else level.random.randint(2, 5))
    return True


def _visit(level: Level, pos: Pos) -> None:
    state = level.terrain.state(*pos)
    grow = _GROWERS.get(name_of(state))
    if grow and grow(level, pos, state):
        begin(level, pos, state)


def _moisten(level: Level, pos: Pos) -> None:
    """Farmland with no water near dries by a stage, and once dry and bare is dirt again."""
    if name_of(state := level.terrain.state(*pos)) != "farmland":
        return
    moisture = int(blocks.properties(state)["moisture"])
    if is_watered(level.terrain, pos):
        level.set_block(pos, blocks.with_properties(state, moisture=WETTEST))
    elif moisture:
        level.set_block(pos, blocks.with_properties(state, moisture=moisture - 1))
    elif level.terrain.name(shift(pos, dy=1)).removeprefix("attached_") not in CROPS:
        level.set_block(pos, blocks.state("dirt"))
    weather(level, pos)


def _is_ripe(state: int) -> bool:
    """Age is a plant's only property, so its last state is its oldest."""
    return state == blocks.block_of(state).last_state


def _age(level: Level, pos: Pos, state: int, stages: int = 1) -> None:
    level.set_block(pos, min(state + stages, blocks.block_of(state).last_state))


def _is_lit(level: Level, pos: Pos) -> bool:
    reach = blocks.MAX_LIGHT + 1 - GROWING_LIGHT
    return level.light.from_sky(pos, reach) >= GROWING_LIGHT or level.light.from_blocks(pos) >= GROWING_LIGHT


def _growth_odds(level: Level, pos: Pos, name: str) -> int:
    """A crop grows at one visit in so many: fewer on wide, wet farmland, more in a crowd of its kind."""
    terrain, ground = level.terrain, shift(pos, dy=-1)
    tilled = int(
        blocks.mask("farmland").take(terrain.box(shift(ground, -1, 0, -1), shift(ground, 1, 0, 1))).sum()
    )
    points = 1 + (3 if is_watered(terrain, ground) else 1) * (1 + (tilled - 1) / 4)
    same = blocks.mask(name).take(terrain.box(shift(pos, -1, 0, -1), shift(pos, 1, 0, 1)))[0]
    if same[::2, ::2].any() or (same[1, ::2].any() and same[::2, 1].any()):
        points /= 2
    return int(25 / points) + 1


def _grow_crop(level: Level, pos: Pos, state: int) -> bool:
    name = name_of(state)
    if _is_ripe(state) and not name.endswith("_stem"):
        return False
    idle = name == "beetroots" and level.random.randrange(3) == 0
    if not idle and level.random.randrange(_growth_odds(level, pos, name)) == 0 and _is_lit(level, pos):
        if _is_ripe(state):
            _bear_fruit(level, pos, name.removesuffix("_stem"))
        else:
            _age(level, pos, state)
    return True


def _bear_fruit(level: Level, stem: Pos, fruit: str) -> None:
    terrain, spot = level.terrain, beside(stem, level.random.choice(SIDES))
    bearing = any(terrain.name(beside(stem, face)) == fruit for face in SIDES)
    if not bearing and terrain.state(*spot) == AIR and terrain.name(shift(spot, dy=-1)) in SOIL:
        level.set_block(spot, blocks.state(fruit))


def _grow_cane(level: Level, pos: Pos, state: int) -> bool:
    terrain, name, above = level.terrain, name_of(state), shift(pos, dy=1)
    if terrain.name(shift(pos, dy=1 - TALLEST_CANE)) == name:
        return False
    if terrain.state(*above) == AIR:
        if _is_ripe(state):
            level.set_block(pos, blocks.state(name))
            level.set_block(above, blocks.state(name))
        else:
            _age(level, pos, state)
    return True


def _grow_sapling(level: Level, pos: Pos, state: int) -> bool:
    if level.random.randrange(7) == 0 and _is_lit(level, pos):
        _advance_sapling(level, pos, state)
    return True


def _advance_sapling(level: Level, pos: Pos, state: int) -> None:
    if not _is_ripe(state):
        _age(level, pos, state)
    elif not any(SOLID[level.terrain.state(*shift(pos, dy=up))] for up in range(1, 4)):
        level.set_block(pos, AIR)
        grow_tree(level, _SAPLINGS[name_of(state)], pos, wild=False)


def _grow_bush(level: Level, pos: Pos, state: int) -> bool:
    if level.random.randrange(5) == 0:
        _age(level, pos, state)
    return True


def _burn_down(level: Level, pos: Pos, state: int) -> bool:
    """Fire goes out at its first visit, unless it stands on something that burns for ever."""
    if level.terrain.name(shift(pos, dy=-1)) not in ("netherrack", "magma_block"):
        level.set_block(pos, AIR)
    return False


_GROWERS: dict[str, Callable[[Level, Pos, int], bool]] = {
    "sweet_berry_bush": _grow_bush,
    "fire": _burn_down,
    **dict.fromkeys(CROPS, _grow_crop),
    **dict.fromkeys(_CANES, _grow_cane),
    **dict.fromkeys(_SAPLINGS, _grow_sapling),
    **dict.fromkeys(WEATHERS_TO, tarnish),
}
"""What a visit does to a block. Each says whether another is wanted."""
