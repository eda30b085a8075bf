"""Digging a tunnel."""

from sapwood.behaviours.actions.earth.step import EarthworkStep, Heading, Length, route_of
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.game.earthworks import Passage, Shape, is_firm
from sapwood.game.geometry import Pos, shift

_TUNNEL, _RAMP, _TO_A_WALL = 16, 4, 12
_BLOCKS = "[blocks|block] [long]"


class Tunnel(EarthworkStep):
    """Dig a tunnel from here."""

    orders = (
        f"tunnel [{{length}}] {_BLOCKS} [{{direction}}]",
        f"tunnel {{direction}} [for] {{length}} {_BLOCKS}",
        f"dig|make|mine|build [a|me] tunnel [here] [{{length}}] {_BLOCKS} [{{direction}}]",
        f"dig|make|mine|build [a] tunnel {{direction}} [for] {{length}} {_BLOCKS}",
        f"dig|make|mine|build [a] {{length}} {_BLOCKS} tunnel [{{direction}}]",
        f"dig {{direction}} [{{length}}] {_BLOCKS}",
        f"dig {{length}} {_BLOCKS} {{direction}}",
    )
    tenses = "dig", "dug"
    length: Length | None = None
    direction: Heading | None = None

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        seen, length = viewpoint(ctx, job), self.length or _TUNNEL
        way = Passage(seen.feet, self.direction or seen.facing, length)
        wall = next((n for n in range(1, _TO_A_WALL + 1) if _is_in_rock(ctx, way.step(n))), None)
        if wall is None:
            way = Passage(way.start, way.heading, _RAMP + length, -_RAMP)
            return way, f"{_RAMP} steps down and then a tunnel {route_of(way, length)}"
        way = Passage(way.step(wall - 1), way.heading, length)
        return way, f"a tunnel {route_of(way, length)}"

    def __str__(self) -> str:
        return " ".join(
            filter(None, ("dig a tunnel", f"{self.length} blocks" if self.length else None, self.direction))
        )


def _is_in_rock(ctx: Context, feet: Pos) -> bool:
    return is_firm(ctx.terrain, feet) or is_firm(ctx.terrain, shift(feet, dy=1))
