"""The one way into another dimension: by whichever portals it takes."""

from collections.abc import Callable

from sapwood.behaviours.actions.crossing.frames import provide_portal
from sapwood.behaviours.actions.crossing.packing import keep_supplied, pack_for_the_nether
from sapwood.behaviours.actions.crossing.through import EXPEDITION, go_through
from sapwood.behaviours.actions.endgame.portals import enter_the_end, leave_the_end
from sapwood.behaviours.actions.endgame.stronghold import fetch_eyes
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken_dimension
from sapwood.game.dimensions import END, NETHER, OVERWORLD, dimension_of
from sapwood.trees import Failed, Script, phase, script

_TRIES = 4


def _by_nether_portal(ctx: Context, job: Job) -> Script:
    """A way that is lost for want of blocks is tried again with more."""
    for tries_left in reversed(range(_TRIES)):
        try:
            return (yield from go_through(ctx, (yield from provide_portal(ctx, job))))
        except Failed as failure:
            if isinstance(failure, Impossible) or not tries_left:
                raise
        if ctx.senses.dimension == NETHER:
            yield from keep_supplied(ctx, job)
        yield None


def _toward_the_end(ctx: Context, job: Job) -> Script:
    """It may have come to the Nether for the eyes."""
    yield from fetch_eyes(ctx, job)
    yield from _by_nether_portal(ctx, job)


WAYS: dict[tuple[str, str], Callable[[Context, Job], Script]] = {
    (OVERWORLD, NETHER): _by_nether_portal,
    (NETHER, OVERWORLD): _by_nether_portal,
    (OVERWORLD, END): enter_the_end,
    (NETHER, END): _toward_the_end,
    (END, OVERWORLD): leave_the_end,
}
"""From one dimension to the next. Any other journey leads through the overworld."""


@script
def go_to_dimension(ctx: Context, job: Job, name: str) -> Script:
    """Be in a dimension, making a portal if none is known.

    A crossing interrupts the tree, so the caller starts again from the top on the far side.
    """
    while (here := dimension_of(ctx.senses.dimension).name) != name:
        onward = name if (here, name) in WAYS else OVERWORLD
        if (here, onward) not in WAYS or (onward != name and (onward, name) not in WAYS):
            raise Impossible(f"I know no way to {spoken_dimension(name)}")
        yield from phase(f"go to {spoken_dimension(onward)}", WAYS[here, onward](ctx, job))


def set_out_for(ctx: Context, job: Job, name: str) -> Script:
    """`go_to_dimension`, to work there: with the gear that the place calls for."""
    if name == NETHER:
        ctx.blackboard[EXPEDITION] = True
        yield from pack_for_the_nether(ctx, job)
    yield from go_to_dimension(ctx, job, name)
