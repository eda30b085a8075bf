from .agent import Agent, play
from .behaviours.conduct import Conduct
from .behaviours.conscious import Core
from .behaviours.context import Context
from .behaviours.tree import default_tree
from .errors import SapwoodError
from .llm import Model
from .mind import Persona
from .team import Team

__all__ = [
    "Agent",
    "Conduct",
    "Context",
    "Core",
    "Model",
    "Persona",
    "SapwoodError",
    "Team",
    "default_tree",
    "play",
]
