"""The End: its island, its portals and its dragon."""
