"""Crouching back: in Minecraft, the sign of peace."""

from sapwood.behaviours.actions.social import at_leisure, face, welcome
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Sneak
from sapwood.perception import Percept
from sapwood.trees import Reflex, Routine, Script

_BEAT_TICKS = 3


class CrouchBack(Reflex):
    """Crouches `times` at a player who teabags, if the agent's sociability is at least `sociability`."""

    def __init__(self, *, times: int = 3, sociability: float = 0.15) -> None:
        super().__init__("crouch back", self._invited, Routine("crouch", self._crouch))
        self.times = times
        self.sociability = sociability

    def _invited(self, ctx: Context) -> Percept | None:
        teabag = ctx.percepts.noticed("teabag") if ctx.percepts.new else None
        if (
            teabag
            and ctx.mind.sociability >= self.sociability
            and at_leisure(ctx)
            and welcome(ctx, teabag.who)
        ):
            return teabag
        return None

    def _crouch(self, ctx: Context) -> Script:
        if (teabag := self._invited(ctx)) and teabag.who:
            face(ctx, teabag.who)
        ctx.percepts.settle("teabag")
        down = False
        try:
            for _ in range(2 * self.times):
                if not at_leisure(ctx):
                    return
                down = not down
                ctx.start(Sneak(down))
                yield from ctx.wait(_BEAT_TICKS)
        finally:
            if down:
                ctx.start(Sneak(False))
