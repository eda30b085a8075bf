"""Having an anvil mend, merge or name something."""

from collections.abc import Callable, Sequence

from sapwood.behaviours.actions.gear.levels import earn_levels
from sapwood.behaviours.actions.gear.workplace import find_workplace, work_at
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.windows import load, output_of, unload, window_of
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Inscribe
from sapwood.bridge.senses import Stack
from sapwood.game.anvil import TOO_EXPENSIVE, Forging, forge
from sapwood.trees import Failed, Script


def use_anvil(
    ctx: Context, job: Job, choose: Callable[[], Sequence[Stack]], name: str | None = None
) -> Script:
    """Work on the base, and any addition, that `choose` gives. It gets the anvil and the levels first."""

    def foresee(base: Stack, addition: Stack | None = None) -> Forging:
        work = forge(base, addition, name or base.name)
        if work is None:
            raise Impossible("an anvil makes nothing of that")
        if work.levels >= TOO_EXPENSIVE:
            raise Impossible(f"that would cost {work.levels} levels, and an anvil refuses {TOO_EXPENSIVE}")
        return work

    def hammer(base: Stack, addition: Stack | None = None) -> Script:
        yield from load(ctx, "base", base)
        if addition:
            yield from load(ctx, "addition", addition, foresee(base, addition).uses)
        if name:
            require((yield from ctx.do(Inscribe(name))), "name it")
            yield from confirm(lambda: _is_named(ctx, name), "name it")
        made = yield from output_of(ctx, "anvil")
        job.notes["levels needed"] = cost = window_of(ctx, "anvil").cost
        if cost > ctx.me.level and ctx.senses.game_mode != "creative":
            raise Failed(f"the anvil asks for {cost} levels")
        yield from unload(ctx, made.item, made.count)

    foresee(*choose())
    yield from find_workplace(ctx, job, "anvil")
    yield from earn_levels(ctx, job, max(foresee(*choose()).levels, job.notes.get("levels needed", 0)))
    yield from work_at(ctx, job, "anvil", choose, hammer)


def _is_named(ctx: Context, name: str) -> bool:
    made = window_of(ctx, "anvil").slot("output")
    return made is not None and made.name == name
