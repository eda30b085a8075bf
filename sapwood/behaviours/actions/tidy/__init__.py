"""Settling what `ctx.land.traces` says is owed to the land."""

from sapwood.behaviours.actions.tidy.settle import finish_felling, tidy_up

__all__ = ["finish_felling", "tidy_up"]
