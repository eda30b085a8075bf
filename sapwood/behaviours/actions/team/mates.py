"""Where the team-mates are, what they carry and what they are working on."""

import math
from collections import Counter
from collections.abc import Iterator

from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.game.geometry import Pos
from sapwood.game.groups import count_held
from sapwood.game.nature import DEPTHS, TRUNKS

CARRIES, CAN_SPARE = "carries", "can spare"
"""The pins that hold a member's inventory, and the part of it that the others may ask for."""
FOUND = "has found"
"""The topic that tells the dimension, the name and the cell of a block that a member has set out for."""

_WORTH_ASKING = 48  # blocks
_CROWN, _TALLEST = 2, 32


def tell_of_find(ctx: Context, pos: Pos) -> None:
    """Call this on setting out for a block, so that a team-mate that is searching for one can come too."""
    if ctx.team.members and (name := ctx.terrain.name(pos)) not in DEPTHS:
        ctx.team.send(FOUND, (ctx.land.dimension, name, pos))


def mates_in_view(ctx: Context) -> Iterator[Entity]:
    return filter(None, (ctx.senses.player(name) for name in ctx.team.present if name != ctx.team.name))


def carried(ctx: Context, name: str) -> dict[str, int]:
    """How many of an item, or of a group, each member that is present carries."""
    holdings = ctx.team.pinned(CARRIES, dict[str, int])
    return {member: count_held(counts, name) for member, counts in holdings.items()}


def spares(ctx: Context) -> dict[str, Counter[str]]:
    """What a team's task may ask of each team-mate that is near, nearest first."""
    if not ctx.conscious.sharing.taking_part:
        return {}
    offers = ctx.team.pinned(CAN_SPARE, dict[str, int])
    near = sorted(
        (math.dist(mate.position, ctx.me.position), mate.label or "") for mate in mates_in_view(ctx)
    )
    return {
        name: Counter(offers[name])
        for distance, name in near
        if distance <= _WORTH_ASKING and name in offers and not ctx.land.failures.shuns(("borrow", name))
    }


def is_taken_by_a_mate(ctx: Context, pos: Pos) -> bool:
    """Whether a team-mate has claimed a block, the one above or below it, or the tree that it is part of."""
    x, y, z = pos
    for claim in ctx.team.taken:
        if isinstance(claim, tuple) and len(claim) == len(pos):
            apart, rise = max(abs(claim[0] - x), abs(claim[2] - z)), abs(claim[1] - y)
            if apart == 0 and rise <= 1:
                return True
            if apart <= _CROWN and rise <= _TALLEST and ctx.terrain.name(pos) in TRUNKS:
                return True
    return False
