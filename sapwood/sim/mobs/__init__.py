"""Mobs: a file for each that has ways of its own. Their figures are in `sapwood.game.mobs`."""
