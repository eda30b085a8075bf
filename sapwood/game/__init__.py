"""Minecraft's rules as data, the terrain store, the router, the solver and blueprints."""

from sapwood.game.solver import Operation, Rules, Unobtainable, bill_of_materials, solve, sources_for

__all__ = ["Operation", "Rules", "Unobtainable", "bill_of_materials", "solve", "sources_for"]
