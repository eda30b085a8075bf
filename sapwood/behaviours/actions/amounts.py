"""How much an order means, and having that much in hand when the time comes to part with it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from sapwood.behaviours.actions.containers import WORTH_A_WALK, look_over
from sapwood.behaviours.actions.get.obtain import obtain, see_to
from sapwood.behaviours.actions.get.plan import plan_for
from sapwood.behaviours.actions.inventory import handful, held
from sapwood.behaviours.actions.reserve import owed_later, own_kit, promised
from sapwood.behaviours.actions.transfers import ALL, SOME, transferred
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.game.names import MOST_ITEMS
from sapwood.game.nature import ORES
from sapwood.trees import Script

_ORES = {block for blocks in ORES.values() for block in blocks}


def share(name: str, count: int, there: int) -> int:
    """The number that a count stands for, given how many are `there` to be had."""
    return {ALL: there, SOME: min(there, handful(name))}.get(count, count)


def got_for_it(job: Job, name: str) -> int:
    """How many of an item the steps before this one were to get, and not part with."""
    got = sum(_alike((step.gains() for step in job.before), name))
    return max(0, got - sum(_alike((step.reserves() for step in job.before), name)))


def just_got(job: Job) -> Mapping[str, int]:
    """What the last step was to get, journeys apart. That is the least that "all" of it can mean."""
    last = next((step for step in reversed(job.before) if not step.arrives), None)
    return last.gains() if last and not last.reserves() else {}


def in_hand(ctx: Context, job: Job, name: str, count: int) -> Script[int]:
    """See that the body holds what a job has yet to part with, and return the job's total.

    What an earlier step got for it is got again if it has been lost or used. Anything else must be held.
    """
    notes, moved = job.notes, (yield from transferred(ctx, job))
    fetched = got_for_it(job, name) if count > 0 else sum(_alike([just_got(job)], name))
    if "total" not in notes:
        spare = max(held(ctx, name) - owed_later(ctx, job, name), 0)
        total = share(name, count, max(spare, fetched))
        if total == 0 or total > max(held(ctx, name), fetched):
            raise Impossible(_too_few(ctx, name, total))
        notes["total"] = total
    if (have := moved + held(ctx, name)) < notes["total"]:
        if count in (ALL, SOME) and max(have, fetched) > 0:
            notes["total"] = min(notes["total"], max(have, fetched))
        if notes["total"] > max(have, fetched):
            lost = f"{notes['total'] - have} of the {notes['total']} " if have else "the "
            raise Impossible(f"I lost or used {lost}{spoken(name)} on the way")
        yield from get_for(ctx, job, name, notes["total"] - moved)
    return int(notes["total"])


def get_for(ctx: Context, job: Job, name: str, count: int) -> Script:
    """`provide`, as one phase of a skill."""
    if held(ctx, name) < count:
        yield from provide(ctx, job, {name: count}, obtain)


def provide(
    ctx: Context,
    job: Job,
    goals: Mapping[str, int],
    get: Callable[[Context, Mapping[str, int], Job], Script] = see_to,
) -> Script:
    """Come to hold these goals, without using up what is promised to a later step.

    Players fill chests behind its back, so it looks in those at hand first, and the rest before giving up.
    """
    if job.after and not ctx.conscious.in_hand():
        yield None  # A branch is known to be at work, and so to have promised anything, from its second tick.
    goals = {**promised(ctx, *goals), **goals}
    yield from look_over(ctx, job)
    try:
        yield from get(ctx, goals, job)
    except Impossible:
        if not (yield from look_over(ctx, job, WORTH_A_WALK)):
            raise
        yield from get(ctx, goals, job)


def spare_own(ctx: Context, job: Job, name: str, count: int) -> Script:
    """Make another of what it wears or works with, rather than part with that, unless it needs ore."""
    if "own" not in job.notes:
        job.notes["own"] = own_kit(ctx, name)
        yield from job.save()
    if held(ctx, name) >= (wanted := count + job.notes["own"]):
        return
    with suppress(Impossible):
        plan = yield from plan_for(ctx, {name: wanted})
        at_hand = ctx.knowledge.survey.names() - _ORES
        if all(not step.sources or step.sources[0] in at_hand for step in plan.steps):
            return (yield from get_for(ctx, job, name, wanted))
    job.notes["own"] = 0


def _alike(amounts: Iterable[Mapping[str, int]], name: str) -> list[int]:
    """The counts of whatever an item or a group covers. "All" outweighs any number got."""
    items = set(members(name))
    counts = [count for each in amounts for other, count in each.items() if items.issuperset(members(other))]
    return [count if count > 0 else MOST_ITEMS for count in counts]


def _too_few(ctx: Context, name: str, wanted: int) -> str:
    if (have := held(ctx, name)) and not wanted:
        return f"I need all of my {spoken(name)} for a later step"
    return f"I have {f'only {have}' if have else 'no'} {spoken(name)}"
