"""The Nether's land: its caverns, what covers them, and the chunks made of both."""

from sapwood.sim.generation.nether.land import NetherLand

__all__ = ["NetherLand"]
