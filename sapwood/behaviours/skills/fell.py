"""Cutting down the tree that is pointed at."""

import math
from itertools import islice

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.gather import take_block
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.pointing import SIGHT, viewpoint
from sapwood.behaviours.actions.search import may_take
from sapwood.behaviours.actions.tidy import finish_felling
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game.geometry import Pos, cell, centre, shift
from sapwood.game.nature import TRUNKS
from sapwood.trees import Script

_CROWN = 4  # blocks from a leaf to its trunk
_GLANCE = 25  # degrees off the line of sight
_AT_HAND = 8
_MOST_LOGS = 200


class Fell(Step):
    """Cut down the tree pointed at."""

    orders = (
        "cut|chop|take|knock|tear down that|this|the [big|tall|small|oak|birch|spruce] tree [here|there]",
        "cut|chop|fell|mine|break|remove|destroy that|this|the [big|tall|small|oak|birch|spruce] tree [down]",
    )

    def run(self, ctx: Context, job: Job) -> Script:
        stay_in_dimension(ctx, job)
        if "trunk" not in job.notes:
            job.notes["trunk"] = _trunk(ctx, _log_meant(ctx, job))
        while standing := _standing(ctx, job):
            kind = ctx.terrain.name(standing[0])
            if not (yield from finish_felling(ctx, [kind], lambda: None)):
                yield from reach(ctx, standing[0])
                yield from take_block(ctx, standing[0])
        yield from collect_drops(ctx, TRUNKS)
        job.result = f"cut down the tree at {written(job.notes['trunk'][0])}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and not _standing(ctx, job)


def _log_meant(ctx: Context, job: Job) -> Pos:
    """A log of the tree that the speaker looks at, or nearly; or else of the one beside them."""
    seen, terrain = viewpoint(ctx, job), ctx.terrain
    on_a_tree = seen.block and (
        terrain.name(seen.block) in TRUNKS or terrain.name(seen.block).endswith("_leaves")
    )
    log = next(terrain.find(TRUNKS, centre(seen.block), _CROWN), None) if seen.block and on_a_tree else None
    if log is None:
        logs = list(islice(terrain.find(TRUNKS, seen.eye, SIGHT), _MOST_LOGS))
        in_view = (pos for pos in logs if seen.angle_to(centre(pos)) <= _GLANCE)
        log = next(in_view, None) or next(
            (pos for pos in logs if math.dist(pos, seen.feet) <= _AT_HAND), None
        )
    if log is None:
        raise Impossible("I see no tree where you are looking")
    if not may_take(ctx, log):
        raise Impossible(f"the log at {written(log)} is protected, or is no part of a wild tree")
    return log


def _trunk(ctx: Context, log: Pos) -> list[Pos]:
    """The column of logs that one is in, from the bottom up."""
    while ctx.terrain.name(shift(log, dy=-1)) in TRUNKS:
        log = shift(log, dy=-1)
    column = [log]
    while ctx.terrain.name(above := shift(column[-1], dy=1)) in TRUNKS:
        column.append(above)
    return column


def _standing(ctx: Context, job: Job) -> list[Pos]:
    return [pos for pos in map(cell, job.notes["trunk"]) if ctx.terrain.name(pos) in TRUNKS]
