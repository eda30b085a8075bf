"""Where a simulated world's chunks come from."""

from sapwood.sim.generation.flat import Flat
from sapwood.sim.generation.generator import Generator
from sapwood.sim.generation.herds import Herd
from sapwood.sim.generation.trees import SPECIES, tree_blocks

__all__ = ["SPECIES", "Flat", "Generator", "Herd", "tree_blocks"]
