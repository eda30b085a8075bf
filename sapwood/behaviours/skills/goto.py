"""Going somewhere."""

from pydantic import Field

from sapwood.behaviours.actions.crossing.go_to import go_to_dimension
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.move.visit import foothold, go_to, go_to_player, is_with
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Destination, coordinates
from sapwood.behaviours.words import spoken
from sapwood.game.dimensions import DIMENSIONS, dimension_of
from sapwood.game.geometry import Pos
from sapwood.game.routing import Open, Toward
from sapwood.game.spelling import either
from sapwood.mind.privacy import confidant_of, fit_for
from sapwood.trees import Script

_SURFACE = ("surface", "outside")
_DIMENSIONS = {name.removeprefix("the_"): name for name in DIMENSIONS} | {name: name for name in DIMENSIONS}


class GoTo(Step):
    """Go to a position, player, named place or dimension."""

    verb = "goto"
    orders = ("goto {where}", "go|walk|return [back] to {where}", "go|return home", "enter {where}")
    attempts = 2
    arrives = True
    where: Destination = Field("home", description="x y z or name")

    def run(self, ctx: Context, job: Job) -> Script:
        if (dimension := self._dimension(ctx)) is not None:
            yield from go_to_dimension(ctx, job, dimension)
        match self._destination(ctx, job):
            case (x, y, z):
                yield from go_to(ctx, (x, y, z))
            case str(player):
                yield from go_to_player(ctx, player)
            case Toward() | Open() as goal:
                yield from trek(ctx, goal)

    def done(self, ctx: Context, job: Job) -> bool:
        if not job.finished:
            return False
        if (where := self._destination(ctx, job)) is None:
            return self._dimension(ctx) is None
        if isinstance(where, str):
            return is_with(ctx, where)
        goal = foothold(ctx, where) if isinstance(where, tuple) else where
        return goal.reached(ctx.terrain, standpoint(ctx))

    def settles(self) -> bool:
        return self.where.casefold() == "home"

    def objection(self, ctx: Context) -> str | None:
        return f"I keep away from {self.where}" if ctx.mind.relationship(self.where).distrusted else None

    def _dimension(self, ctx: Context) -> str | None:
        """The dimension that it must get to first, if it is not there."""
        place = ctx.mind.places.find(self.where)
        there = place.region if place else _DIMENSIONS.get(self.where.casefold().removeprefix("the "))
        return there if there in DIMENSIONS and there != dimension_of(ctx.senses.dimension).name else None

    def _destination(self, ctx: Context, job: Job) -> Pos | str | Toward | Open | None:
        """A cell, a player's name, a point on the map or the open air. None for anywhere in a dimension."""
        numbers, place = coordinates(self.where), ctx.mind.places.find(self.where)
        if place is not None:
            if place.region != ctx.senses.dimension:
                raise Impossible(f"{place.name} is in the {spoken(place.region)}")
            numbers = place.at
        name = job.requester if self.where.casefold() == "me" else self.where
        if len(numbers) == 3:
            return numbers[0], numbers[1], numbers[2]
        if numbers:
            return Toward(numbers[0] + 0.5, numbers[1] + 0.5, radius=1)
        if ctx.senses.is_online(name):
            return name
        if name.casefold().removeprefix("the ") in _DIMENSIONS:
            return None
        if name.casefold() in _SURFACE:
            return Open()
        known = [place.name for place in fit_for(confidant_of(job.task), ctx.mind.places.values())][-5:]
        hint = f"I know {either(known)}" if known else 'name a place with "remember this as NAME"'
        raise Impossible(f"I know no place or player called {name}; {hint}")
