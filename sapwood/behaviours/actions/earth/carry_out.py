"""Working on an earthwork until every cell is as it should be."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from sapwood.behaviours.actions.build.chores import Chore, Lay, is_sliding
from sapwood.behaviours.actions.earth.access import approach, break_through, climb_out
from sapwood.behaviours.actions.earth.digging import Digging
from sapwood.behaviours.actions.earth.laying import Laying
from sapwood.behaviours.actions.earth.permission import get_permission, has_permission
from sapwood.behaviours.actions.earth.spoil import Stroll, sweep
from sapwood.behaviours.actions.earth.stage import Offer, Stage
from sapwood.behaviours.actions.earth.supplies import (
    filler,
    get_blocks,
    get_tools,
    resume_getting_blocks,
    tools_held,
)
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.place import scaffolding
from sapwood.behaviours.actions.tidy import tidy_up
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.earthworks import ANY, Earthwork
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.gradual import Gradual, over_ticks
from sapwood.game.nature import TRUNKS
from sapwood.game.routing import Toward
from sapwood.mind.privacy import confidant_of
from sapwood.trees import Failed, Script, phase, script

_IDLE_ROUNDS = 2  # passes over the site that may leave no less to do
_FALLING_TICKS, _PAUSE_TICKS, _AWAITING_TICKS = 20, 10, 400
_FEW_BLOCKS = 12


@script
def carry_out(ctx: Context, work: Earthwork, job: Job, hands: int = 0) -> Script:
    """Dig and lay until an earthwork is as wanted, getting the tools and blocks too.

    It asks before it touches a build. After an interruption, call it again with the same `job`.
    As one of several `hands` it gets only its share of tools and blocks, and returns once it finds nothing
    more to do.
    """
    stay_in_dimension(ctx, job)
    job.notes.setdefault("began at", feet_cell(ctx.me.position)[1])
    outer = ctx.knowledge.needed
    ctx.knowledge.needed = outer.union([work.material or "dirt"])
    try:
        yield from resume_getting_blocks(ctx, job)
        yield from _Crew(ctx, work, job, hands).finish()
    finally:
        ctx.knowledge.needed = outer


class _Crew:
    def __init__(self, ctx: Context, work: Earthwork, job: Job, hands: int) -> None:
        self._ctx, self._work, self._job, self._hands = ctx, work, job, hands
        self._wrong: list[Pos] = []
        self._left = 0

    def finish(self) -> Script:
        ctx, work, job = self._ctx, self._work, self._job
        fewest, idle, trouble = math.inf, 0, ""
        while wrong := (yield from self._survey()):
            fewest, idle = min(fewest, len(wrong)), 0 if len(wrong) < fewest else idle + 1
            if idle >= _IDLE_ROUNDS or (idle and trouble):
                example = f"{spoken(ctx.terrain.name(wrong[0]))} at {written(wrong[0])}"
                why = trouble or f"there is still {example}"
                raise Impossible(f"{len(wrong)} of {job.notes['total']} blocks are not done: {why}")
            yield from phase("look the site over", get_permission(ctx, work, wrong, job))
            yield from over_ticks(self._keep_surface())
            yield from self._get_tools()
            trouble = yield from self._go_over()
            yield from phase("pick up the spoil", sweep(ctx, work))
            yield from over_ticks(self._keep_surface())
            yield from climb_out(ctx, work, job.notes["began at"])
            self._waive_traces()
            if not job.notes.get("tidied"):  # Only once, or its own scaffolds might keep it going for ever.
                yield from tidy_up(ctx)
                job.notes["tidied"] = True
            if self._hands:
                return

    def _get_tools(self) -> Script:
        return get_tools(self._ctx, self._wrong[:: self._hands or 1], self._job)

    def _survey(self) -> Script[list[Pos]]:
        """What is left to do. The ends of a long passage are never in view together."""
        ctx, work, notes = self._ctx, self._work, self._job.notes
        if not work.heading:
            for corner in work.low, work.high:
                yield from self._come_into_view(corner)
        self._wrong = work.wrong(ctx.terrain)
        if work.heading:
            self._wrong = [pos for pos in self._wrong if ctx.terrain.knows(pos) or not self._has_passed(pos)]
        self._left = len(self._wrong)
        notes["total"] = max(notes.get("total", 0), self._left)
        yield None
        return self._wrong

    def _has_passed(self, pos: Pos) -> bool:
        return bool(self._work.stage(pos) <= self._job.notes.get("passed", -math.inf))

    def _come_into_view(self, pos: Pos) -> Script:
        ctx, work = self._ctx, self._work
        if not ctx.terrain.knows(pos):
            x, _, z = pos if work.heading else ((a + b) / 2 for a, b in zip(work.low, work.high, strict=True))
            yield from come_up(ctx)
            yield from trek(ctx, Toward(x, z), until=partial(ctx.terrain.knows, pos))
            yield from ctx.wait(_FALLING_TICKS)
        if not ctx.terrain.knows(pos):
            raise Failed("I cannot see the whole site")

    def _go_over(self) -> Script[str]:
        """Do all that can be done, and return the last thing that could not."""
        work, job, trouble = self._work, self._job, ""
        self._waive_traces()
        for stage in (yield from over_ticks(self._stages())):
            if work.heading:
                yield from self._come_into_view(stage.cells[0])
            yield from over_ticks(stage.begin())
            stage.may_break_builds = has_permission(job)
            if stage.left:
                yield from phase("dig" if isinstance(stage, Digging) else "lay blocks", self._work_on(stage))
            trouble = stage.trouble if stage.left or stage.abandoned else trouble
            if trouble and work.heading:
                return trouble
            if work.heading and isinstance(stage, Laying) and not self._has_passed(stage.cells[0]):
                job.notes["passed"] = work.stage(stage.cells[0])
        return trouble

    def _stages(self) -> Gradual[list[Stage]]:
        """A region is dug out and then filled. A passage is finished a step at a time."""
        ctx, work, groups = self._ctx, self._work, defaultdict[int, list[Pos]](list)
        unfinished = set(map(work.stage, self._wrong)) if work.heading else set()
        for pos in work.cells(work.wanted != ANY) if work.heading else self._wrong:
            if not work.heading or work.stage(pos) in unfinished:
                groups[work.stage(pos)].append(pos)
            yield 1
        any_block = partial(filler, ctx, work, self._job)
        kinds = (Digging, Laying) if work.heading else (Digging,)
        found: list[Stage] = [
            kind(ctx, work, groups[key], any_block) for key in sorted(groups) for kind in kinds
        ]
        return found if work.heading else [*found, Laying(ctx, work, self._wrong, any_block)]

    def _work_on(self, stage: Stage) -> Script:
        ctx, stroll, waited = self._ctx, Stroll(self._ctx, stage.left), 0
        tools = tools_held(ctx)

        def is_handy(chore: Chore) -> bool:
            return chore.can_be_done(ctx.terrain, ctx.me.position) and stroll.allows(chore)

        try:
            while stage.left:
                if tools > (tools := tools_held(ctx)):
                    yield from stroll.finish()
                    yield from self._get_tools()
                    tools = tools_held(ctx)
                steady = not is_sliding(ctx.terrain, feet_cell(ctx.me.position))
                if steady and (offer := (yield from over_ticks(stage.handy(is_handy)))):
                    yield from ctx.team.in_turn(offer[0], self._do(stage, offer, stroll))
                elif stroll.to:
                    yield None
                elif offers := (yield from over_ticks(stage.nearest())):
                    with ctx.team.claiming() as claim:
                        claim(offers[0][0])
                        yield from self._go_to(stage, offers, stroll)
                elif stage.awaited and not self._hands and waited < _AWAITING_TICKS:
                    waited += yield from self._await(stage, first=not waited)
                else:
                    return
        finally:
            stroll.stop()

    def _await(self, stage: Stage, *, first: bool) -> Script[int]:
        ctx, job = self._ctx, self._job
        if first and job.notes.get("asked to move") != stage.trouble:
            job.notes["asked to move"] = stage.trouble
            ctx.say(f"I am waiting, as {stage.trouble}.", confidant_of(job.task) or None)
        yield from ctx.wait(_PAUSE_TICKS)
        return _PAUSE_TICKS

    def _go_to(self, stage: Stage, offers: Sequence[Offer], stroll: Stroll) -> Script:
        ctx, chores = self._ctx, [chore for _, chore in offers]
        if (yield from self._restock(chores[0])):
            return
        try:
            if strikes := stage.strikes(offers[0][0]):
                yield from break_through(ctx, self._work, chores, right_up=strikes > 1)
                yield from over_ticks(stage.look_again())
            else:
                yield from approach(ctx, chores)
        except Failed as failure:
            for pos, _ in offers:
                stage.strike(pos, str(failure))
            yield None
            return
        finally:
            self._waive_traces()
        ready = (offer for offer in offers if offer[1].can_be_done(ctx.terrain, ctx.me.position))
        if offer := next(ready, None):
            if stage.stands_by(offer):
                yield from self._do(stage, offer, stroll)
            else:
                stage.worked_on(offer[0])
        else:
            stage.strike(offers[0][0], f"I could not get at {written(offers[0][0])}")
        yield None

    def _do(self, stage: Stage, offer: Offer, stroll: Stroll) -> Script:
        ctx, (pos, chore), had = self._ctx, offer, len(stage.left)
        try:
            if isinstance(chore, Lay):
                yield from stroll.finish()
                if (yield from self._restock(chore)):
                    return
                yield from self._lay(chore)
            else:
                yield from self._dig(stage, chore, stroll)
        except Impossible:
            raise
        except Failed as failure:
            stage.strike(pos, str(failure))
            yield from ctx.wait(_PAUSE_TICKS)
            return
        stage.worked_on(pos)
        self._left -= had - len(stage.left)
        total = self._job.notes["total"]
        self._job.progress(max(0, min(total, total - self._left)), total)

    def _dig(self, stage: Stage, chore: Chore, stroll: Stroll) -> Script:
        ctx, pos = self._ctx, chore.pos
        if ctx.terrain.name(pos) in TRUNKS and ctx.claims.may_break(pos):
            ctx.land.traces.felling(pos)  # so that no half of a tree is left hanging
        if loose := blocks.FALLS[ctx.terrain.state(*shift(pos, dy=1))]:
            yield from stroll.finish()
        elif not self._work.heading:
            stroll.go_on(chore)
        yield from chore.do(ctx)
        if loose:
            yield from ctx.wait(_FALLING_TICKS)
            yield from over_ticks(stage.look_again(pos))

    def _lay(self, chore: Lay) -> Script:
        ctx = self._ctx
        if chore.item:
            ctx.land.works.laid.put(chore.pos, True)
        yield from chore.do(ctx)
        if chore.item == "dirt" and not self._work.heading:  # It is ground again, to be built on or tilled.
            ctx.claims.own(chore.pos)
            ctx.claims.disown(chore.pos)

    def _restock(self, chore: Chore) -> Script[bool]:
        """Fetch blocks if a chore needs some, and say whether it did."""
        ctx, work = self._ctx, self._work
        if not isinstance(chore, Lay) or (item := chore.item or scaffolding(ctx) or "dirt") in ctx.inventory:
            return False
        holes = (pos for pos in self._wrong if not (work.is_hollow(pos) or work.is_right(ctx.terrain, pos)))
        count = sum(1 for _ in holes) if work.want(chore.pos) != ANY and not work.is_hollow(chore.pos) else 0
        yield from sweep(ctx, work)
        if item not in ctx.inventory:
            yield from get_blocks(
                ctx, work, item, math.ceil(count / (self._hands or 1)) or _FEW_BLOCKS, self._job
            )
        return True

    def _keep_surface(self) -> Gradual[None]:
        """Ore in a wall is still there to be mined."""
        ctx, kept = self._ctx, self._ctx.land.works.kept
        for pos in self._work.surface() if self._work.dry else ():
            state, effort = ctx.terrain.state(*pos), ctx.claims.effort
            is_ground = blocks.FULL[state] and not blocks.name_of(state).endswith(("_ore", "_log", "_leaves"))
            if is_ground and pos not in kept and ctx.claims.may_break(pos):
                kept.put(pos, True)
                yield 30 + 50 * max(0, ctx.claims.effort - effort)
            yield 3

    def _waive_traces(self) -> None:
        """Tidying must not cover what was dug to order, plant it, or take down what is now part of it."""
        ctx, work, traces = self._ctx, self._work, self._ctx.land.traces
        for trace in traces.owed(work.low, math.dist(work.low, work.high) + 1):
            if trace.kind == "block" and work.want(trace.at) != ANY and work.is_right(ctx.terrain, trace.at):
                ctx.claims.disown(trace.at)
                ctx.land.works.laid.put(trace.at, not work.is_hollow(trace.at))
                traces.forget(trace)
            elif trace.kind in ("hole", "stump") and work.want(trace.at) != ANY:
                traces.forget(trace)
