"""What is around the body, in lines for a model. They hold no name tags, and no names given to items."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapwood.behaviours.actions.containers import CHESTS, whole
from sapwood.behaviours.actions.pointing import SIGHT, Viewpoint
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.bridge import Entity, Inventory
from sapwood.bridge.senses import DAY_LENGTH, MOB_KINDS
from sapwood.game import blocks
from sapwood.game.geometry import Pos, Vec, feet_cell, shift
from sapwood.game.tags import TREES, words
from sapwood.game.terrain import UNKNOWN

RADIUS, HEIGHT = 20, 8
"""How far to each side, and up and down, blocks are noticed."""

_MOST_BLOCKS, _MOST_MOBS, _MOST_DROPS, _MOST_CHESTS = 7, 5, 3, 4
_IN_THE_WAY = 12  # degrees off the line of sight
_COMPASS = words("north northeast east southeast south southwest west northwest")
_VALUABLE = words(
    "netherite elytra totem enchanted diamond emerald ender blaze named iron gold "
    "_pickaxe _sword _axe bow shield bucket _bed _shovel _hoe"
)
_NOTABLE = words(  # Endings of names, those that matter most first.
    "lava nether_portal spawner diamond_ore ancient_debris _bed crafting_table furnace smoker "
    "enchanting_table anvil _door _gate lever wheat carrots potatoes beetroots water"
)
_COMMON = (*(f"{tree}_log" for tree in TREES), *words("_ore sugar_cane pumpkin melon obsidian clay"))


def clock(time: int) -> str:
    minutes = (time + DAY_LENGTH // 4) % DAY_LENGTH * 24 * 60 // DAY_LENGTH
    return f"{minutes // 60:02}:{minutes % 60:02}"


def bearing(here: Vec, there: Sequence[float]) -> str:
    """Such as "12 northeast", or "3 west and 9 down"."""
    east, up, south = (end - start for start, end in zip(here, there, strict=True))
    way = _COMPASS[round(math.atan2(east, -south) / (math.pi / 4)) % len(_COMPASS)]
    level = f" and {abs(up):.0f} {'up' if up > 0 else 'down'}" if abs(up) > HEIGHT / 2 else ""
    return f"{math.hypot(east, south):.0f} {way}{level}"


def listed(counts: Mapping[str, int], most: int | None = None) -> str:
    """The most plentiful first. When some must be left out, the valuable ones are not."""
    kept = set(sorted(counts, key=lambda name: (_worth(name), -counts[name]))[:most])
    items = [f"{count} {name}" for name, count in Counter(counts).most_common() if name in kept]
    rest = f" and {len(counts) - len(items)} other kinds" if len(counts) > len(items) else ""
    return ", ".join(items) + rest or "nothing"


def carried(inventory: Inventory) -> Counter[str]:
    counts = inventory.plain.copy()
    for stack in inventory.special:
        counts[f"{'enchanted' if stack.enchantments else 'named'} {stack.item}"] += stack.count
    return counts


def gear(inventory: Inventory) -> Iterator[str]:
    equipment = inventory.equipment
    yield from line("Wearing", (stack.item for stack in equipment.armour if stack))
    yield from line("Holding", (stack.item for stack in (equipment.hand, equipment.offhand) if stack))


def mobs(here: Vec, near: Sequence[Entity]) -> Iterator[str]:
    """Each kind, the hostile first, with where its nearest is."""
    kinds: dict[str, list[Entity]] = {}
    for mob in sorted(
        (each for each in near if each.kind in MOB_KINDS), key=lambda mob: mob.kind != "hostile"
    ):
        kinds.setdefault(mob.name, []).append(mob)
    told = [
        f"{len(herd)} {name} ({bearing(here, herd[0].position)}, at {written(feet_cell(herd[0].position))})"
        for name, herd in kinds.items()
    ]
    return line("Mobs near", told[:_MOST_MOBS])


def drops(here: Vec, near: Sequence[Entity]) -> Iterator[str]:
    counts: Counter[str] = Counter()
    nearest: dict[str, Vec] = {}
    for drop in near:
        if drop.stack:
            counts[drop.stack.item] += drop.stack.count
            nearest.setdefault(drop.stack.item, drop.position)
    items = sorted(counts, key=_worth)[:_MOST_DROPS]
    return line(
        "On the ground", (f"{counts[item]} {item} ({bearing(here, nearest[item])})" for item in items)
    )


def gaze(ctx: Context, who: str, seen: Viewpoint) -> str:
    thing = looked_at(ctx, seen)
    return f"{who} faces {seen.facing}" + f' and looks at {thing} ("this", "that")' * bool(thing)


def looked_at(ctx: Context, seen: Viewpoint) -> str:
    """What a player looks at: a mob that is in the way, or else a block, or else nothing."""
    reach = math.dist(seen.eye, seen.block) + 2 if seen.block else SIGHT
    mobs = (each for each in ctx.senses.entities if each.kind in MOB_KINDS)
    if mob := seen.mob_in_view(mobs, _IN_THE_WAY, reach):
        return f"a {mob.name} at {written(feet_cell(mob.position))}"
    return f"{ctx.terrain.name(seen.block)} at {written(seen.block)}" if seen.block else ""


class BlocksAround:
    """The blocks around the body, read in one pass over a box of a fixed size."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._here = here = feet_cell(ctx.me.position)
        self._low = shift(here, -RADIUS, -HEIGHT, -RADIUS)
        padded = ctx.terrain.box(
            shift(self._low, -1, -1, -1), shift(here, RADIUS + 1, HEIGHT + 1, RADIUS + 1)
        )
        self._states = padded[1:-1, 1:-1, 1:-1]
        self._open = ~np.frombuffer(blocks.OPAQUE, np.bool_).take(padded) & (padded != UNKNOWN)
        self._exposed = np.zeros(self._states.shape, np.bool_)
        for axis in range(3):
            for way in (-1, 1):
                self._exposed |= np.roll(self._open, way, axis)[1:-1, 1:-1, 1:-1]

    def ground(self) -> Iterator[str]:
        """What most of the open ground is made of."""
        solid = np.frombuffer(blocks.SOLID, np.bool_).take(self._states) & (self._states != UNKNOWN)
        tops = np.bincount(self._states[solid & self._open[2:, 1:-1, 1:-1]])
        counts: Counter[str] = Counter()
        for state in tops.nonzero()[0].tolist():
            counts[blocks.name_of(state)] += int(tops[state])
        return line("Ground", (name for name, count in counts.most_common(3) if count > counts.total() / 8))

    def notable(self) -> Iterator[str]:
        """The nearest of each kind that is worth knowing of. Buried ones come last, if they may be sought."""
        ranks = _ranks()
        wanted = ranks.take(self._states) > 0
        found = self._nearest_of_each(wanted & self._exposed)
        told = [f"{name} at {written(pos)}" for name, pos in found.items()]
        if not self._ctx.conduct.exposed_only:
            buried = self._nearest_of_each(wanted & ~self._exposed).items()
            told += [f"buried {name} at {written(pos)}" for name, pos in buried if name not in found]
        return line("Blocks near", told[:_MOST_BLOCKS])

    def nearest(self, names: Iterable[str]) -> Pos | None:
        """The nearest of some blocks. A buried one counts if it may be sought."""
        flags = blocks.mask(names).take(self._states) & (self._exposed | (not self._ctx.conduct.exposed_only))
        return next(((x, y, z) for x, y, z in self._nearest(flags)[:1].tolist()), None)

    def unopened(self) -> Iterator[str]:
        """The chests in view that it has never looked in."""
        ctx = self._ctx
        cells = self._nearest(blocks.mask(CHESTS).take(self._states) & self._exposed)[: 16 * _MOST_CHESTS]
        chests = dict.fromkeys(whole(ctx, (x, y, z)) for x, y, z in cells.tolist())
        new = [pos for pos in chests if ctx.mind.containers.at(pos, ctx.senses.dimension) is None]
        told = [f"{ctx.terrain.name(pos)} at {written(pos)}" for pos in new[:_MOST_CHESTS]]
        return line("Not yet looked in", told + ["more"] * (len(new) > _MOST_CHESTS))

    def _nearest(self, flags: NDArray[np.bool_]) -> NDArray[np.intp]:
        """Positions as rows of x, y and z, nearest first."""
        cells: NDArray[np.intp] = np.argwhere(flags)[:, (2, 0, 1)] + self._low
        order: NDArray[np.intp] = np.square(cells - self._here).sum(axis=1).argsort(kind="stable")
        return cells[order]

    def _nearest_of_each(self, flags: NDArray[np.bool_]) -> dict[str, Pos]:
        cells = self._nearest(flags)
        x, y, z = (cells - self._low).T
        states, firsts = np.unique(self._states[y, z, x], return_index=True)
        found: dict[str, Pos] = {}
        for _, first, state in sorted(zip(_ranks()[states].tolist(), firsts, states.tolist(), strict=True)):
            found.setdefault(blocks.name_of(state), tuple(cells[first].tolist()))
        return found


def line(title: str, parts: Iterable[str]) -> Iterator[str]:
    """One line, or none if there is nothing to tell."""
    if text := ", ".join(parts):
        yield f"{title}: {text}"


def _worth(name: str) -> int:
    """The lower, the more valuable."""
    return next((rank for rank, word in enumerate(_VALUABLE) if word in name), len(_VALUABLE))


@cache
def _ranks() -> NDArray[np.uint8]:
    """By state, how early it is told of, from 1; 0 if never."""
    ranks = np.zeros(blocks.STATE_COUNT, np.uint8)
    for rank, ending in reversed([*enumerate((*_NOTABLE, *_COMMON), 1)]):
        ranks[blocks.mask(name for name in blocks.BLOCKS if name.endswith(ending))] = rank
    return ranks


_ranks()  # It would take too long on a tick.
