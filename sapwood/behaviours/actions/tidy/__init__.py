"""Settling what `ctx.land.traces` says is owed: trees felled whole, scaffolds down, holes covered, saplings in."""

from sapwood.behaviours.actions.tidy.settle import finish_felling, tidy_up

__all__ = ["finish_felling", "tidy_up"]
