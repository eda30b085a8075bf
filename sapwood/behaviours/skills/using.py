"""Skills that right-click a block: use, open and close."""

from typing import ClassVar

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import BlockName, MaybePosition, spoken, written
from sapwood.behaviours.skills.handiwork import require
from sapwood.behaviours.skills.labour.chests import CHESTS, allow, look_in, shut
from sapwood.behaviours.skills.labour.reaching import reach
from sapwood.behaviours.skills.storing import meant_chests
from sapwood.bridge import commands
from sapwood.game import blocks
from sapwood.game.geometry import Pos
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
        if name in CHESTS and self.leave_open is None:
            return (yield from self._adopt(ctx, job, pos))
        if not name.endswith(_SWITCHES) or name in ("iron_door", "iron_trapdoor"):
            raise Impossible(f"I cannot work the {spoken(name)} at {written(pos)} by hand")
        if not self._is_set(ctx, job, pos):
            yield from reach(ctx, pos)
        if not self._is_set(ctx, job, pos):
            job.notes["was"] = ctx.terrain.state(*pos)
            job.progress(note=f"using the {spoken(name)}")
            require((yield from ctx.do(commands.Use(pos))), f"use the {spoken(name)}")

    def _target(self, ctx: Context, job: Job) -> Script[Pos]:
        if self.at is not None:
            if not ctx.terrain.knows(self.at):
                yield from reach(ctx, self.at)
            return self.at
        if "at" not in job.notes:
            names = read_blocks(self.block or "door")
            chests = meant_chests(ctx, job, None) if names[0] in CHESTS else []
            found = next(iter(chests), None) or next(ctx.terrain.find(names, ctx.me.position, _NEARBY), None)
            if found is None:
                raise Impossible(f"I see no {spoken(self.block or 'door')} nearby")
            job.notes["at"] = found
        x, y, z = job.notes["at"]
        return x, y, z

    def _is_set(self, ctx: Context, job: Job, pos: Pos) -> bool:
        state = ctx.terrain.state(*pos)
        if self.leave_open is None:
            return bool(job.notes.get("was", state) != state)
        values = blocks.properties(state)
        return (values.get("open", values.get("powered")) == "true") == self.leave_open

    def _adopt(self, ctx: Context, job: Job, nearest: Pos) -> Script:
        if not ctx.conscious.is_owner(job.requester):
            raise Impossible("only an owner can let me use a chest")
        several = self.at is None and (self.block or "").endswith("s")
        chests = (meant_chests(ctx, job, None) if several else []) or [nearest]
        for pos in chests:
            yield from look_in(ctx, pos)
            allow(ctx, pos, unasked=True)
        yield from shut(ctx)
        which = f"{len(chests)} chests" if len(chests) > 1 else f"the chest at {written(nearest)}"
        job.result = f"I will take what I need from {which}"


class Open(Use):
    """Open a door or gate."""

    orders = ("open {block} [at {at}]",)
    leave_open = True


class Close(Use):
    """Close a door or gate."""

    orders = ("close|shut {block} [at {at}]",)
    leave_open = False
