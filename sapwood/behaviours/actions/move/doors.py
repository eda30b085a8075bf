"""Opening and closing doors and gates."""

from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Use
from sapwood.game.geometry import Pos
from sapwood.trees import Script


def swing(ctx: Context, pos: Pos) -> Script:
    """Open a closed door or gate, or close an open one."""
    before = ctx.terrain.state(*pos)
    require((yield from ctx.do(Use(pos))), "use the door")
    yield from confirm(lambda: ctx.terrain.state(*pos) != before, "use the door")
