"""Working a door or a switch, and adopting a chest."""

from itertools import islice
from typing import ClassVar

from sapwood.behaviours.actions.containers import CONTAINERS, allow, look_in, shut, title, whole
from sapwood.behaviours.actions.here import was_sent
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.which_chest import these_chests
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import BlockName, MaybePosition
from sapwood.behaviours.words import spoken, written
from sapwood.bridge import commands
from sapwood.bridge.events import Event, Sounded
from sapwood.game import blocks, wiring
from sapwood.game.geometry import Pos, cell
from sapwood.game.names import read_blocks
from sapwood.trees import Script

_SWITCHES = ("_door", "_trapdoor", "_fence_gate", "_button", "lever", "bell", "note_block")
_NEARBY, _TOGETHER, _AT_HAND = 32, 12, 4  # blocks
_MOST_CELLS = 64


class Use(Step):
    """Work a door, lever or button; or take supplies from a chest from now on."""

    orders: ClassVar[tuple[str, ...]] = (
        "use|pull|press|flip|toggle {block} [at {at}]",
        "use {at}",
        "use these|those {block}",
    )
    leave_open: ClassVar[bool | None] = None
    block: BlockName | None = None
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        targets = yield from self._targets(ctx, job)
        name = ctx.terrain.name(targets[0])
        if name in CONTAINERS and self.leave_open is None:
            return (yield from self._adopt(ctx, job, targets[0]))
        for pos in targets:
            yield from self._work(ctx, job, pos)
        if self.leave_open is not None:
            which = f"the {spoken(name)} at {written(targets[0])} is"
            which = f"{len(targets)} {spoken(self.block or '')} are" if len(targets) > 1 else which
            job.result = (
                f"{which} {'' if 'was' in job.notes else 'already '}{'open' if self.leave_open else 'shut'}"
            )

    def done(self, ctx: Context, job: Job) -> bool:
        if not job.finished:
            return False
        if adopted := job.notes.get("adopted"):
            return all(ctx.land.chests.is_allowed(whole(ctx, pos), unasked=True) for pos in adopted)
        return all(self._is_set(ctx, job, cell(pos)) for pos in job.notes["targets"])

    def _targets(self, ctx: Context, job: Job) -> Script[list[Pos]]:
        stay_in_dimension(ctx, job)
        if self.at is not None and not ctx.terrain.knows(self.at):
            yield from reach(ctx, self.at)
        if "targets" not in job.notes:
            job.notes["targets"] = [self.at] if self.at else self._meant(ctx, job)
        return [cell(pos) for pos in job.notes["targets"]]

    def _meant(self, ctx: Context, job: Job) -> list[Pos]:
        """The one that the speaker stands at, or else the nearest; for "the doors", its neighbours too."""
        terrain, names = ctx.terrain, read_blocks(self.block or "door")
        if names[0] in CONTAINERS and (chests := these_chests(ctx, job, names[0])):
            return chests[:1]
        asker = ctx.senses.player(job.requester) if job.task and not was_sent(ctx, job) else None
        first = next(terrain.find(names, asker.position, _AT_HAND), None) if asker else None
        if (first := first or next(terrain.find(names, ctx.me.position, _NEARBY), None)) is None:
            raise Impossible(f"I see no {spoken(self.block or 'door')} nearby")
        if self.leave_open is None or not (self.block or "").endswith("s"):
            return [first]
        others = islice(terrain.find(names, first, _TOGETHER), _MOST_CELLS)
        return list(dict.fromkeys(wiring.foot_of(terrain, pos) for pos in (first, *others)))

    def _work(self, ctx: Context, job: Job, pos: Pos) -> Script:
        state, name = ctx.terrain.state(*pos), ctx.terrain.name(pos)
        if self.leave_open is not None and not (
            wiring.SWINGS[state] or name == "lever" or name in CONTAINERS
        ):
            raise Impossible(f"the {spoken(name)} at {written(pos)} does not open or shut")
        if name in CONTAINERS:
            raise Impossible(f'a {spoken(name)} does not stay open; say "look in {spoken(name)}"')
        if not name.endswith(_SWITCHES):
            raise Impossible(f"I cannot work the {spoken(name)} at {written(pos)} by hand")
        if not self._is_set(ctx, job, pos):
            yield from reach(ctx, _handle(ctx, pos))
        ctx.land.doors.leave(pos)
        if not self._is_set(ctx, job, pos):
            job.notes["was"] = ctx.terrain.state(*pos)
            job.progress(note=f"using the {spoken(name)}")
            require((yield from ctx.do(commands.Use(_handle(ctx, pos)))), deed := f"use the {spoken(name)}")
            yield from confirm(lambda: self._is_set(ctx, job, pos), deed)

    def _is_set(self, ctx: Context, job: Job, pos: Pos) -> bool:
        state = ctx.terrain.state(*pos)
        if self.leave_open is None:
            rang = "was" in job.notes and any(_is_a_bell_at(event, pos) for event in ctx.senses.events)
            return rang or bool(job.notes.get("was", state) != state)
        values = blocks.properties(state)
        return (values.get("open", values.get("powered")) == "true") == self.leave_open

    def _adopt(self, ctx: Context, job: Job, nearest: Pos) -> Script:
        if not job.trusted:
            raise Impossible("only an owner can let me use a chest")
        several = self.at is None and (self.block or "").endswith("s")
        found = these_chests(ctx, job, read_blocks(self.block or "")[0]) if several else []
        chests = [(x, y, z) for x, y, z in job.notes.setdefault("chests", found or [nearest])]
        for pos in chests:
            yield from look_in(ctx, pos)
            allow(ctx, pos, unasked=True)
        yield from shut(ctx)
        job.notes["adopted"] = chests
        which = f"{len(chests)} chests" if len(chests) > 1 else title(ctx, nearest)
        job.result = f"I will take what I need from {which}"


def _handle(ctx: Context, pos: Pos) -> Pos:
    """What to click on to work a block: itself, or for an iron door its lever."""
    if not wiring.IRON[ctx.terrain.state(*pos)]:
        return pos
    levers = (
        switch for switch in wiring.switches_of(ctx.terrain, pos) if ctx.terrain.name(switch) == "lever"
    )
    if (lever := next(levers, None)) is None:
        raise Impossible(
            f"the {spoken(ctx.terrain.name(pos))} at {written(pos)} has no lever, and no hand moves it"
        )
    return lever


def _is_a_bell_at(event: Event, pos: Pos) -> bool:
    """A bell that is rung stays as it was, and can only be heard."""
    return isinstance(event, Sounded) and event.sound == "block.bell.use" and cell(event.at) == pos
