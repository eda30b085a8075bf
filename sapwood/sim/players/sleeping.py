"""Beds."""

from functools import partial

from sapwood.bridge.commands import Failure
from sapwood.bridge.refusals import Refusal
from sapwood.game import blocks
from sapwood.game.geometry import Pos, beside, centre, shift, standing_in
from sapwood.game.placement.support import other_part
from sapwood.sim.explosion import blast
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.players.avatar import Avatar

DOZING_TICKS = 100
BED_POWER = 5
"""Where there is no night, a bed blows up with this."""
BED_REACH, BED_REACH_UP = 3, 2
MONSTER_RANGE, MONSTER_RANGE_UP = 8, 5


def lie_down(player: Avatar, pos: Pos) -> None:
    level = player.level
    halves = [pos, other_part(pos, level.terrain.state(*pos)) or pos]
    if not any(_is_beside(player, half) for half in halves):
        raise Refusal(Failure.OUT_OF_REACH, f"a bed must be within {BED_REACH} blocks")
    if any(blocks.OPAQUE[level.terrain.state(*beside(half, "up"))] for half in halves):
        raise Refusal(Failure.REFUSED, "the bed is obstructed")
    if not level.dimension.days:
        level.set_block(pos, blocks.AIR)
        blast(level, centre(pos), BED_POWER)
        return
    if blocks.properties(level.terrain.state(*pos))["occupied"] == "true":
        raise Refusal(Failure.REFUSED, "the bed is occupied")
    player.bed = pos
    if not level.clock.night:
        raise Refusal(Failure.REFUSED, "a bed can be slept in only at night")
    near = level.sectors.within(
        shift(pos, -MONSTER_RANGE, -MONSTER_RANGE_UP, -MONSTER_RANGE),
        shift(pos, MONSTER_RANGE + 1, MONSTER_RANGE_UP, MONSTER_RANGE + 1),
    )
    if any(isinstance(thing, Monster) for thing in near):
        raise Refusal(Failure.REFUSED, "there are monsters nearby")
    player.asleep_since = player.rested_at = level.clock.tick
    level.once((player.id, "sleep"), DOZING_TICKS, partial(_doze, player))


def _is_beside(player: Avatar, half: Pos) -> bool:
    x, y, z = standing_in(half)
    return max(abs(player.x - x), abs(player.z - z)) <= BED_REACH and abs(player.y - y) <= BED_REACH_UP


def _doze(player: Avatar) -> None:
    """The night passes once everyone who is not in creative mode has slept for five seconds."""
    level, clock = player.level, player.level.clock
    if player.asleep_since is None:
        return
    if clock.night and all(
        other.creative or (other.asleep_since is not None and clock.tick - other.asleep_since >= DOZING_TICKS)
        for other in level.players
    ):
        clock.time = 0
    if clock.night and player.bed and level.terrain.name(player.bed).endswith("_bed"):
        level.once((player.id, "sleep"), 1, partial(_doze, player))
    else:
        player.asleep_since = None
