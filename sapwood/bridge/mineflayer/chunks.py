"""Keeps a `Terrain` equal to the server's, in our own block states whatever its version."""

from collections.abc import Iterator, Sequence

import numpy as np

from sapwood.bridge.events import BlockChanged
from sapwood.bridge.mineflayer.messages import ForeignBlock, PackedColumn, Section, Update
from sapwood.game import blocks
from sapwood.game.numbering import our_states
from sapwood.game.terrain import COLUMN_SHAPE, MAX_Y, MIN_Y, UNKNOWN, Column, States, Terrain

_SECTION_SHAPE = (16, 16, 16)
_SECTION_CELLS = 16**3
_PASSABLE = blocks.state("structure_void")
"""Stands in for an unknown plant or the like: it can be walked through, and nothing is gathered from it."""


def translation(foreign: Sequence[ForeignBlock]) -> States:
    """Our state for each of a server's, matched by name and properties. With no list they are the same.

    An unknown solid block reads as a barrier, which is walked on or around and never dug.
    """
    if not foreign:
        return np.arange(blocks.STATE_COUNT, dtype=np.uint16)
    table = np.full(max(block.last_state for block in foreign) + 1, UNKNOWN, np.uint16)
    for block in foreign:
        unknown = UNKNOWN if block.solid else _PASSABLE
        table[block.first_state : block.last_state + 1] = our_states(block.name, block.properties, unknown)
    return table


def mirror(terrain: Terrain, report: Update, table: States) -> Iterator[BlockChanged]:
    """Apply a report's blocks. Its columns come last, as they already hold its changes."""
    for key in report.unloaded:
        terrain.columns.pop(key, None)
    for x, y, z, state in report.changes:
        before, after = terrain.state(x, y, z), int(table.take(state, mode="clip"))
        if before != after and MIN_Y <= y <= MAX_Y and terrain.knows((x, y, z)):
            terrain.set((x, y, z), after)
            yield BlockChanged((x, y, z), before, after)
    for column in report.columns:
        terrain.columns[column.key] = unpack(column, table)


def unpack(column: PackedColumn, table: States) -> Column:
    states, top = np.zeros(COLUMN_SHAPE, np.uint16), MIN_Y
    for index, section in enumerate(column.sections):
        bottom = column.min_y + 16 * index
        # Air is left unwritten, so that the sky takes no memory.
        if MIN_Y <= bottom < MAX_Y and section.palette != (blocks.AIR,):
            states[bottom - MIN_Y : bottom - MIN_Y + 16], top = _section(section, table), bottom + 15
    return Column(states, top)


def _section(section: Section, table: States) -> States:
    palette = table.take(section.palette, mode="clip") if section.palette else table
    if not section.bits:
        return np.broadcast_to(palette, _SECTION_SHAPE)
    # Each 64-bit word holds as many whole values as fit, lowest bits first.
    shifts = np.arange(64 // section.bits, dtype=np.int64) * section.bits
    values = np.frombuffer(section.longs, "<i8")[:, None] >> shifts & (1 << section.bits) - 1
    states: States = palette.take(values.reshape(-1)[:_SECTION_CELLS], mode="clip")
    return states.reshape(_SECTION_SHAPE)
