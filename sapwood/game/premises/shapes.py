"""The shapes that people make and nature seldom does: walls, posts, rooms, yards, paths and planted rows."""

import numpy as np
from numpy.typing import NDArray

from sapwood.game.premises import kinds
from sapwood.game.premises.cells import (
    SHAPE,
    Cells,
    X,
    Y,
    Z,
    around,
    between,
    cells_of,
    in_section,
    in_three,
    moved,
    rows,
    seen_from,
    spread,
    widened,
    within_each_width,
    without,
)

FABRIC, MARGIN, INSIDE, PLANTED = 1, 2, 4, 8
"""Part of a building, path or field; ground that bears or borders one; in a room or yard; set in a row."""

_THICKEST_WALL, _LONE_WALL, _YARD_WALL, _POST = 2, 4, 3, 3
_LOW_WALL, _RAMPART, _WIDEST_TOWER, _TOWER = 7, 8, 3, 7
_ROOF, _BRIDGE, _THICKEST_ROOF = 4, 6, 6
_THICKEST_KEEP = 4
_WIDEST_PATH, _SHORTEST_PATH = 3, 5
_WIDEST_ROAD, _SHORTEST_ROAD, _WIDEST_PATIO = 5, 10, 12
_CROP_ROW, _FLOWER_ROW = 3, 4
_DOOR_MARGIN = 6
_FOLLOWED = 14  # how far a floor, a path or a run of posts is followed from where it was recognised
_SIDEWAYS = (X, Z), (Z, X)

_inland = np.zeros(SHAPE, np.bool_)
_inland[:, 2:-2, 2:-2] = True
_INLAND = cells_of(_inland)  # at the edge, a row that wraps round would look like a thin wall


def judge(neighbourhood: NDArray[np.uint8]) -> bytes | None:
    """The flags of each cell of a section, from the kinds of block around it. None if it is all wild."""
    land = _Land(neighbourhood)
    rooms, yards = land.rooms(), land.yards() | land.keeps()
    walls, rows_planted = land.walls(), land.planted()
    fabric = around(rooms, _THICKEST_WALL)
    for _ in range(_THICKEST_ROOF - _THICKEST_WALL if rooms else 0):
        fabric |= fabric << Y & land.earth
    fabric |= spread(yards << Y, land.earth & seen_from(yards, Y), _THICKEST_ROOF, Y)
    fabric |= around(walls | yards | land.of(kinds.FARMLAND)) | land.thick_walls(rooms | yards)
    fabric |= land.paths() | land.patios(walls | land.built)
    supports = (
        spread(around(fabric | land.built), land.slender, _FOLLOWED, X, Z, Y) if fabric | land.built else 0
    )
    fabric |= supports
    resting = land.of(kinds.FITTING, kinds.PERENNIAL) | rows_planted
    hung = land.of(kinds.HUNG)
    margin = around(land.built | supports) | around(land.of(kinds.DOOR), _DOOR_MARGIN) | resting >> Y
    margin |= widened(hung, X) | widened(hung, Z) | widened(hung, Y)
    found = {FABRIC: fabric, MARGIN: margin, INSIDE: rooms | yards, PLANTED: rows_planted}
    flags = np.asarray(sum(in_section(cells) * flag for flag, cells in found.items() if cells), np.uint8)
    return flags.tobytes() if flags.any() else None


