"""Digging blocks of one kind.

`chop 3 trees` fells three, and `chop some trees` up to four of those in view.
"""

from collections import Counter
from typing import Any

from pydantic import model_validator

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.gather import Unequipped, dig_next
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.permission import pointing_at
from sapwood.behaviours.actions.roaming import found, searching
from sapwood.behaviours.actions.search import easiest_source
from sapwood.behaviours.actions.tidy import tidy_up
from sapwood.behaviours.conscious import Impossible, Job, Part, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import BlockName, Count, on_this_server
from sapwood.behaviours.words import spoken
from sapwood.game.blocks import BLOCKS
from sapwood.game.drops import RIPE_AGE
from sapwood.game.names import read_blocks, split_count
from sapwood.game.nature import BUILT
from sapwood.trees import Script, phase

_A_FEW = 4


class Mine(Step):
    """Dig wild blocks."""

    orders = ("mine|dig|chop [down] [{count}] {block}",)
    block: BlockName
    count: Count = 1

    @model_validator(mode="before")
    @classmethod
    def _read_some(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("block"), str) and "count" not in data:
            said = split_count(data["block"])[0].split()
            is_vague = ("some" in said or "several" in said) and not data["block"].endswith("trees")
            return {**data, "count": _A_FEW} if is_vague else data
        return data

    def __str__(self) -> str:
        return f"mine some {spoken(self.block)}" if self._is_some_trees else super().__str__()

    @property
    def _is_some_trees(self) -> bool:
        """With no number, "trees" are a few of those in view."""
        return self.count == 1 and self.block.endswith("trees")

    def run(self, ctx: Context, job: Job) -> Script:
        known = on_this_server(ctx, read_blocks, self.block)
        names = [name for name in known if BLOCKS[name].hardness is not None]
        if not names or any(name in ("water", "lava") or name.endswith("air") for name in names):
            raise Impossible(f"{spoken(self.block)} cannot be dug")
        wild = any(name in RIPE_AGE or not BUILT[BLOCKS[name].default_state] for name in names)
        if not wild and (yield from easiest_source(ctx, names)) is None:
            raise Impossible(f"someone must have placed any {spoken(self.block)}, and I leave what is built")
        notes = job.notes
        spoils: list[str] = notes.setdefault("spoils", [])

        by_the_tree = self.block.endswith(("tree", "trees"))

        def count_one() -> None:
            notes["dug"] += 1
            found(notes)
            job.progress(min(notes["dug"], self.count), self.count)

        def dig() -> Script:
            drops = yield from dig_next(ctx, names, on_dug=(lambda: None) if by_the_tree else count_one)
            if by_the_tree:  # whoever takes a log fells the whole tree
                count_one()
            spoils.extend(item for item in drops if item not in spoils)

        while notes.setdefault("dug", 0) < (_A_FEW if self._is_some_trees else self.count):
            if notes["dug"] >= self.count and (yield from easiest_source(ctx, names)) is None:
                break
            try:
                with pointing_at(ctx, job, names):
                    yield from searching(ctx, notes, lambda: phase(f"dig {spoken(self.block)}", dig()))
            except Unequipped as lack:
                yield from obtain(ctx, {lack.tool: ctx.inventory[lack.tool] + 1}, job)
            yield from collect_drops(ctx, spoils)
        yield from collect_drops(ctx, spoils)
        ctx.land.traces.asked_for = Counter({item: ctx.inventory[item] for item in spoils})
        yield from tidy_up(ctx)
        if by_the_tree:
            job.result = f"felled {notes['dug']} tree{'s' * (notes['dug'] > 1)}"

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        if self.count == 1:
            return part.by_one()
        # With a plural, a lot of 1 would be read as "some".
        block = self.block.removesuffix("s") if self.block.endswith("trees") else self.block
        return part.divide(self.count, lambda n: self.model_copy(update={"block": block, "count": n}), "dug")

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes["dug"] >= self.count
