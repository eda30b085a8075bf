"""Right-clicking a block with an item."""

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Use
from sapwood.game.geometry import Pos
from sapwood.trees import Script, script


@script
def use_on(ctx: Context, item: str, pos: Pos, deed: str) -> Script:
    """Go to a block and right-click it with an item. `deed` completes "I could not ..."."""
    yield from reach(ctx, pos)
    yield from hold(ctx, item)
    require((yield from ctx.do(Use(pos))), deed)
