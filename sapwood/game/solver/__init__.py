"""Works out how to get items: what to gather, craft and smelt, with which tools, stations and fuel."""

from sapwood.game.solver.datapack import BadDatapack
from sapwood.game.solver.gathering import Gathering, gatherings
from sapwood.game.solver.refusal import Unobtainable
from sapwood.game.solver.rules import Rules
from sapwood.game.solver.solving import solve, sources_for
from sapwood.game.solver.steps import Operation, bill_of_materials

__all__ = [
    "BadDatapack",
    "Gathering",
    "Operation",
    "Rules",
    "Unobtainable",
    "bill_of_materials",
    "gatherings",
    "solve",
    "sources_for",
]
