"""Digging a staircase."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from sapwood.behaviours.actions.earth.step import EarthworkStep, Heading, Length, route_of
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.earthworks import Passage, Shape
from sapwood.game.geometry import Face, Pos
from sapwood.game.terrain import MAX_Y, MIN_Y

_FLIGHT, _THICKEST_ROOF = 10, 32
_ABOVE_BEDROCK = MIN_Y + 5
_BLOCKS = "[blocks|block|steps]"
_SLOPES = {"downward": "down", "downwards": "down", "upward": "up", "upwards": "up"}


class Stairs(EarthworkStep):
    """Dig a staircase from here, so many steps or to a height."""

    orders = (
        f"dig [straight] down [{{steps}}] {_BLOCKS} [{{direction}}]",
        f"dig [straight] {{slope}} [{{steps}}] {_BLOCKS} [{{direction}}]",
        f"dig {{steps}} {_BLOCKS} {{slope}} [{{direction}}]",
        "dig {slope} to [y|level] {y} [{direction}]",
        f"dig|make|build|mine [a|some] staircase|stairway [{{slope}}] [{{steps}}] {_BLOCKS} [{{direction}}]",
        f"dig|make|build [some] stairs {{slope}} [{{steps}}] {_BLOCKS} [{{direction}}]",
        "dig|make|build|mine [a|some] staircase|stairway|stairs [{slope}] to [y|level] {y} [{direction}]",
        f"staircase|stairs [{{slope}}] [{{steps}}] {_BLOCKS} [{{direction}}]",
        "dig [some] stairs",
    )
    tenses = "dig", "dug"
    slope: Annotated[
        Literal["down", "up"], BeforeValidator(lambda word: _SLOPES.get(text := str(word).casefold(), text))
    ] = "down"
    steps: Length | None = None
    y: Annotated[int, BeforeValidator(lambda y: str(y).casefold().lstrip("y= "))] | None = None
    direction: Heading | None = None

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        seen = viewpoint(ctx, job)
        heading, y = self.direction or seen.facing, seen.feet[1]
        if self.y is not None:
            rise = self.y - y
        elif self.slope == "up":
            rise = self.steps or _to_the_surface(ctx, seen.feet, heading)
        else:
            rise = -(self.steps or min(_FLIGHT, y - _ABOVE_BEDROCK))
        if not _ABOVE_BEDROCK <= y + rise < MAX_Y - 2:
            raise Impossible(f"stairs can go no lower than y {_ABOVE_BEDROCK}, nor higher than {MAX_Y - 3}")
        if rise == 0:
            raise Impossible(f"this is y {y} already")
        way = Passage(seen.feet, heading, abs(rise), rise)
        return way, f"a staircase {'up' if rise > 0 else 'down'} {route_of(way, way.length)}"

    def __str__(self) -> str:
        extent = f"to y {self.y}" if self.y is not None else f"{self.steps} blocks" if self.steps else None
        return " ".join(filter(None, ("dig a staircase", self.slope, extent, self.direction)))


def _to_the_surface(ctx: Context, start: Pos, heading: Face) -> int:
    """The steps to the first that is under the open sky; from above ground, a short flight."""
    way = Passage(start, heading, MAX_Y - start[1], MAX_Y - start[1])
    for n in range(1, way.length):
        x, y, z = way.step(n)
        if not any(blocks.OPAQUE[state] for state in ctx.terrain.shaft(x, z, y, y + _THICKEST_ROOF)):
            return n if n > 1 else _FLIGHT
    return _FLIGHT
