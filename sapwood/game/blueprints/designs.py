"""A house, shelter, wall or tower drawn from a few parameters.

Each is drawn with its door to the south, x running east from 0, z south from 0 and y=0 the level that one
walks on, and is then turned.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from sapwood.game import blocks
from sapwood.game.blocks import AIR, state
from sapwood.game.blueprints.blueprint import BadBlueprint, Blueprint
from sapwood.game.blueprints.materials import read_material, stairs_of
from sapwood.game.geometry import SIDES, Pos

Kind = Literal["house", "shelter", "wall", "tower"]
Roof = Literal["gable", "flat"]
Side = Literal["north", "east", "south", "west"]
Furniture = Literal["bed", "chest", "crafting_table", "furnace"]
Fitting = Literal["door", "torches"]
Cells = dict[Pos, int]


class _Usual(NamedTuple):
    size: tuple[int, int, int]
    least: tuple[int, int, int]
    most: tuple[int, int, int]
    material: str


_USUAL: dict[Kind, _Usual] = {  # Width, length and height.
    "house": _Usual((7, 7, 3), (4, 4, 2), (16, 16, 8), "planks"),
    "shelter": _Usual((4, 4, 2), (3, 3, 2), (16, 16, 8), "dirt"),
    "tower": _Usual((5, 5, 9), (4, 4, 3), (12, 12, 32), "cobblestone"),
    "wall": _Usual((9, 1, 3), (1, 1, 1), (48, 48, 12), "cobblestone"),
}
_MAKESHIFTS = ("cobblestone", "sandstone", "red_sandstone", "dirt")
_TORCH_SPACING = 6
_WINDOW_SPACING = 3


class Design(msgspec.Struct, frozen=True):
    """Whatever is left as None takes the usual value for its kind. Sizes are of the outside of the walls."""

    kind: Kind = "house"
    width: int | None = None
    """Along the side with the door."""
    length: int | None = None
    """A wall that is both wide and long is an enclosure."""
    height: int | None = None
    material: str | None = None
    roof: Roof | None = None
    door: Side = "south"
    windows: bool = True
    furniture: tuple[Furniture, ...] | None = None
    roofing: str | None = None
    """What the roof is made of, if not the same as the walls."""
    fittings: tuple[Fitting, ...] = ("door", "torches")

    @property
    def size(self) -> tuple[int, int, int]:
        """Its width, length and height; a size out of range is refused."""
        usual = _USUAL[self.kind]
        asked = self.width, self.length, self.height
        if self.kind == "wall" and self.width is None:  # "A wall of length 20" is a straight one.
            asked = self.length, None, self.height
        width, length, height = (
            own if said is None else said for said, own in zip(asked, usual.size, strict=True)
        )
        measures = zip(
            ("width", "length", "height"), (width, length, height), usual.least, usual.most, strict=True
        )
        for measure, value, least, most in measures:
            if not least <= value <= most:
                raise BadBlueprint(
                    f"A {self.kind} cannot have a {measure} of {value}; give {least} to {most}."
                )
        return width, length, height

    def alternatives(self, woods: Sequence[str]) -> Iterator[tuple["Design", str]]:
        """Itself, and then what would do where wood is short, best first, each with the wood to draw it in.

        A material that was named is never replaced.
        """
        yield from ((self, wood) for wood in woods)
        if self.material or self.kind not in ("house", "shelter"):
            return
        plain = replace(self, furniture=self.furniture or ())
        if self.kind == "house":
            for wood, other in permutations(woods, 2):
                yield replace(self, roofing=f"{other}_planks"), wood
            for material, design, wood in product(_MAKESHIFTS, dict.fromkeys((self, plain)), woods):
                yield replace(design, material=material), wood
        yield from ((replace(plain, material="dirt", fittings=("door",)), wood) for wood in woods)
        yield replace(plain, material="dirt", fittings=()), woods[0]

    def check(self) -> None:
        """Refuse what cannot be drawn. This is quick at any size."""
        width, length, _ = self.size
        self._material("oak")
        if self.kind != "wall":
            _Sketch(width, length, 0, "dirt", "dirt", "oak").furnish(self.furniture or ())

    def _material(self, wood: str) -> str:
        material = read_material(self.material or _USUAL[self.kind].material, wood)
        if not blocks.FULL[state(material)] or blocks.FALLS[state(material)]:
            raise BadBlueprint(f"Walls of {material} would not stand; name a whole block that does not fall.")
        return material

    def draw(self, wood: str = "oak") -> Blueprint:
        """The blueprint, with `wood` for whatever is wooden and not otherwise named."""
        material = self._material(wood)
        if f"{material.removesuffix('_planks')}_log" in blocks.BLOCKS:
            wood = material.removesuffix("_planks")
        sketch = _Sketch(*self.size, material, read_material(self.roofing or material, wood), wood)
        if self.kind == "wall":
            sketch.walls(base=0)
            if min(sketch.width, sketch.length) > 2 and sketch.height > 1:
                sketch.doorway(hung="door" in self.fittings)
        else:
            self._draw_building(sketch)
        return Blueprint.from_cells(
            self.kind, _turned(sketch.cells, SIDES.index(self.door) - SIDES.index("south"))
        )

    def _draw_building(self, sketch: "_Sketch") -> None:
        sketch.room()
        if self.kind == "tower":
            sketch.battlements()
        elif (self.roof or ("gable" if self.kind == "house" else "flat")) == "gable":
            sketch.gable_roof()
        else:
            sketch.flat_roof()
        sketch.doorway(hung="door" in self.fittings)
        if self.windows and self.kind != "shelter":
            sketch.windows()
        if "torches" in self.fittings:
            sketch.torches(outside=self.kind != "shelter")
        usual: tuple[Furniture, ...] = ("crafting_table", "chest") if self.kind == "house" else ()
        sketch.furnish(usual if self.furniture is None else self.furniture)


class _Sketch:
    def __init__(self, width: int, length: int, height: int, material: str, roofing: str, wood: str) -> None:
        self.width, self.length, self.height = width, length, height
        self.material, self.roofing, self.wood = material, roofing, wood
        self.cells: Cells = {}
        self._block = state(material)
        self._door_x = width // 2

    def _plan(self) -> Iterator[tuple[int, int, int]]:
        """Each x and z, with how many outer walls it is in: 0 inside, 2 at a corner."""
        for x, z in product(range(self.width), range(self.length)):
            yield x, z, (x in (0, self.width - 1)) + (z in (0, self.length - 1))

    def walls(self, base: int, post: int | None = None) -> None:
        for x, z, edges in self._plan():
            for y in range(base, self.height) if edges else ():
                self.cells[x, y, z] = post if post and edges == 2 and y >= 0 else self._block

    def room(self) -> None:
        for (x, z, _), y in product(self._plan(), range(-1, self.height)):
            self.cells[x, y, z] = self._block if y < 0 else AIR
        self.walls(base=0, post=state(f"{self.wood}_log") if self.material == f"{self.wood}_planks" else None)

    def doorway(self, *, hung: bool) -> None:
        x, z = self._door_x, self.length - 1
        for y, half in enumerate(("lower", "upper")):
            self.cells[x, y, z] = state(f"{self.wood}_door", facing="north", half=half) if hung else AIR
            self.cells[x, y, z + 1] = self.cells[x, y, z - 1] = AIR
        self.cells[x, -1, z] = self.cells[x, -1, z + 1] = self._block

    def flat_roof(self) -> None:
        for x, z, _ in self._plan():
            self.cells[x, self.height, z] = state(self.roofing)

    def gable_roof(self) -> None:
        """Slopes that rise from the east and west walls and overhang the gables, up to a level ridge."""
        stairs = stairs_of(self.roofing)
        ridge = (self.width - 2) // 2
        for x, z in product(range(self.width), range(-1, self.length + 1)):
            inward = min(x, self.width - 1 - x)
            top = self.height + min(inward, ridge)
            slope = stairs and inward <= ridge and state(stairs, facing="east" if x == inward else "west")
            self.cells[x, top, z] = slope or state(self.roofing)
            if 0 <= z < self.length:
                for y in range(self.height, top):
                    self.cells[x, y, z] = self._block if z in (0, self.length - 1) else AIR

    def battlements(self) -> None:
        """A flat roof with a parapet, and a ladder up to it."""
        self.flat_roof()
        for x, z, edges in self._plan():
            merlon = edges == 2 or (edges and (x + z) % 2 == 0)
            self.cells[x, self.height + 1, z] = self._block if merlon else AIR
            self.cells[x, self.height + 2, z] = AIR
        for y in range(self.height + 1):
            self.cells[self._door_x, y, 1] = state("ladder", facing="south")

    def windows(self) -> None:
        """In the side walls, at eye level on every storey."""
        bays = range(1, self.length - 1)
        for x, y, z in product((0, self.width - 1), range(1, self.height, 4), bays):
            from_middle = abs(2 * z - (self.length - 1)) // 2
            if from_middle % _WINDOW_SPACING == 0:
                self.cells[x, y, z] = state("glass")

    def torches(self, outside: bool) -> None:
        """On the front and back walls, close enough that nothing can spawn indoors."""
        level = min(2, self.height - 1)
        for y, x in product(
            range(level, self.height, _TORCH_SPACING), range(1, self.width - 1, _TORCH_SPACING)
        ):
            self.cells[x, y, 1] = state("wall_torch", facing="south")
            mirrored = self.width - 1 - x
            if self.length > 4 and (mirrored != self._door_x or y > 1):
                self.cells[mirrored, y, self.length - 2] = state("wall_torch", facing="north")
        for x in (self._door_x - 1, self._door_x + 1) if outside else ():
            self.cells[x, 1, self.length] = state("wall_torch", facing="south")

    def furnish(self, pieces: tuple[Furniture, ...]) -> None:
        """Along the side walls from the back, clear of the way in."""
        spots = [
            (x, 0, z)
            for x in dict.fromkeys((1, self.width - 2))
            for z in range(1, self.length - 1)
            if x != self._door_x
        ]
        for piece in sorted(set(pieces)):
            needed = 2 if piece == "bed" else 1
            taken, spots = spots[:needed], spots[needed:]
            if len(taken) < needed or taken[0][0] != taken[-1][0]:
                raise BadBlueprint(
                    f"There is no room for a {piece}; ask for a larger building or less in it."
                )
            if piece == "bed":
                for pos, part in zip(taken, ("head", "foot"), strict=True):
                    self.cells[pos] = state("white_bed", facing="north", part=part)
            elif piece == "crafting_table":
                self.cells[taken[0]] = state(piece)
            else:
                self.cells[taken[0]] = state(piece, facing="east" if taken[0][0] == 1 else "west")


def _turned(cells: Cells, quarters: int) -> Cells:
    """Turned clockwise, as seen from above."""
    for _ in range(quarters % 4):
        cells = {(-z, y, x): _quarter_turned(block) for (x, y, z), block in cells.items()}
    return cells


@cache
def _quarter_turned(block: int) -> int:
    facing = blocks.properties(block).get("facing")
    if facing not in SIDES:
        return block
    return blocks.with_properties(block, facing=SIDES[(SIDES.index(facing) + 1) % 4])
