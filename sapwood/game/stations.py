"""The windows whose slots have names. Both bodies read the one table, `data/stations.json`."""

from collections.abc import Mapping
from types import MappingProxyType

from msgspec import Struct

from sapwood.game.tables import rows

OUTPUT = "output"
"""The slot that nothing is put into. What is in it is taken whole, and that pays its price."""


class Station(Struct, frozen=True):
    kind: str
    """As `Window.kind` gives it."""
    blocks: tuple[str, ...]
    slots: tuple[str, ...]
    keeps: bool
    """What is left in it stays there. Any other hands it back as the window closes."""

    def places(self, slot: str) -> list[int]:
        """Where in the window the slots of this name are."""
        return [index for index, name in enumerate(self.slots) if name == slot]


STATIONS: Mapping[str, Station] = MappingProxyType(
    {
        kind: Station(kind, tuple(blocks), tuple(slots), keeps)
        for kind, _, blocks, slots, keeps in rows("stations")
    }
)
STATION_OF: Mapping[str, Station] = MappingProxyType(
    {block: station for station in STATIONS.values() for block in station.blocks}
)
"""By block."""
