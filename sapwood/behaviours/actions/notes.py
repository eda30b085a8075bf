"""Positions in a job's notes, which mean something only in the dimension where they were noted."""

from collections.abc import Sequence

from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken_dimension
from sapwood.game.geometry import Pos, cell


def stay_in_dimension(ctx: Context, job: Job) -> None:
    """Tie a job to the dimension that the body is in, and give it up if the body is found in another."""
    if (began := job.notes.setdefault("dimension", ctx.senses.dimension)) != ctx.senses.dimension:
        raise Impossible(f"I began that in {spoken_dimension(began)}, and am no longer there")


def note_position(ctx: Context, job: Job, name: str, pos: Sequence[float]) -> Pos:
    """The cell that a job has noted under a name; if there is none yet, that of `pos`."""
    stay_in_dimension(ctx, job)
    x, y, z = job.notes.setdefault(name, list(pos))
    return cell((x, y, z))


def noted_position(ctx: Context, job: Job, name: str) -> Pos | None:
    """The cell that a job has noted under a name, if it lies in this dimension."""
    if name not in job.notes or job.notes.get("dimension", ctx.senses.dimension) != ctx.senses.dimension:
        return None
    x, y, z = job.notes[name]
    return cell((x, y, z))
