"""Placing a block that is already in reach."""

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Place
from sapwood.game.geometry import Face, Pos
from sapwood.trees import Failed, Script, script

SCAFFOLDS = (
    "dirt",
    "cobbled_deepslate",
    "andesite",
    "diorite",
    "granite",
    "tuff",
    "netherrack",
    "cobblestone",
)
"""What is cheap enough to stand on and leave behind, cheapest first."""


@script
def place_block(
    ctx: Context,
    item: str,
    pos: Pos,
    against: Face | None = None,
    looking: Face | None = None,
    top: bool = False,
    *,
    keep: bool = False,
) -> Script:
    """Place an item. Unless it is there to `keep`, the agent may dig it up again whenever it likes."""
    deed = f"place the {spoken(item)}"
    if not ctx.claims.may_alter(pos):
        raise Failed(f"I could not {deed}: that spot is protected")
    yield from hold(ctx, item)
    before, had = ctx.terrain.state(*pos), ctx.inventory[item]
    try:
        require((yield from ctx.do(Place(pos, against, looking, top))), deed)
        yield from confirm(lambda: ctx.terrain.state(*pos) != before or ctx.inventory[item] < had, deed)
    finally:
        if not keep and ctx.terrain.state(*pos) != before:
            ctx.claims.own(pos)


def scaffolding(ctx: Context) -> str | None:
    """The cheapest block in the inventory to build with."""
    return next((item for item in SCAFFOLDS if item in ctx.inventory.plain), None)
