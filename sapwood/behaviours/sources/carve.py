"""Carving pumpkins with shears."""

from sapwood.behaviours.sources.strip import Strip


class Carve(Strip):
    kind = "carve"
