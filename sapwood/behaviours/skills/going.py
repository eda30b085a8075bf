"""Skills that go somewhere: go to, come, follow and explore."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Destination, Player, coordinates, spoken, whom, written
from sapwood.behaviours.skills.labour.pack import held
from sapwood.behaviours.skills.labour.reaching import Meet, close_in
from sapwood.behaviours.skills.labour.seeking import NotFound, easiest_source, roam, searching
from sapwood.behaviours.skills.labour.trekking import trek
from sapwood.behaviours.skills.obtain import obtain
from sapwood.behaviours.skills.travel import travel
from sapwood.bridge.commands import Look
from sapwood.game import blocks
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, Vec, centre, eyes, feet_cell, shift, standing_in
from sapwood.game.names import read_blocks, read_mob, split_count
from sapwood.game.routing import At, Goal, Ground, Means, Near, Open, Toward
from sapwood.game.spelling import UnknownName, either
from sapwood.trees import Failed, Script

T = TypeVar("T")

_SPARE_BLOCKS = 4
_IN_VIEW = 32  # from this close, the spot itself can be judged
_HEELS = 4.0
_FOLLOWING_PAUSE = 40
_MOST_DEAD_ENDS = 10
_OUTING_TICKS = 60 * TICKS_PER_SECOND
_SURFACE = ("surface", "outside")


def go_to(ctx: Context, pos: Pos) -> Script:
    """Go to a cell; or to the nearest foothold, if it is in a block or in mid-air."""
    if math.dist(pos[::2], ctx.me.position[::2]) > _IN_VIEW:
        yield from trek(ctx, Toward(pos[0], pos[2], _IN_VIEW / 2))
    yield from _climbing(ctx, pos[1], lambda: trek(ctx, _foothold(ctx, pos)))


def _climbing(ctx: Context, height: float, journey: Callable[[], Script[T]]) -> Script[T]:
    """Make a journey. If it fails below its goal, dig up enough blocks to pillar with and try once more."""
    try:
        return (yield from journey())
    except Failed:
        rise = math.ceil(height - ctx.me.position[1])
        if not 1 < rise <= _IN_VIEW or held(ctx, "building_block") >= rise + _SPARE_BLOCKS:
            raise
    yield from obtain(ctx, {"building_block": rise + _SPARE_BLOCKS})
    return (yield from journey())


def _foothold(ctx: Context, pos: Pos) -> Goal:
    state = ctx.terrain.state
    for rise in (0, 1, -1, 2, -2, -3):
        floor, feet, head = (state(*shift(pos, dy=rise + dy)) for dy in (-1, 0, 1))
        supported = blocks.HEIGHT[floor] in range(8, 17) or blocks.WATER[feet]
        if supported and not (blocks.SOLID[feet] or blocks.SOLID[head] or blocks.HARMFUL[feet]):
            return At(shift(pos, dy=rise))
    return Near(standing_in(pos), 1.5)


def _beneath(ctx: Context, position: Vec) -> Vec:
    """The ground under someone who is flying or falling. Anyone else is where they are."""
    x, y, z = feet_cell(position)
    ground = Ground(ctx.terrain, Means())
    if ground.holds(ground.footing(position)):
        return position
    level = next((level for level in range(y, y - _IN_VIEW, -1) if ground.holds((x, level, z))), y)
    return position[0], level, position[2]


def go_to_player(ctx: Context, name: str, radius: float = 2.5) -> Script:
    """Go and stand by a player. If they are out of sight, it looks where it last saw them."""

    def locate() -> Vec | None:
        player = ctx.senses.player(name)
        return _beneath(ctx, player.position) if player else None

    def meet() -> Script[bool]:
        return close_in(ctx, locate, trek, radius)

    while not (yield from _climbing(ctx, (locate() or ctx.me.position)[1], meet)):
        if name.casefold() not in map(str.casefold, ctx.senses.players):
            raise Impossible(f"{name} is not on the server")
        dimension, pos = ctx.fieldwork.last_seen.get(name.casefold(), ("", None))
        if pos is not None and dimension == ctx.senses.dimension:
            yield from trek(
                ctx, Near(standing_in(pos), 4), until=lambda: ctx.senses.tick % 10 == 0 and locate()
            )
        if locate() is None:
            raise Impossible(f'I cannot see {name}; tell me where to go with "goto X Y Z"')


class GoTo(Step):
    """Go to a position, player or named place."""

    verb = "goto"
    orders = ("goto {where}", "go|walk|return [back] to {where}", "go|return home")
    attempts = 2
    where: Destination = Field("home", description="x y z or name")

    def run(self, ctx: Context, job: Job) -> Script:
        numbers, place = coordinates(self.where), ctx.mind.places.find(self.where)
        if place is not None:
            if place.region != ctx.senses.dimension:
                raise Impossible(f"{place.name} is in the {spoken(place.region)}")
            numbers = place.at
        name = job.requester if self.where.casefold() == "me" else self.where
        if len(numbers) == 3:
            yield from go_to(ctx, (numbers[0], numbers[1], numbers[2]))
        elif numbers:
            yield from trek(ctx, Toward(numbers[0] + 0.5, numbers[1] + 0.5, radius=1))
        elif name.casefold() in map(str.casefold, ctx.senses.players):
            yield from go_to_player(ctx, name)
        elif name.casefold() in _SURFACE:
            yield from trek(ctx, Open())
        else:
            known = list(ctx.mind.places)[-5:]
            hint = f"I know {either(known)}" if known else 'name a place with "remember this as NAME"'
            raise Impossible(f"I know no place or player called {name}; {hint}")


class Come(Step):
    """Go to whoever asked."""

    orders = ("come [back] [here]", "come [back] to me", "come over [here]")

    def run(self, ctx: Context, job: Job) -> Script:
        yield from go_to_player(ctx, job.requester)


class Follow(Step):
    """Follow a player until told otherwise."""

    orders = ("follow [{player}]", "come with {player}")
    endless = True
    player: Player = "me"

    def run(self, ctx: Context, job: Job) -> Script:
        name, dead_ends = whom(self.player, job), 0
        while True:
            player = ctx.senses.player(name)
            if player and Meet(_beneath(ctx, player.position), _HEELS).holds(ctx.terrain, ctx.me.position):
                ctx.start(Look(eyes(player.position)))
                yield from ctx.wait(5)
                continue
            try:
                yield from go_to_player(ctx, name, radius=3)
                dead_ends = 0
            except Failed as failure:
                dead_ends += 1
                if isinstance(failure, Impossible) or dead_ends >= _MOST_DEAD_ENDS:
                    raise
                yield from ctx.wait(_FOLLOWING_PAUSE)
            yield None


def _findable(text: str) -> tuple[str, ...]:
    with suppress(UnknownName):
        return (read_mob(text),)
    return read_blocks(text)


def _check_findable(text: str) -> str:
    _findable(text)
    return split_count(text)[1]


class Explore(Step):
    """Roam for a minute, or until a block or mob is found."""

    orders = ("explore [for {find}]", "find|locate {find}", "search|look for {find}")
    attempts = 1
    find: Annotated[str, AfterValidator(_check_findable)] | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        if self.find is None:
            yield from self._wander(ctx, job)
        else:
            yield from searching(ctx, job.notes, lambda: self._spot(ctx, job, _findable(self.find or "")))

    def _wander(self, ctx: Context, job: Job) -> Script:
        origin, dead_ends = tuple(job.notes.setdefault("from", list(ctx.me.position))), 0
        while job.notes.setdefault("roamed", 0) < _OUTING_TICKS:
            began = ctx.senses.tick
            try:
                yield from roam(ctx, origin)
            except Failed:
                dead_ends += 1
                if dead_ends >= _MOST_DEAD_ENDS:
                    raise
            finally:
                job.notes["roamed"] += ctx.senses.tick - began + 1
        job.result = f"explored as far as {written(feet_cell(ctx.me.position))}"

    def _spot(self, ctx: Context, job: Job, names: tuple[str, ...]) -> Script:
        mobs = (feet_cell(entity.position) for entity in ctx.senses.entities if entity.name in names)
        pos = next(mobs, None) or (yield from easiest_source(ctx, names, lambda pos: True))
        if pos is None:
            raise NotFound(names)
        job.result = f"found {spoken(self.find or '')} at {written(pos)}"
        with suppress(Failed):  # what is buried is only pointed out
            yield from travel(ctx, Near(centre(pos), 4), alter=False, effort=2000)
