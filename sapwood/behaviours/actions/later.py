"""Putting a task off, so that a long wait holds up no other work."""

from collections.abc import Callable

from sapwood.behaviours.conscious.plans.resuming import STANDING
from sapwood.behaviours.context import Context
from sapwood.mind.privacy import confidant_of
from sapwood.trees import Script


def can_wait(ctx: Context) -> bool:
    """Whether the work in hand may be put off: it is a standing job's, or a `patient` skill's."""
    conscious, task = ctx.conscious, ctx.mind.tasks.primary
    if task is None or conscious.reflex or conscious.branches.current:
        return False
    return STANDING in task.tags or any(job.skill and job.skill.patient for job in conscious.in_hand())


def put_off(ctx: Context, until: Callable[[], object], when: str = "") -> Script:
    """Give up the body `until` something holds. The skill then starts again from its notes.

    Call it only if the work `can_wait`. `when`, such as "in the morning", is told once to whoever asked.
    """
    tasks = ctx.mind.tasks
    task = tasks.primary
    assert task is not None
    told = task.memo.setdefault("put off", [])
    if when and when not in told and not task.quiet:
        told.append(when)
        step = ctx.conscious.steps(task)[task.position]
        ctx.conscious.voice.say(f"I will {step} {when}.", confidant_of(task) or None)
    tasks.put_off(task, until, f"it goes on {when or 'later'}")
    while tasks.primary is not task:
        yield None
