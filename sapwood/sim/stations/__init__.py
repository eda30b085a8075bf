"""The stations, one a file. Importing one here registers it for its row of `game/data/stations.json`."""

from sapwood.sim.stations import anvil, brewing_stand, enchanting_table, smithing_table, stonecutter

__all__ = ["anvil", "brewing_stand", "enchanting_table", "smithing_table", "stonecutter"]
