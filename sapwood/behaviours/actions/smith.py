"""Upgrading or trimming gear at an open smithing table."""

from sapwood.behaviours.actions.windows import load, output_of, unload
from sapwood.behaviours.context import Context
from sapwood.bridge.senses import Stack
from sapwood.trees import Script


def smith(ctx: Context, template: Stack | str, base: Stack | str, addition: Stack | str) -> Script:
    for slot, what in ("template", template), ("base", base), ("addition", addition):
        yield from load(ctx, slot, what)
    yield from unload(ctx, (yield from output_of(ctx, "smithing")).item)
