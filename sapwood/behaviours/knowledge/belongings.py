"""Which dropped stacks are other players'. That is told from where and when each first shows."""

import math
import re
from collections import deque
from collections.abc import Container
from itertools import product
from typing import NamedTuple

from cachetools import FIFOCache
from msgspec import Struct

from sapwood.bridge import Entity, Senses
from sapwood.bridge.events import Announced, Died, Hurt
from sapwood.game.drops import DESPAWN_TICKS
from sapwood.game.geometry import Pos, Vec, cell, centre, shift
from sapwood.game.mobs import MOBS
from sapwood.game.stacks import Stack
from sapwood.game.tags import TAGS
from sapwood.game.throws import is_thrown_from, landing
from sapwood.mind.memory import Memory

_KEPT = 1024
_SPILLS_KEPT = 64
_AT_ONCE = 8  # ticks between a drop and the event that explains it, which may come in either order
_BY_A_BODY, _BY_A_BLOCK, _SCATTER = 2.5, 1.0, 8.0
_CATCH, _LONG_THROW = 3.5, 8.0
_DETOUR = 30.0
_LITTLE = 4  # of an item, as much as lies about by chance
_PICKUP_BOX = tuple(product((-1, 0, 1), (-1, 0), (-1, 0, 1)))
_OUT_OF_SIGHT = 24.0  # what first shows so far off may have lain there for minutes
_OBITUARY = re.compile(
    r"(\S+) (was|fell|died|drowned|burned|blew|tried|hit|went|walked|starved|suffocated|withered|froze) ?"
)
_LITTER = frozenset(
    (
        *TAGS["saplings"],
        "stick",
        "apple",
        "egg",
        *("string", "spider_eye", "gunpowder"),
        *(
            drop.item
            for mob in MOBS.values()
            if mob.temper == "animal" or mob.burns_in_daylight
            for drop in mob.natural_drops
        ),
    )
)
"""What turns up on the ground by itself."""


class Belonging(Struct, frozen=True):
    owner: str
    stack: Stack
    thrown: bool = False


class _Spill(NamedTuple):
    """What leaves drops within `reach` of a point. With no `owner`, they are free for the taking."""

    owner: str | None
    at: Vec
    reach: float
    tick: int


