"""Throwing things to a player, and seeing that they arrive."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sapwood.behaviours.actions.drops import collect_drops, lying
from sapwood.behaviours.actions.inventory import held, to_part_with
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.move.visit import go_to_player
from sapwood.behaviours.actions.results import LAG_TICKS, confirm, require
from sapwood.behaviours.actions.transfers import transfer, transferred
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.pickups import ITSELF
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Toss
from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game import blocks
from sapwood.game.drops import DESPAWN_TICKS
from sapwood.game.geometry import Pos, Vec, corners, eyes, feet_cell, shift, standing_in
from sapwood.game.groups import count_held, members
from sapwood.game.routing import At, Away, Near
from sapwood.game.sight import can_see
from sapwood.game.stacks import tally
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, phase

_OFFER_TICKS = 200
_LANDING_TICKS = 15
_TOO_CLOSE, _THROWING_RANGE = 1.9, 2.6
_CLEAR_OF_IT = 2.5  # blocks from a drop at which it is not picked up again
_IN_VIEW = 8
_LOITERING = 4  # blocks from a gift within which someone else might take it
_SIDESTEP = partial(travel, alter=False, effort=200)
_SCRAMBLE = partial(travel, effort=1000)


def hand_over(ctx: Context, job: Job, player: str, item: str, total: int) -> Script:
    """Give a player items that are held, and wait until they have picked them up.

    Team-mates take turns, or they would catch each other's gifts.
    """
    return ctx.team.in_turn(f"giving to {player.casefold()}", _hand_over(ctx, job, player, item, total))


def _hand_over(ctx: Context, job: Job, player: str, item: str, total: int) -> Script:
    items, thrown = members(item), (yield from transferred(ctx, job))
    offer = _Offer(ctx, job, player, item, resumed=thrown > 0)
    if thrown > offer.given():
        yield from offer.catch_up()
        thrown = job.notes["moved"]
    if max(thrown, offer.given()) < total:
        yield from phase(f"go to {player}", line_up(ctx, player, missed=job.notes.get("missed", False)))
        if thrown + held(ctx, item) < total:
            raise Failed(f"I used some of the {spoken(item)} on the way")
        offer.renew()
        yield from phase("throw", throw(ctx, job, item, total, lambda: aim_at(ctx, player)))
    if offer.given() < total:
        yield from phase("stand back", stand_back(ctx, items))
        yield from phase(f"wait for {player} to pick it up", offer.see_through(total))
    job.result = f"gave {'you' if player == job.requester else player} {total} {spoken(item)}"
    if job.notes.get("unseen"):
        job.result += ", which was picked up while I was away"


def was_picked_up(job: Job) -> bool:
    """Whether the player has picked up all of a gift."""
    return "total" in job.notes and bool(job.notes.get("given", 0) >= job.notes["total"])


class _Offer:
    """Follows what becomes of the items thrown to a player."""

    def __init__(self, ctx: Context, job: Job, player: str, item: str, resumed: bool) -> None:
        self._ctx, self._job, self._player, self._item = ctx, job, player, item
        items = self._items = members(item)
        self._restarted = items[0] not in ctx.knowledge.pickups.takers
        self._takers: Counter[str] = (
            ctx.knowledge.pickups.takers.get(items[0], Counter()) if resumed else Counter()
        )
        ctx.knowledge.pickups.takers.update(dict.fromkeys(items, self._takers))

    def given(self) -> int:
        notes = self._job.notes
        notes["given"] = notes.get("given", 0) + self._takers.pop(self._player.casefold(), 0)
        return int(notes["given"])

    def renew(self) -> None:
        """Start the clock for a throw. What the body picked up before it was no part of the gift."""
        self._takers.pop(ITSELF, 0)
        ctx, notes = self._ctx, self._job.notes
        spot = _feet_of(ctx, self._player)
        notes["waited"], notes["spot"], notes["onlookers"] = 0, spot, self._onlookers(spot)
        notes["stock"], notes["time"] = held(ctx, self._item) + notes.get("moved", 0), ctx.senses.time

    def catch_up(self) -> Script:
        """Work out what became of a throw while the body was away, offline or not running.

        What is neither on the ground nor back in the inventory is the player's, unless someone else was near
        or it has had time to despawn.
        """
        ctx, notes, takers = self._ctx, self._job.notes, self._takers
        if "spot" not in notes:
            return
        x, y, z = notes["spot"]
        if math.dist(ctx.me.position, (x, y, z)) > _IN_VIEW:
            yield from trek(ctx, Near((x, y, z), _IN_VIEW / 2))
        yield from ctx.wait(LAG_TICKS)
        if self._restarted:
            out = notes["moved"] - self.given()
            notes["moved"] -= max(0, min(out, held(ctx, self._item) + notes["moved"] - notes["stock"]))
            takers.pop(ITSELF, 0)
        around = (each for each in ctx.senses.entities if math.dist(each.position, (x, y, z)) <= _IN_VIEW)
        drops = tally(each.stack for each in around if each.kind == "item")
        gone = notes["moved"] - self.given() - takers.total() - count_held(drops, self._item)
        despawned = (ctx.senses.time - notes["time"]) % DAY_LENGTH >= DESPAWN_TICKS
        if gone > 0 and not (despawned or notes["onlookers"] or self._onlookers((x, y, z))):
            notes["given"], notes["unseen"] = notes["given"] + gone, True

    def _onlookers(self, spot: Vec) -> bool:
        others = (each for each in self._ctx.senses.entities if each.kind == "player")
        near = (each.label or "" for each in others if math.dist(each.position, spot) <= _LOITERING)
        return any(name.casefold() != self._player.casefold() for name in near)

    def see_through(self, total: int) -> Script:
        """Wait for the player to pick it all up. What they leave is taken back, and the gift has failed."""
        notes, takers = self._job.notes, self._takers
        while self.given() + takers[ITSELF] < total and notes.setdefault("waited", 0) < _OFFER_TICKS:
            notes["waited"] += 1
            yield None
        yield from collect_drops(
            self._ctx, self._items, enough=lambda: self.given() + takers[ITSELF] >= total
        )
        if (left := total - self.given()) <= 0:
            return
        back = min(takers.pop(ITSELF, 0), left)
        notes["moved"] -= back
        self._job.progress(self.given(), total, "taken back")
        if back == left:
            notes["missed"] = True
            raise Failed(f"{self._player} did not pick it up, so I took it back")
        if takers:
            raise Impossible(f"{', '.join(takers)} picked it up instead")
        raise Impossible(f"I threw it, but did not see {self._player} pick it up")


def _feet_of(ctx: Context, name: str) -> Vec:
    if (player := ctx.senses.player(name)) is None:
        raise Failed(f"I lost sight of {name}")
    return player.position


@dataclass(frozen=True)
class _ClearThrow:
    """A throw away from someone, no lower than they are, and with their feet in sight.

    No cactus, fire or lava lies between, as that would destroy the gift.
    """

    feet: Vec

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        here, (x, y, z) = standing_in(pos), self.feet
        in_range = _TOO_CLOSE <= math.dist(here[::2], (x, z)) <= _THROWING_RANGE and -0.6 < here[1] - y <= 2
        if not (in_range and can_see(terrain, eyes(here), (x, y + 0.1, z))):
            return False
        low, high = corners(pos, feet_cell(self.feet))
        return not any(blocks.HARMFUL[state] for state in terrain.box(shift(low, dy=-1), high).flat)

    def gap(self, pos: Pos) -> float:
        return Near(self.feet, _THROWING_RANGE / 2).gap(pos)


def line_up(ctx: Context, name: str, *, missed: bool) -> Script:
    """Stand a throw away, as from closer the thrower is as likely to catch it. After a miss, go right up."""
    yield from go_to_player(ctx, name, _THROWING_RANGE)
    feet = _feet_of(ctx, name)
    for go in _SIDESTEP, _SCRAMBLE:
        with suppress(Failed):
            return (yield from go(ctx, At(feet_cell(feet)) if missed else _ClearThrow(feet)))


def aim_at(ctx: Context, name: str) -> Vec:
    """At the feet of someone level or lower. Up a step, that would fall short, so it is lobbed."""
    x, y, z = _feet_of(ctx, name)
    return x, y + max(y - ctx.me.position[1], 0), z


def throw(ctx: Context, job: Job, name: str, total: int, aim: Callable[[], Vec]) -> Script:
    while (left := total - (yield from transferred(ctx, job))) > 0:
        stacks = to_part_with(ctx.inventory, members(name), left)
        if not stacks:
            raise Impossible(f"I have no {spoken(name)} left")
        if not (yield from transfer(ctx, job, Toss(*stacks[0], aim()), total)):
            raise Failed(f"I could not throw the {spoken(name)}")


def throw_once(ctx: Context, toss: Toss) -> Script:
    """Unlike `throw`, this keeps no notes, so it is for a reflex that works out afresh what is left."""
    had = ctx.senses.inventory[toss.item]
    require((yield from ctx.do(toss)), deed := "throw it")
    yield from confirm(lambda: ctx.senses.inventory[toss.item] < had, deed)


def stand_back(ctx: Context, items: tuple[str, ...]) -> Script:
    """Keep out of range of what was just thrown, so as not to pick it up again."""
    yield from ctx.wait(_LANDING_TICKS)
    if drops := lying(ctx, items, within=_CLEAR_OF_IT):
        with suppress(Failed):
            yield from _SIDESTEP(ctx, Away([drop.position for drop in drops], _CLEAR_OF_IT))
