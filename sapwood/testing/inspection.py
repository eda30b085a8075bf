"""Judging a building in a simulated world, by the world alone."""

from collections.abc import Collection
from typing import NamedTuple

from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint, Design
from sapwood.game.geometry import FACES, Pos, beside, shift
from sapwood.game.placement.clicks import orientation
from sapwood.game.tags import TREES
from sapwood.sim import World

_LARGEST_ROOM = 4000


class Inspection(NamedTuple):
    """Counts of a blueprint's cells. Grass that has spread over its dirt counts as dirt."""

    blocks: int
    right: int
    """Those that hold the right type of block."""
    oriented: int
    """Those whose block has a facing, an axis or a half."""
    turned_right: int
    strays: int
    """Solid blocks where it has air."""

    @property
    def perfect(self) -> bool:
        return (self.right, self.turned_right, self.strays) == (self.blocks, self.oriented, 0)


def inspect(world: World, blueprint: Blueprint, corner: Pos) -> Inspection:
    """Compare the world with a blueprint whose lowest north-west corner is at `corner`."""
    wanted = blueprint.cells(corner)
    found = {pos: world.terrain.state(*pos) for pos in wanted}
    right = [pos for pos in wanted if _type(found[pos]) == _type(wanted[pos])]
    width, height, length = blueprint.size
    in_its_air = world.terrain.box(corner, shift(corner, width - 1, height - 1, length - 1))[
        blueprint.states == blocks.AIR
    ]
    return Inspection(
        blocks=len(wanted),
        right=len(right),
        oriented=sum(bool(orientation(state)) for state in wanted.values()),
        turned_right=sum({} != orientation(wanted[pos]) == orientation(found[pos]) for pos in right),
        strays=sum(blocks.SOLID[state] for state in in_its_air.tolist()),
    )


def as_drawn(world: World, corner: Pos, but: Collection[Pos] = ()) -> bool:
    """Whether the usual house stands at a corner, in any of its materials, `but` for some added furniture."""
    width, height, length = Design().draw().size
    box = world.terrain.box(corner, shift(corner, width - 1, height - 1, length - 1))
    names = set(map(blocks.name_of, box.ravel().tolist()))
    woods = [tree for tree in TREES if names & {f"{tree}_door", f"{tree}_stairs"}] or TREES[:1]
    for design, wood in Design(windows="glass" in names).alternatives(woods):
        drawing = design.draw(wood)
        found, drawn = inspect(world, drawing, corner), drawing.cells(corner)
        within = (pos for pos in but if all(0 <= pos[n] - corner[n] < drawing.size[n] for n in range(3)))
        if found._replace(strays=found.strays - sum(pos not in drawn for pos in within)).perfect:
            return True
    return False


def room_around(world: World, inside: Pos) -> set[Pos] | None:
    """The open cells joined to this one, or None if they lead outdoors. An open door is a way out."""
    room, edge = {inside}, [inside]
    while edge:
        pos = edge.pop()
        for cell in (beside(pos, face) for face in FACES):
            state = world.terrain.state(*cell)
            if cell not in room and (not blocks.SOLID[state] or blocks.mask_where("open", "true")[state]):
                room.add(cell)
                edge.append(cell)
        if len(room) > _LARGEST_ROOM:
            return None
    return room


def _type(state: int) -> str:
    return blocks.name_of(state).replace("grass_block", "dirt")
