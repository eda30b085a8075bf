"""Working a door or a switch, and adopting a chest."""

from typing import ClassVar

from sapwood.behaviours.actions.containers import CONTAINERS, allow, look_in, shut, title, whole
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.which_chest import these_chests
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import BlockName, MaybePosition
from sapwood.behaviours.words import spoken, written
from sapwood.bridge import commands
from sapwood.bridge.events import Event, Sounded
from sapwood.game import blocks
from sapwood.game.geometry import Pos, cell
from sapwood.game.names import read_blocks
from sapwood.trees import Script

_SWITCHES = ("_door", "_trapdoor", "_fence_gate", "_button", "lever", "bell", "note_block")
_NEARBY = 32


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
        pos = yield from self._target(ctx, job)
        name = ctx.terrain.name(pos)
        if name in CONTAINERS and self.leave_open is None:
            return (yield from self._adopt(ctx, job, pos))
        if not name.endswith(_SWITCHES) or name in ("iron_door", "iron_trapdoor"):
            raise Impossible(f"I cannot work the {spoken(name)} at {written(pos)} by hand")
        if not self._is_set(ctx, job, pos):
            yield from reach(ctx, pos)
        ctx.land.doors.leave(pos)
        if not self._is_set(ctx, job, pos):
            job.notes["was"] = ctx.terrain.state(*pos)
            job.progress(note=f"using the {spoken(name)}")
            require((yield from ctx.do(commands.Use(pos))), deed := f"use the {spoken(name)}")
            yield from confirm(lambda: self._is_set(ctx, job, pos), deed)

    def done(self, ctx: Context, job: Job) -> bool:
        if not job.finished:
            return False
        if adopted := job.notes.get("adopted"):
            return all(ctx.land.chests.is_allowed(whole(ctx, pos), unasked=True) for pos in adopted)
        pos = self.at or noted_position(ctx, job, "at")
        return pos is not None and self._is_set(ctx, job, pos)

    def _target(self, ctx: Context, job: Job) -> Script[Pos]:
        if self.at is not None:
            if not ctx.terrain.knows(self.at):
                yield from reach(ctx, self.at)
            return self.at
        if "at" not in job.notes:
            names = read_blocks(self.block or "door")
            chests = these_chests(ctx, job, names[0]) if names[0] in CONTAINERS else []
            found = next(iter(chests), None) or next(ctx.terrain.find(names, ctx.me.position, _NEARBY), None)
            if found is None:
                raise Impossible(f"I see no {spoken(self.block or 'door')} nearby")
            return note_position(ctx, job, "at", found)
        return note_position(ctx, job, "at", job.notes["at"])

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


def _is_a_bell_at(event: Event, pos: Pos) -> bool:
    """A bell that is rung stays as it was, and can only be heard."""
    return isinstance(event, Sounded) and event.sound == "block.bell.use" and cell(event.at) == pos
