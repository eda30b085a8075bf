"""Building: choose a site, get the materials, and work until the world matches a blueprint."""

from sapwood.behaviours.skills.building.build import Build
from sapwood.behaviours.skills.building.construction import construct

__all__ = ["Build", "construct"]
