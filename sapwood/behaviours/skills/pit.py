"""Digging a hole in the ground.

It lies around the block that the speaker looks at, or else just ahead of them. With no depth given it is one
block deep, so that nobody is trapped in it.
"""

from sapwood.behaviours.actions.earth.step import EarthworkStep, Length, Size, box, plot_at, sides_of
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game.earthworks import Shape
from sapwood.game.geometry import FACES, shift

_HOLE = "hole|pit|trench|pool"


class Pit(EarthworkStep):
    """Dig a hole here."""

    orders = (
        f"dig|make|excavate [out|me] [a|an] {{size}} {_HOLE} [here] [{{depth}} deep]",
        f"dig|make|excavate [out|me] [a|an] {_HOLE} [here] {{size}} [{{depth}} deep]",
    )
    tenses = "dig", "dug"
    size: Size
    depth: Length | None = None

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        seen = viewpoint(ctx, job)
        (x, _, z), (low, high) = seen.feet, plot_at(seen, self.size)
        while low[0] - 1 <= x <= high[0] + 1 and low[2] - 1 <= z <= high[2] + 1:
            low, high = shift(low, *FACES[seen.facing]), shift(high, *FACES[seen.facing])
        depth = self.depth or sides_of(self.size)[2] or 1
        hole = box(shift(low, dy=-depth), shift(high, dy=-1))
        return hole, f"a hole from {written(hole.low)} to {written(hole.high)}"

    def __str__(self) -> str:
        return f"dig a {self.size} hole" + f" {self.depth} deep" * bool(self.depth)
