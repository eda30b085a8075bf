"""What the bot knows of one dimension. Every position in here is in that dimension."""

from collections.abc import Iterable
from typing import cast

from sapwood.behaviours.knowledge.chests import Chests
from sapwood.behaviours.knowledge.damage import Damage
from sapwood.behaviours.knowledge.digs import Digs
from sapwood.behaviours.knowledge.doors import Doors
from sapwood.behaviours.knowledge.explored import Explored
from sapwood.behaviours.knowledge.failures import Failures
from sapwood.behaviours.knowledge.farms import Farms
from sapwood.behaviours.knowledge.origins import Origins
from sapwood.behaviours.knowledge.plots import Plots
from sapwood.behaviours.knowledge.sites import Sites
from sapwood.behaviours.knowledge.stations import Stations
from sapwood.behaviours.knowledge.traces import Traces
from sapwood.behaviours.knowledge.traders import Traders
from sapwood.behaviours.knowledge.works import Works
from sapwood.bridge.events import BlockChanged
from sapwood.game.claims import Claims, Hand, Region
from sapwood.game.dimensions import END, NETHER
from sapwood.game.nether_claims import NetherClaims
from sapwood.game.terrain import Terrain
from sapwood.mind import Mind

_OWN_BLOCKS_KEPT = 20_000
_REGIONS_KEPT = 1000
_SECTIONS_KEPT = 4096


class Land:
    """An agent's `ctx.land`. Its claims, chests, stations and traces outlast a restart."""

    def __init__(self, dimension: str, terrain: Terrain, mind: Mind, protected: Iterable[Region]) -> None:
        self.dimension = dimension
        shelf, where = mind.memory.shelf, "" if dimension == "overworld" else f" in {dimension}"
        self.farms = Farms(mind.memory, where)
        self.claims = (NetherClaims if dimension == NETHER else Claims)(
            terrain,
            protected,
            own=shelf(f"own blocks{where}", str, _OWN_BLOCKS_KEPT),
            regions=shelf(f"protected regions{where}", cast(type[Region], Region), _REGIONS_KEPT),
            marks=lambda name: shelf(f"{name} cells{where}", bytes, _SECTIONS_KEPT),
            tended=self.farms,
        )
        self.sites = Sites(mind.memory, where)
        self.traders = Traders(self.sites)
        self.chests = Chests(mind, dimension)
        self.origins = Origins(mind.memory, dimension)
        self.stations = Stations(mind.memory, dimension)
        self.failures = Failures(mind.journal)
        self.digs = Digs(mind.journal, self.claims, self.failures)
        self.traces = Traces(terrain, mind.memory, where, kept=dimension not in (NETHER, END))
        self.doors = Doors(terrain, mind.memory, where)
        self.works = Works(mind.memory, where)
        self.damage = Damage(terrain, mind.memory, where, self.works, self.traces)
        self.explored = Explored()
        self.plots = Plots(terrain, mind.memory, dimension)

    def observe(self, change: BlockChanged, by: Hand) -> None:
        self.claims.note_change(change.at, change.before, change.after, by)
        self.digs.observe(change)
        self.works.observe(change, by)
        self.doors.observe(change)
        self.traces.observe(change, own_dig=self.digs.broke(change.at))
