"""Taking down what it built."""

import math
import re
from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.earth.permission import CONTAINERS, ask_permission, grant_permission
from sapwood.behaviours.actions.earth.step import EarthworkStep
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.works import OwnStructure
from sapwood.behaviours.words import spoken, written
from sapwood.game.earthworks import ANY, MOST_CELLS, Scatter, Shape, packed
from sapwood.game.geometry import Face, Vec, centre, in_box
from sapwood.game.names import read_mob
from sapwood.game.spelling import UnknownName
from sapwood.trees import Script

_ANYTHING = ("it", "this", "that", "building", "what you built", "what you made")
_NEARBY = 128


def _structure(name: str) -> str:
    name = re.sub(r"^(the|this|that|my|our|your) ", "", " ".join(spoken(name).casefold().split()))
    if not re.fullmatch(r"[^\W\d][\w' -]{0,60}", name):
        raise ValueError('Name something that I built, as in "take down the house".')
    try:
        mob = None if name in _ANYTHING else read_mob(name)
    except UnknownName:
        return name
    if mob:
        raise ValueError(f'To fight, say "attack {spoken(mob)}".')
    return name


class Demolish(EarthworkStep):
    """Take down something that you built."""

    orders = (
        "demolish|destroy|dismantle {what}",
        "take|tear|knock|pull down {what}",
        "take|tear|knock {what} down",
    )
    tenses = "take down", "took down"
    what: Annotated[str, AfterValidator(_structure)] = "building"

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        seen = viewpoint(ctx, job)
        pointed = centre(seen.block) if seen.block else seen.eye
        named = [each for each in ctx.land.works.structures(seen.eye, _NEARBY) if self._means(each)]
        for structure in sorted(named, key=lambda each: each.distance(pointed) > 0):
            if (standing := structure.standing(ctx.terrain)).sum() > MOST_CELLS:
                raise Impossible(f"it has over {MOST_CELLS:,} blocks; have me clear it in parts")
            if standing.any():
                job.notes["name"] = name = structure.name
                heading = _toward(structure, ctx.me.position) if name == "bridge" else None
                shape = Scatter(structure.low, structure.high, packed(standing), structure.ground, heading)
                return shape, f"the {name} at {written(structure.low)}"
        what = "nothing" if self.what in _ANYTHING else f"no {self.what}"
        raise Impossible(f"I have built {what} that I can see. For anything else, say clear X Y Z to X Y Z")

    def prepare(self, ctx: Context, job: Job, shape: Shape) -> Script:
        work = shape.earthwork()
        stores = work.cells(CONTAINERS.take(ctx.terrain.box(work.low, work.high)) & (work.wanted != ANY))
        if store := next(iter(stores), None):
            name = spoken(ctx.terrain.name(store))
            yield from ask_permission(
                ctx, job, f"Whatever is in the {name} at {written(store)} will spill. Go ahead?"
            )
        grant_permission(job)

    def run(self, ctx: Context, job: Job) -> Script:
        yield from super().run(ctx, job)
        work, name = self.shape(job).earthwork(), job.notes["name"]
        ctx.land.works.forget(name, work.low)
        ctx.land.farms.forget(work.low)
        place = ctx.mind.places.find(name)
        if place and in_box(place.at, work.low, work.high):
            ctx.mind.places.forget(name)

    def _means(self, structure: OwnStructure) -> bool:
        return self.what in _ANYTHING or set(self.what.split()) <= set(structure.name.casefold().split())

    def __str__(self) -> str:
        return f"take down the {'building' if self.what in _ANYTHING else self.what}"


def _toward(bridge: OwnStructure, body: Vec) -> Face:
    """A bridge is taken up from its far end toward the nearer bank."""
    is_nearer_low = math.dist(body, bridge.low) <= math.dist(body, bridge.high)
    if bridge.low[0] != bridge.high[0]:
        return "west" if is_nearer_low else "east"
    return "north" if is_nearer_low else "south"
