"""Putting a task off, so that a long wait holds up no other work."""

import math
from collections.abc import Callable

from sapwood.behaviours.conscious.plans.resuming import STANDING
from sapwood.behaviours.context import Context
from sapwood.bridge.senses import SUNSET
from sapwood.mind.privacy import confidant_of
from sapwood.trees import Script

_BURNT_OFF = 600  # a time of day
_ABOUT, _LEVEL = 32, 6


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


def is_dark(ctx: Context) -> bool:
    """Whether it is a time for monsters to be out of doors: from sunset until the sun has burnt them off."""
    senses = ctx.senses
    return senses.has_dangerous_nights and not _BURNT_OFF <= senses.time < SUNSET


def are_monsters_about(ctx: Context) -> bool:
    """Whether it is dark, and one is close by on about the same level."""
    here = ctx.me.position
    monsters = (each.position for each in ctx.senses.entities if each.kind == "hostile")
    return is_dark(ctx) and any(
        math.dist(at, here) <= _ABOUT and abs(at[1] - here[1]) <= _LEVEL for at in monsters
    )


def wait_for_morning(ctx: Context) -> Script:
    """Put off the work in hand until it is light, if that can wait."""
    if is_dark(ctx) and can_wait(ctx):
        yield from put_off(ctx, lambda: not is_dark(ctx), "in the morning")


def wait_out_monsters(ctx: Context) -> Script:
    """Call this as outdoor work starts, which it does again after each fight."""
    if are_monsters_about(ctx):
        yield from wait_for_morning(ctx)
