"""Behaviour trees for game agents, and a Minecraft companion built on them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sapwood.agent import Agent, play
    from sapwood.behaviours.conduct import Conduct
    from sapwood.behaviours.context import Context
    from sapwood.behaviours.tree import default_tree
    from sapwood.errors import SapwoodError
    from sapwood.llm import Model
    from sapwood.mind import Persona

__all__ = ["Agent", "Conduct", "Context", "Model", "Persona", "SapwoodError", "default_tree", "play"]

_HOMES = {
    "Agent": "agent",
    "Conduct": "behaviours.conduct",
    "Context": "behaviours.context",
    "Model": "llm",
    "Persona": "mind",
    "SapwoodError": "errors",
    "default_tree": "behaviours.tree",
    "play": "agent",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        # Loaded on first use, so that a game which wants only `sapwood.trees` does not load Minecraft.
        if name not in _HOMES:
            raise AttributeError(f"module 'sapwood' has no attribute {name!r}")
        return getattr(import_module(f"sapwood.{_HOMES[name]}"), name)
