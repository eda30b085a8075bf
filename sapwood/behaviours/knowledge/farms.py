"""The fields and pens that the bot has made."""

import math

from msgspec import Struct

from sapwood.behaviours.words import written
from sapwood.game.geometry import Pos, Vec, shift
from sapwood.mind.memory import Memory

PEN_SIDE = 7
"""A pen's width, fence included."""

AT_HOME = 256
"""From further away than this, a field or a pen is not worth the walk."""


class CropField(Struct, frozen=True):
    """`plots` are the cells that its crop stands in, and `well` the one in the ground that holds water."""

    crop: str
    plots: tuple[Pos, ...]
    well: Pos | None = None

    @property
    def low(self) -> Pos:
        """Its north-west corner, in the ground."""
        x, y, z = map(min, zip(*self.plots, strict=True))
        return x, y - 1, z

    @property
    def high(self) -> Pos:
        x, y, z = map(max, zip(*self.plots, strict=True))
        return x, y, z

    @property
    def middle(self) -> Pos:
        return self.plots[len(self.plots) // 2]


class AnimalPen(Struct, frozen=True):
    """A square of fence from its north-west post, with a gate in the middle of the south side."""

    low: Pos
    wood: str
    mob: str | None = None

    @property
    def high(self) -> Pos:
        return shift(self.low, PEN_SIDE - 1, 0, PEN_SIDE - 1)

    @property
    def middle(self) -> Pos:
        return shift(self.low, PEN_SIDE // 2, 0, PEN_SIDE // 2)

    @property
    def gate(self) -> Pos:
        return shift(self.middle, dz=PEN_SIDE // 2)

    @property
    def porch(self) -> Pos:
        """The cell before the gate."""
        return shift(self.gate, dz=1)

    def holds(self, position: Vec) -> bool:
        """Whether a point is within the fence, which runs through the middle of its cells."""
        (x, y, z), (west, level, north), (east, _, south) = position, self.low, self.high
        return west + 0.5 < x < east + 0.5 and north + 0.5 < z < south + 0.5 and abs(y - level) < 2


class Farms:
    """They outlast a restart. A cell is `in` this if it is a plot of a field, or lies over a well."""

    def __init__(self, memory: Memory, where: str) -> None:
        self._memory = memory
        self._fields = memory.shelf(f"fields{where}", CropField)
        self._pens = memory.shelf(f"pens{where}", AnimalPen)
        self._plots: frozenset[Pos] = frozenset()
        self._counted = 0  # the fields in `_plots`; the shelf fills when the memory has been read

    def __contains__(self, plot: object) -> bool:
        if self._counted != len(self._fields):
            fields = list(self._fields.values())
            wells = (shift(field.well, dy=1) for field in fields if field.well)
            self._plots, self._counted = frozenset(wells).union(*(each.plots for each in fields)), len(fields)
        return plot in self._plots

    def fields(self, near: Vec, within: float = AT_HOME) -> list[CropField]:
        """Nearest first."""
        found = [field for field in self._fields.values() if math.dist(field.middle, near) <= within]
        return sorted(found, key=lambda field: math.dist(field.middle, near))

    def pens(self, near: Vec, within: float = AT_HOME) -> list[AnimalPen]:
        """Nearest first."""
        found = [pen for pen in self._pens.values() if math.dist(pen.middle, near) <= within]
        return sorted(found, key=lambda pen: math.dist(pen.middle, near))

    def keep(self, made: CropField | AnimalPen) -> None:
        if isinstance(made, CropField):
            self._fields[written(made.low)], self._counted = made, -1
        else:
            self._pens[written(made.low)] = made
        self._memory.save_within(0)

    def forget(self, low: Pos) -> None:
        """Give up the field or the pen with this corner."""
        self._fields.pop(written(low), None)
        self._pens.pop(written(low), None)
        self._counted = -1

    def overlaps(self, low: Pos, high: Pos, margin: int = 2) -> bool:
        """Whether a field or a pen lies on or close to a region, as seen from above."""
        made: list[CropField | AnimalPen] = [*self.fields(low), *self.pens(low)]
        return any(
            all(
                each.low[axis] - margin <= high[axis] and low[axis] <= each.high[axis] + margin
                for axis in (0, 2)
            )
            for each in made
        )