class _Land:
    def __init__(self, neighbourhood: NDArray[np.uint8]) -> None:
        there = neighbourhood.tobytes()
        self._kinds = {
            kind: cells_of(neighbourhood == kind) for kind in range(1, kinds.DOOR + 1) if kind in there
        }
        self.built = self.of(kinds.BUILT, kinds.FENCE, kinds.DOOR)
        self.fittings = self.of(kinds.FITTING, kinds.HUNG)
        self.air = self.of(kinds.AIR, kinds.FLOWER, kinds.PERENNIAL) | self.fittings
        self.earth = self.of(kinds.ROCK, kinds.TURF, kinds.DUG, kinds.PAVING)
        self.solid = self.earth | self.built | self.of(kinds.TRUNK)
        # Furniture that stands against a wall does not make the wall any thicker.
        mass, sides = (self.earth | self.of(kinds.TRUNK)) & _INLAND, self.air | self.built
        widths = {step: within_each_width(mass, sides, step, _THICKEST_KEEP) for step in (X, Z)}
        self.single, self.thin, self.thick = (
            {step: widths[step][most] for step in (X, Z)} for most in (1, _THICKEST_WALL, _THICKEST_KEEP)
        )
        self.narrow = widths[X][_WIDEST_TOWER] & widths[Z][_WIDEST_TOWER]
        self.slender = (self.thin[X] | self.thin[Z] | between(mass, sides, Y, 1)) & self.earth
        trodden = self.air >> Y
        self.turf, self.bare = self.of(kinds.TURF) & trodden, self.of(kinds.ROCK, kinds.PAVING) & trodden
        headroom = self.air & self.air >> Y
        self.decks = mass & headroom >> Y & headroom << 2 * Y

    def of(self, *wanted: int) -> Cells:
        cells = 0
        for kind in wanted:
            cells |= self._kinds.get(kind, 0)
        return cells

    def walls(self) -> Cells:
        """Walls, posts, towers and bridges of natural blocks, too slight to need a room to tell them by."""
        found = rows(self.single[X] & self.single[Z] & self.earth, Y, _POST)
        found |= rows(self.narrow & self.earth, Y, _TOWER)
        for across, along in _SIDEWAYS:
            found |= _sheets(self.single[across], along, _LONE_WALL) | rows(self.decks, along, _BRIDGE)
            found |= rows(rows(self.thin[across], Y, _POST), along, _RAMPART)
        return found

    def thick_walls(self, inside: Cells) -> Cells:
        """The walls round a room or yard that have open air on their far side, with their corners."""
        found = 0
        for across, along in _SIDEWAYS if inside else ():
            wall = spread(widened(inside, across), self.thick[across], _THICKEST_KEEP, across)
            wall = widened(rows(wall, along, _YARD_WALL), *[along] * _THICKEST_KEEP)
            found |= spread(wall, self.earth & seen_from(wall, Y) | wall, _THICKEST_ROOF, Y)
        return found

    def yards(self) -> Cells:
        """The open cells that have a wall or a fence on three sides or four, roofed or not."""
        sides: list[Cells] = []
        for across, along in _SIDEWAYS:
            fences = widened(rows(self.of(kinds.FENCE), along, _YARD_WALL), Y, Y)  # the ground may slope
            single = self.single[across]
            cornered = widened(rows(single, along, 2), along) & self.solid
            walls = _sheets(single | self.built, along, _YARD_WALL) | _sheets(cornered, along, _LONE_WALL)
            walls |= fences | rows(cornered, along, _LOW_WALL)
            if not walls:
                return 0
            sides += seen_from(walls, across), seen_from(walls, -across)
        if not (found := in_three(*sides) & self.air):
            return 0
        # In a corner of a large one, the far walls are out of sight.
        corners = (sides[0] | sides[1]) & (sides[2] | sides[3])
        for step in X, Z:
            corners &= seen_from(found, step, self.air) | seen_from(found, -step, self.air)
        return found | corners

    def keeps(self) -> Cells:
        """The open cells that have a thick wall, flat on both faces, on all four sides."""
        found = self.air
        for across, along in _SIDEWAYS:
            walls, behind = 0, self.thick[across] & self.air >> across
            for depth in range(1, _THICKEST_KEEP):
                behind = behind >> across & self.thick[across]
                face = rows(rows(behind & self.air << across, Y, _POST), along, _YARD_WALL)
                walls |= face | face << depth * across
            if not walls:
                return 0
            found &= seen_from(walls, across) & seen_from(walls, -across)
        return widened(found, X, Z) & self.air  # those in line with a doorway too

    def rooms(self) -> Cells:
        """The space under a roof: if it is furnished, or the roof is thin, or three of the walls are."""
        walls = {step: _sheets(self.thin[step] & self.earth | self.built, Y, 1) for step in (X, Z)}
        things = self.fittings | self.built
        roofs = rows(rows(self.decks, X, _ROOF), Z, _ROOF)
        if not (things or roofs or (walls[X] and walls[Z])):
            return 0
        roofed = seen_from(self.solid, -Y, self.air | self.built) & self.air
        walled = in_three(*(seen_from(walls[abs(step)], step, roofed) for step in (X, -X, Z, -Z)))
        # A room ends at a doorway or a tunnel, being two blocks wide each way.
        corners = roofed & roofed >> X
        corners &= corners >> Z
        wide = corners | corners << X
        wide |= wide << Z
        furnished = around(things | seen_from(self.fittings, -Y, self.air))
        walled |= seen_from(roofs, -Y, self.air)
        floor = spread(walled | furnished, wide & self.solid << Y, _FOLLOWED, X, Z)
        return walled | floor | seen_from(floor, Y, roofed) | roofed & around(self.fittings)

    def paths(self) -> Cells:
        """Narrow strips of stone or gravel through turf or sand, and straight roads through turf."""
        paving = self.of(kinds.PAVING) & self.bare
        turf = self.turf | without(self.bare, paving)
        if not (self.bare and turf):
            return 0
        lanes = {across: between(paving, turf, across, _WIDEST_PATH) for across in (X, Z)}
        straight = roads = 0
        for across, along in _SIDEWAYS:
            road = between(self.bare, self.turf, across, _WIDEST_ROAD)
            left, right = (
                rows(road & moved(self.turf, step), along, _SHORTEST_ROAD) for step in (across, -across)
            )
            roads |= spread(left, road, _WIDEST_ROAD, across) & spread(right, road, _WIDEST_ROAD, across)
            if run := rows(lanes[across], along, _SHORTEST_PATH):
                # It goes on beyond a crossing, a square or a crater.
                straight |= run | (seen_from(run, along) | seen_from(run, -along)) & paving
        for diagonal in X + Z, Z - X:
            straight |= rows(lanes[X] & lanes[Z], diagonal, _SHORTEST_PATH)
        bends = widened(lanes[X] | lanes[Z], *(X, Z) * _WIDEST_PATH) & paving if straight else 0
        return spread(straight, bends, _FOLLOWED, X, Z, Y) | spread(roads, self.bare, _WIDEST_ROAD, X, Z)

    def patios(self, buildings: Cells) -> Cells:
        """Patches of stone or sand in the turf that adjoin a building."""
        if not (buildings and self.bare and self.turf):
            return 0
        edges = without(self.solid, self.bare)
        patches = between(self.bare, edges, X, _WIDEST_PATIO) & between(self.bare, edges, Z, _WIDEST_PATIO)
        return spread(around(buildings), patches, _FOLLOWED, X, Z)

    def planted(self) -> Cells:
        plants = (self.of(kinds.PERENNIAL), _CROP_ROW), (self.of(kinds.FLOWER), _FLOWER_ROW)
        found = 0
        for cells, length in plants:
            roots = without(cells, cells << Y)
            found |= spread(rows(roots, X, length) | rows(roots, Z, length), cells, _FOLLOWED, Y)
        return found


def _sheets(cells: Cells, along: int, length: int) -> Cells:
    """Those of a set that lie in an upright sheet, two blocks high and of at least a length."""
    lower = rows(cells & cells >> Y, along, length)
    return lower | lower << Y
