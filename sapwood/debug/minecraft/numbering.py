"""Block states are stored as numbers, and the header says which block and properties each stands for."""

from pathlib import Path

import msgspec
import numpy as np

from sapwood.debug.format import NOTHING, RecordingError, unnest
from sapwood.game.blocks import BLOCKS
from sapwood.game.numbering import our_states, state_count
from sapwood.game.terrain import UNKNOWN, States

Numbering = dict[str, dict[str, tuple[str, ...]]]
"""Every block in the order of its states, with the values of its properties."""

_MOST_STATES = 1 << 16
_FORMAT_1 = Path(__file__).with_name("blocks-v1.json")
"""Format 1 has no numbering in its header. It always used this one, which is that of Minecraft 1.21.4."""


def ours() -> Numbering:
    return {name: dict(block.properties) for name, block in BLOCKS.items()}


def translation(legend: msgspec.Raw) -> States:
    """Our state for every number that a recording could hold."""
    if legend == NOTHING:
        numbering = msgspec.json.decode(_FORMAT_1.read_bytes(), type=Numbering)
    else:
        numbering = unnest(legend, Numbering)
    if sum(map(state_count, numbering.values())) > _MOST_STATES:
        raise RecordingError("The recording's list of blocks is damaged; record it again.")
    states = [state for name, choices in numbering.items() for state in our_states(name, choices, UNKNOWN)]
    return np.array(states + [UNKNOWN] * (_MOST_STATES - len(states)), np.uint16)
