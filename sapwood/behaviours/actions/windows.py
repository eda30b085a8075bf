"""Working in a station's open window, by the names of its slots."""

from functools import partial

from sapwood.behaviours.actions.containers import opened
from sapwood.behaviours.actions.inventory import holds
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Close, Select, Transfer
from sapwood.bridge.senses import Offer, Stack, Window
from sapwood.game.geometry import Pos
from sapwood.trees import Failed, Script, script


def window_of(ctx: Context, kind: str) -> Window:
    """The open window, which must still be of this kind."""
    window = ctx.senses.window
    if window is None or window.kind != kind:
        raise Failed("the window was closed on me")
    return window


@script
def load(ctx: Context, slot: str, what: Stack | str, count: int = 1) -> Script:
    """Put so many of an item, or of one very stack, into the open window's slots of a name."""
    item, like = (what.item, what) if isinstance(what, Stack) else (what, None)
    had, deed = ctx.inventory[item], f"put the {spoken(item)} in"
    require((yield from ctx.do(Transfer(item, count, slot, like))), deed)
    yield from confirm(lambda: ctx.inventory[item] < had, deed)


@script
def unload(ctx: Context, item: str, count: int = 1) -> Script:
    """Take an item from the open window, and pay its price if it is the output."""
    had, deed = ctx.inventory[item], f"take the {spoken(item)} out"
    require((yield from ctx.do(Transfer(item, count, "inventory"))), deed)
    yield from confirm(partial(holds, ctx, item, had + 1), deed)


@script
def select(ctx: Context, offer: Offer) -> Script:
    """Choose one of the open window's offers."""
    before, deed = ctx.senses.window, f"choose the {spoken(offer.gives.item)}"
    require((yield from ctx.do(Select(offer.number))), deed)
    yield from confirm(lambda: ctx.senses.window != before, deed)


def output_of(ctx: Context, kind: str) -> Script[Stack]:
    """Wait for the station to show what it would make."""
    yield from confirm(lambda: window_of(ctx, kind).slot("output"), "make anything of them")
    made = window_of(ctx, kind).slot("output")
    assert made is not None
    return made


def in_window(ctx: Context, pos: Pos, work: Script) -> Script:
    """Open a station for some work, and close it afterwards."""
    return then_close(ctx, opened(ctx, pos), work)


def then_close(ctx: Context, opening: Script[object], work: Script) -> Script:
    """Open a window for some work, and close it however that ends, to get back what is left in it."""
    try:
        yield from opening
        yield from work
        yield from ctx.do(Close())
        yield from confirm(lambda: ctx.senses.window is None, "close the window")
    finally:
        if ctx.senses.window is not None:
            ctx.start(Close())
