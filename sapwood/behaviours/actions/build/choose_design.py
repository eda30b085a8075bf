"""Choosing what a design is made of, from what the bot holds and the land has."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.build.site import Site, kinds
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import stock
from sapwood.behaviours.actions.search import find_sources, look_around
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.blueprints import Design
from sapwood.game.geometry import Pos, shift
from sapwood.game.gradual import over_ticks
from sapwood.game.nature import BUILT
from sapwood.game.tags import TREES
from sapwood.game.terrain import Terrain
from sapwood.trees import Script

_PLANKS_IN = {"log": 4, "planks": 1, "door": 2}
_PLENTY_OF_PLANKS, _HOUSE_OF_PLANKS = 48, 280
_WALK_FOR_SAND = 60
_LOGS_FOR_FITTINGS = 10  # A door, torches, furniture and the tools to dig the rest.
_LOGS_COUNTED = 200
_WOODS_TRIED = 2


class Variant(NamedTuple):
    design: Design
    wood: str

    def makeshifts(self, asked: Design) -> str:
        """How it falls short of the design that was asked for, if it does."""
        design, parts = self.design, []
        if design.roofing:
            parts.append(f"with a roof of {spoken(design.roofing)}")
        if design.material != asked.material:
            parts.append(f"of {spoken(design.material or '')}")
        gone: list[str] = [fitting for fitting in asked.fittings if fitting not in design.fittings]
        if design.furniture != asked.furniture and design.kind == "house":
            gone.append("furniture")
        return " ".join(parts + ([f"with no {' or '.join(gone)}"] if gone else []))


def woods_at_hand(ctx: Context) -> Script[list[str]]:
    """First the wood that it has plenty of, or else the tree of which a house's worth is nearest."""
    have = supplies(ctx) + stock(ctx)
    planks = Counter(
        {tree: sum(worth * have[f"{tree}_{form}"] for form, worth in _PLANKS_IN.items()) for tree in TREES}
    )
    if max(planks.values()) < _HOUSE_OF_PLANKS:
        plenty = [tree for tree, count in planks.most_common(1) if count >= _PLENTY_OF_PLANKS]
        yield from look_around(ctx)
        yield None
        for _, pos in (yield from find_sources(ctx, [f"{tree}_log" for tree in TREES], _LOGS_COUNTED)):
            if max(planks.values()) < _HOUSE_OF_PLANKS:
                planks[ctx.terrain.name(pos).removesuffix("_log")] += _PLANKS_IN["log"]
        planks.update(dict.fromkeys(plenty, _HOUSE_OF_PLANKS))
    return [tree for tree, count in planks.most_common() if count and tree in TREES][:_WOODS_TRIED]


def is_glass_at_hand(ctx: Context) -> Script[bool]:
    have = supplies(ctx) + stock(ctx)
    yield from look_around(ctx)
    yield None
    sand = yield from find_sources(ctx, ["sand"])
    return bool(have["glass"] or have["sand"]) or any(work <= _WALK_FOR_SAND for work, _ in sand)


def choose_variant(
    ctx: Context, job: Job, design: Design, at: Pos | None, failed: Container[Variant]
) -> Script[Variant]:
    """The one that already stands `at` the site, or else the best whose materials are at hand."""
    if at and (standing := (yield from _standing(ctx.terrain, design, at))):
        return standing
    while True:
        woods = yield from woods_at_hand(ctx)
        variants = [Variant(*each) for each in design.alternatives(woods or TREES[:1])]
        searched = job.notes.get("sought trees", design.kind == "wall")
        if variants[-1].design == design:  # Its material is settled.
            if woods or searched:
                return variants[0]
        else:
            whole = (each for each in variants if searched or each.design.fittings == design.fittings)
            if chosen := (yield from _first_at_hand(ctx, (each for each in whole if each not in failed))):
                return chosen
            if searched:
                return variants[-1]
        with suppress(Impossible):
            yield from obtain(ctx, {"log": _LOGS_FOR_FITTINGS if woods else 1}, job)
        job.notes.pop("obtain", None)
        job.notes["sought trees"] = bool(woods) or not (yield from woods_at_hand(ctx))


def _first_at_hand(ctx: Context, variants: Iterable[Variant]) -> Script[Variant | None]:
    for variant in variants:
        site = Site(Terrain(), variant.design.draw(variant.wood), (0, 0, 0))
        yield from over_ticks(site.look())
        if (yield from is_at_hand(ctx, (yield from over_ticks(site.bill())))):
            return variant
        yield None
    return None


def _standing(terrain: Terrain, design: Design, at: Pos) -> Script[Variant | None]:
    """The variant that is most like what has been built at a place, so that it can be repaired."""
    outline = design.draw()
    corner, (width, height, length) = shift(at, dy=-outline.sunk), outline.size
    found = terrain.box(corner, shift(corner, width - 1, height - 1, length - 1))
    built = np.frombuffer(BUILT, np.bool_)[found]
    names = {blocks.name_of(state) for state in np.unique(found[built]).tolist()}
    woods: Sequence[str] = [
        tree for tree in TREES if names & {f"{tree}_{form}" for form in ("planks", "stairs", "door")}
    ]
    best, most = None, 0
    for windows in dict.fromkeys((design.windows or "glass" in names, design.windows)) if woods else ():
        for variant in (Variant(*each) for each in replace(design, windows=windows).alternatives(woods)):
            states = variant.design.draw(variant.wood).states
            if states.shape == found.shape:
                right = kinds()[states] == kinds()[found]
                if (right & built).any() and (score := int((right & (states != blocks.AIR)).sum())) > most:
                    best, most = variant, score
            yield None
    return best
