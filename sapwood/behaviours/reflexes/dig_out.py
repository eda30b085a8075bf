"""Getting the head out of a block."""

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.move.escape import harmless, way_out
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Move
from sapwood.bridge.events import BlockChanged, Hurt
from sapwood.game import blocks
from sapwood.game.geometry import cell, eyes, feet_cell
from sapwood.trees import Failed, Reflex, Routine, Script

_NEXT_DOOR = 8  # cells; enough for the search to see one step each way


class DigOut(Reflex):
    """Steps out of a block that has closed over its head, or else digs it away, built or not."""

    def __init__(self) -> None:
        super().__init__("dig out", _just_buried, Routine("dig out", _dig_out), cooldown=5)
        self.why = "its head is inside a block"


def _just_buried(ctx: Context) -> bool:
    """A head gets into a block only with an event: the block changes, or the damage begins."""
    for event in ctx.senses.events:
        if type(event) is BlockChanged or type(event) is Hurt:
            return _buried(ctx)
    return False


def _buried(ctx: Context) -> bool:
    state = ctx.terrain.state(*cell(eyes(ctx.me.position)))
    return bool(blocks.FULL[state] and blocks.OPAQUE[state]) and not ctx.me.sleeping


def _dig_out(ctx: Context) -> Script:
    terrain, feet = ctx.terrain, feet_cell(ctx.me.position)
    if way := way_out(terrain, feet, lambda pos: harmless(terrain, pos), limit=_NEXT_DOOR):
        yield from ctx.do(Move(way), patience=15)
    while _buried(ctx):
        ctx.percepts.settle("damage")
        head = cell(eyes(ctx.me.position))
        if not ctx.claims.may_alter(head):
            raise Failed("I am stuck in a protected block")
        yield from break_block(ctx, head)
    ctx.percepts.settle("damage")
