"""Work that would stall the tick on which it was first needed, done before the first agent ticks."""

import gc
from functools import cache

from sapwood.behaviours.actions.get.plan import rules_of
from sapwood.behaviours.context import Context
from sapwood.game.names import read_blocks, read_item


def warm_up(ctx: Context) -> None:
    rules_of(ctx)
    _warm_up_the_process()


@cache
def _warm_up_the_process() -> None:
    # A name that is not spelt exactly makes the tables of loose spellings.
    read_item("Sticks")
    read_blocks("Torches")
    # A full collection would spend 50 ms on modules and tables that never become garbage. This is done
    # only once, since whatever exists now is passed over for good.
    gc.freeze()
