"""Sets of cells in the neighbourhood of one 16-block section, as integers with one bit a cell.

Shifting by `X`, `Y` or `Z` moves every cell of a set by one block, so a rule about shape is tried on 73,728
cells in a few microseconds. A shift wraps round at the neighbourhood's edge, a whole chunk from the section.
"""

import numpy as np
from numpy.typing import NDArray

SIDE = 16
BESIDE, ABOVE = 16, 8
"""How far the neighbourhood reaches beyond the section, sideways and up or down."""
SHAPE = (SIDE + 2 * ABOVE, SIDE + 2 * BESIDE, SIDE + 2 * BESIDE)
X, Z, Y = 1, SHAPE[2], SHAPE[1] * SHAPE[2]

Cells = int


def cells_of(flags: NDArray[np.bool_]) -> Cells:
    """The set that an array of `SHAPE`, indexed `[y, z, x]`, flags."""
    return int.from_bytes(np.packbits(flags, axis=None, bitorder="little").tobytes(), "little")


def in_section(cells: Cells) -> NDArray[np.uint8]:
    """1 for each cell of the section itself that is in a set, indexed `[y, z, x]`."""
    levels = (cells >> ABOVE * Y & (1 << SIDE * Y) - 1).to_bytes(SIDE * Y // 8, "little")
    flags = np.unpackbits(np.frombuffer(levels, np.uint8), bitorder="little").reshape(SIDE, *SHAPE[1:])
    return flags[:, BESIDE:-BESIDE, BESIDE:-BESIDE]


def moved(cells: Cells, step: int) -> Cells:
    return cells << step if step > 0 else cells >> -step


def without(cells: Cells, others: Cells) -> Cells:
    return cells ^ cells & others


def widened(cells: Cells, *steps: int) -> Cells:
    """A set and all that lies a step from it, both ways, for each step in turn."""
    for step in steps:
        cells |= cells << step | cells >> step
    return cells


def around(cells: Cells, blocks: int = 1) -> Cells:
    """A set and all within so many blocks of it, diagonals included."""
    return widened(cells, *(X, Z, Y) * blocks)


def rows(cells: Cells, step: int, length: int) -> Cells:
    """Those of a set that lie in an unbroken row of at least a length."""
    for _ in range(length - 1):
        cells &= cells >> step
    for _ in range(length - 1):
        cells |= cells << step
    return cells


def between(cells: Cells, sides: Cells, step: int, width: int) -> Cells:
    """Those of a set that lie in a row of at most `width`, with one of `sides` at each end."""
    return within_each_width(cells, sides, step, width)[width]


def within_each_width(cells: Cells, sides: Cells, step: int, most: int) -> list[Cells]:
    """By width, what `between` gives."""
    found, reached, last = [0], sides, cells & sides >> step
    for width in range(1, most + 1):
        reached = reached << step & cells
        row = reached & last
        for _ in range(width - 1 if row else 0):
            row |= row >> step
        found.append(found[-1] | row)
    return found


def seen_from(sources: Cells, step: int, through: Cells | None = None) -> Cells:
    """The cells up to 16 steps on from any source, as far as `through` goes if that is given."""
    seen = moved(sources, step)
    if through is not None:
        seen &= through
    for stride in step, 2 * step, 4 * step, 8 * step:
        if through is None:
            seen |= moved(seen, stride)
        else:
            seen |= moved(seen, stride) & through
            through &= moved(through, stride)
    return seen


def in_three(a: Cells, b: Cells, c: Cells, d: Cells) -> Cells:
    """The cells that are in at least three of four sets."""
    return a & b & (c | d) | c & d & (a | b)


def spread(cells: Cells, through: Cells, times: int, *steps: int) -> Cells:
    """What a set reaches by being `widened` so many times, without leaving `through`."""
    cells &= through
    for _ in range(times):
        if not cells or (more := widened(cells, *steps) & through) == cells:
            break
        cells = more
    return cells