class Belongings:
    """A stack is a player's if they died with it, dug it, killed for it, or threw it, unless to the body."""

    def __init__(self, memory: Memory) -> None:
        self.mates: Container[str] = ()
        """What a team-mate drops is nobody's to be given back."""
        self._memory = memory
        self._theirs = memory.shelf("dropped belongings", Belonging, _KEPT)
        self._seen: FIFOCache[int, None] = FIFOCache(4 * _KEPT)
        self._fresh: deque[tuple[int, Entity]] = deque(maxlen=_KEPT)
        self._spills: deque[_Spill] = deque(maxlen=_SPILLS_KEPT)
        self._hunters: FIFOCache[int, str | None] = FIFOCache(_SPILLS_KEPT)
        self._lately_dead: dict[str, tuple[Vec | None, int]] = {}
        self._returned: FIFOCache[str, tuple[str, int]] = FIFOCache(_SPILLS_KEPT)
        self._before: Senses | None = None
        self._arrived = 0

    def of(self, drop: int, item: str) -> Belonging | None:
        """Whose a dropped stack is, by its id, if it is another player's."""
        known = self._theirs.get(str(drop)) if self._theirs else None
        return known if known and known.stack.item == item and known.owner not in self.mates else None

    def died_at(self, player: str) -> Vec | None:
        """Where a player last died, if that was in view."""
        return self._lately_dead.get(player, (None, 0))[0]

    def is_being_fetched(self, drop: Entity, senses: Senses) -> bool:
        """Whether a stack is a team-mate's spoil, and they are still there to pick it up."""
        known = self._theirs.get(str(drop.id)) if self.mates else None
        mate = (
            senses.player(known.owner) if known and known.owner in self.mates and not known.thrown else None
        )
        return mate is not None and math.dist(mate.position, drop.position) <= _SCATTER

    def in_the_way(self, senses: Senses) -> dict[Pos, float]:
        """The cells from which it would pick up other players' things, each with a detour's ticks."""
        drops = (e for e in senses.entities if e.stack and self.of(e.id, e.stack.item))
        return {shift(cell(drop.position), *offset): _DETOUR for drop in drops for offset in _PICKUP_BOX}

    def dug(self, pos: Pos, digger: str | None, tick: int) -> None:
        """Call this when a player, or with None the body, has changed a block."""
        self._spill(_Spill(digger, centre(pos), _BY_A_BLOCK, tick))

    def returning(self, owner: str, item: str, tick: int) -> None:
        """What the body is about to throw of an item is a player's."""
        self._returned[item] = owner, tick

    def observe(self, senses: Senses) -> None:
        before, self._before = self._before or senses, senses
        if not senses.players:
            return
        if before is senses or math.dist(before.me.position, senses.me.position) > _SCATTER:
            self._arrived = senses.tick  # as when it respawns
        for event in senses.events:
            if type(event) is Hurt:
                self._hunters[event.entity] = None if event.by is None else _name_of(event.by, senses, before)
            elif type(event) is Died:
                self._died(event, senses, before)
            elif type(event) is Announced and (found := _OBITUARY.match(event.text)):
                at, tick = self._lately_dead.get(name := found[1], (None, 0))
                if name in senses.players and (at is None or senses.tick - tick > _AT_ONCE):
                    self._lately_dead[name] = None, senses.tick
        seen = self._seen
        for drop in [each for each in senses.entities if each.stack and each.id not in seen]:
            seen[drop.id] = None
            if drop.stack and not self.of(drop.id, drop.stack.item):
                self._fresh.append((senses.tick, drop))
                self._trace(drop, senses)

    def _died(self, event: Died, senses: Senses, before: Senses) -> None:
        if player := _name_of(event.entity, senses, before):
            self._lately_dead[player] = event.at, senses.tick
        owner = player or (None if event.entity == senses.me.id else self._hunters.get(event.entity))
        self._spill(_Spill(owner, event.at, _BY_A_BODY, senses.tick))

    def _spill(self, spill: _Spill) -> None:
        self._spills.append(spill)
        while self._fresh and self._fresh[0][0] < spill.tick - _AT_ONCE:
            self._fresh.popleft()
        for _, drop in self._fresh:
            if self._cause_of(drop, spill.tick) is spill:
                self._note(drop, spill.owner)

    def _cause_of(self, drop: Entity, tick: int) -> _Spill | None:
        def gap(spill: _Spill) -> float:
            return math.dist(spill.at, drop.position)

        causes = (each for each in self._spills if tick - each.tick <= _AT_ONCE and gap(each) <= each.reach)
        return min(causes, key=gap, default=None)

    def _trace(self, drop: Entity, senses: Senses) -> None:
        owner, thrown = self._returned.get(drop.stack.item if drop.stack else "", (None, 0))
        if owner and senses.tick - thrown <= 2 * _AT_ONCE:
            self._note(drop, owner)
        elif spill := self._cause_of(drop, senses.tick):
            self._note(drop, spill.owner)
        elif self._may_be_old(drop, senses) and (dead := self._dropped_by_the_dead(drop, senses)):
            self._note(drop, dead)
        elif (thrower := _thrower(drop, senses)) and not _is_for_the_body(drop, thrower, senses):
            self._note(drop, thrower.label, thrown=True)

    def _may_be_old(self, drop: Entity, senses: Senses) -> bool:
        """Whether a stack has just come into view, and need not have just been dropped."""
        is_far = math.dist(drop.position, senses.me.position) > _OUT_OF_SIGHT
        return is_far or senses.tick - self._arrived <= _AT_ONCE

    def _dropped_by_the_dead(self, drop: Entity, senses: Senses) -> str | None:
        """Whoever has lately died where a stack lies, or unseen if it lies among more than litter."""
        for player, (at, tick) in self._lately_dead.items():
            if senses.tick - tick > DESPAWN_TICKS:
                continue
            if at is not None and math.dist(at, drop.position) <= _SCATTER:
                return player
            heap = (e.stack for e in senses.entities if math.dist(e.position, drop.position) <= _SCATTER)
            if at is None and any(
                stack and (stack.item not in _LITTER or stack.count > _LITTLE) for stack in heap
            ):
                return player
        return None

    def _note(self, drop: Entity, owner: str | None, *, thrown: bool = False) -> None:
        if owner and drop.stack:
            self._theirs[str(drop.id)] = Belonging(owner, drop.stack, thrown)
            self._memory.save_within(0)
        else:
            self._theirs.pop(str(drop.id), None)


def _name_of(entity: int, senses: Senses, before: Senses) -> str | None:
    """The name of another player. One who has just died may only be in the senses `before`."""
    found = senses.entity(entity) or before.entity(entity)
    return found.label if found and found.kind == "player" else None


def _thrower(drop: Entity, senses: Senses) -> Entity | None:
    def gap(feet: Vec) -> float:
        return math.dist(feet[::2], drop.position[::2])

    players = (e for e in senses.entities if e.kind == "player" and is_thrown_from(e.position, drop.position))
    nearest = min(players, key=lambda player: gap(player.position), default=None)
    mine = is_thrown_from(senses.me.position, drop.position)
    return None if nearest and mine and gap(senses.me.position) <= gap(nearest.position) else nearest


def _is_for_the_body(drop: Entity, thrower: Entity, senses: Senses) -> bool:
    """Whether a throw lands by the body or heads for it, and by nobody else sooner."""
    spot, here = landing(drop.position, drop.velocity), senses.me.position
    miss, apart = math.dist(spot, here), math.dist(thrower.position, here)
    heads_here = apart <= _LONG_THROW and apart - miss >= 0.7 * math.dist(thrower.position, spot)
    others = (e for e in senses.entities if e.kind == "player" and e is not thrower)
    caught = any(math.dist(spot, other.position) < min(miss, _CATCH) for other in others)
    return (miss <= _CATCH or heads_here) and not caught
