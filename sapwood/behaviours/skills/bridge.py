"""Bridging a gap."""

from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.earth.step import (
    EarthworkStep,
    Heading,
    Length,
    most_held,
    route_of,
    whole_block,
)
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.earthworks import Passage, Shape, is_firm
from sapwood.game.geometry import SIDES, Pos, shift
from sapwood.game.terrain import Terrain
from sapwood.trees import Script

_TO_THE_EDGE, _WIDEST = 12, 64
_BLOCKS, _OF = "[blocks|block] [long]", "[of|with|from {material}]"


class Bridge(EarthworkStep):
    """Bridge the gap or water ahead."""

    orders = (
        f"bridge [{{length}}] {_BLOCKS} [{{direction}}] {_OF}",
        f"bridge {{direction}} {{length}} {_BLOCKS} {_OF}",
        f"make|build [me] [a] bridge [here] [{{length}}] {_BLOCKS} [{{direction}}] {_OF}",
        f"make|build [a] bridge {{direction}} {{length}} {_BLOCKS} {_OF}",
        "bridge [across|over] [this|that|the] [gap|river|ravine|water|lake|lava]",
        "make|build [me] [a] bridge across|over [this|that|the|here] [gap|river|ravine|water|lake|lava]",
    )
    tenses = "build", "built"
    length: Length | None = None
    direction: Heading | None = None
    material: Annotated[Item, AfterValidator(whole_block)] | None = None

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        seen, terrain = viewpoint(ctx, job), ctx.terrain
        material = self.material and most_held(ctx, self.material)
        if material and blocks.FALLS[blocks.state(material)]:
            raise Impossible(f"{spoken(material)} would fall")
        ahead = Passage(seen.feet, self.direction or seen.facing, self.length or 0, material=material)
        others = () if self.direction or self.length else (Passage(seen.feet, side, 0) for side in SIDES)
        edges = [(edge, way) for way in (ahead, *others) if (edge := _edge(terrain, way)) is not None]
        if not edges and not self.length:
            raise Impossible("I see no gap near you. Where should it go? Face one, or give a length")
        edge, way = min(edges, key=lambda each: (each[1] is not ahead, each[0]), default=(0, ahead))
        way = Passage(way.step(edge), way.heading, 0)
        if not (length := self.length or _span(terrain, way)):
            raise Impossible(
                f"I see no far side at this height within {_WIDEST} blocks. How long should it be?"
            )
        way = Passage(way.start, way.heading, length, material=material)
        return way, f"a bridge {route_of(way, length)}"

    def run(self, ctx: Context, job: Job) -> Script:
        yield from super().run(ctx, job)
        deck = self.shape(job).earthwork()
        states = ctx.terrain.box(deck.low, deck.high)
        for x, y, z in deck.cells(states != blocks.AIR):
            if (x, y, z) not in ctx.land.works.laid:
                states[y - deck.low[1], z - deck.low[2], x - deck.low[0]] = blocks.AIR
        ctx.land.works.built("bridge", deck.low, states, ground=deck.low[1])

    def __str__(self) -> str:
        words = (
            f"{self.length} blocks" if self.length else None,
            self.direction,
            self.material and f"of {self.material}",
        )
        return spoken(" ".join(filter(None, ("build a bridge", *words))))


def _is_over_a_gap(terrain: Terrain, feet: Pos) -> bool:
    """Whether walking there would mean a swim, or a drop that cannot be jumped back up."""
    floor, lower = shift(feet, dy=-1), shift(feet, dy=-2)
    state = terrain.state(*floor)
    return not is_firm(terrain, floor) and bool(
        blocks.WATER[state] or blocks.LAVA[state] or not is_firm(terrain, lower)
    )


def _edge(terrain: Terrain, way: Passage) -> int | None:
    """The steps to the last level ground before a gap."""
    for n in range(1, _TO_THE_EDGE + 1):
        if is_firm(terrain, shift(way.step(n), dy=1)):
            return None
        if _is_over_a_gap(terrain, way.step(n)):
            return max((m for m in range(n) if is_firm(terrain, shift(way.step(m), dy=-1))), default=0)
    return None


def _span(terrain: Terrain, way: Passage) -> int | None:
    """The steps from an edge to the last that is over the gap."""
    crossing = False
    for n in range(1, _WIDEST + 2):
        if not terrain.knows(way.step(n)):
            break
        if crossing > (crossing := _is_over_a_gap(terrain, way.step(n))):
            return n - 1
    return None
