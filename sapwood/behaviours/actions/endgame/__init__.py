"""The end of the game: the stronghold and its portal, the crystals, and the dragon."""
