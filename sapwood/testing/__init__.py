"""Headless tests: scenes, faults, a scripted model, replays, and evaluation over many seeds."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sapwood.testing.evaluation import Order, Survive, Trial, compare, evaluate
    from sapwood.testing.faults import Faulty
    from sapwood.testing.postmortem import describe_world
    from sapwood.testing.scenes import Scene, lay_scene
    from sapwood.testing.scripted import ScriptedModel

__all__ = [
    "Faulty",
    "Order",
    "Scene",
    "ScriptedModel",
    "Survive",
    "Trial",
    "compare",
    "describe_world",
    "evaluate",
    "lay_scene",
]

_HOMES = {
    **dict.fromkeys(("Order", "Survive", "Trial", "compare", "evaluate"), "evaluation"),
    "Faulty": "faults",
    "Scene": "scenes",
    "ScriptedModel": "scripted",
    "describe_world": "postmortem",
    "lay_scene": "scenes",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        # Loaded on first use, because pytest imports this package for its plugin in every project.
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
