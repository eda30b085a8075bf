"""Telling what people made from wild land, by its shape and by what stands in it."""

from sapwood.game.premises.enclosures import enclosure
from sapwood.game.premises.marks import Marks
from sapwood.game.premises.sections import Premises
from sapwood.game.premises.shapes import FABRIC, INSIDE, MARGIN, PLANTED

__all__ = ["FABRIC", "INSIDE", "MARGIN", "PLANTED", "Marks", "Premises", "enclosure"]
