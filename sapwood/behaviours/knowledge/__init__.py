"""What the bot knows of this world, and keeps in mind while its work is interrupted."""

from sapwood.behaviours.knowledge.knowledge import Knowledge
from sapwood.behaviours.knowledge.land import Land

__all__ = ["Knowledge", "Land"]
