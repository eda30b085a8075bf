from .evaluation import Order, Survive, Trial, compare, evaluate
from .faults import Faulty
from .postmortem import describe_world
from .scenes import Scene, lay_scene
from .scripted import ScriptedModel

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
