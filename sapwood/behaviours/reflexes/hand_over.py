"""In a team: throw a member the materials that it has come to ask for."""

import math
from collections import Counter

from sapwood.behaviours.actions.give import aim_at, line_up, stand_back, throw_once
from sapwood.behaviours.actions.team.borrow import ASKS, HAS_THROWN, WITHIN_CALL, Loan
from sapwood.behaviours.actions.team.mates import CAN_SPARE
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Toss
from sapwood.trees import Reflex, Routine, Script, phase

_GLANCE_TICKS = 10


class HandOver(Reflex):
    """Answers `borrow`, with no more than the work in hand can spare."""

    dozes = True

    def __init__(self) -> None:
        super().__init__("hand over", self._borrower, Routine("throw the materials", self._lend))
        self.why = "a team-mate has asked for materials"
        self._thrown: dict[str, int] = {}

    def _borrower(self, ctx: Context) -> tuple[str, Loan] | None:
        for name, loan in ctx.team.pinned(ASKS, Loan).items() if ctx.tick % _GLANCE_TICKS == 0 else ():
            mate = ctx.senses.player(name)
            is_new = loan.lender == ctx.team.name and self._thrown.get(name) != loan.tick
            if is_new and mate and math.dist(mate.position, ctx.me.position) <= WITHIN_CALL:
                return name, loan
        return None

    def _lend(self, ctx: Context) -> Script:
        if (found := self._borrower(ctx)) is None:
            return
        (name, loan), team = found, ctx.team
        spare = Counter(team.pinned(CAN_SPARE, dict[str, int]).get(team.name, {}))
        items = Counter(loan.items) & spare & ctx.inventory.plain
        try:
            if items:
                yield from phase(f"go to {name}", line_up(ctx, name, missed=False))
            for item, count in (items & ctx.inventory.plain).items():
                yield from throw_once(ctx, Toss(item, count, aim_at(ctx, name)))
                ctx.journal.note("step", f"handed {name} {count} {item}")
        finally:
            self._thrown[name] = loan.tick
            team.pin(HAS_THROWN, self._thrown)
        yield from stand_back(ctx, tuple(items))
