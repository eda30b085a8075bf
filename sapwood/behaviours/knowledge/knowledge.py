"""All that the bot knows of this world, kept up to date from its senses and its commands."""

import math
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from sapwood.behaviours.knowledge.belongings import Belongings
from sapwood.behaviours.knowledge.debts import Debts
from sapwood.behaviours.knowledge.graves import Graves
from sapwood.behaviours.knowledge.hands import Hands
from sapwood.behaviours.knowledge.land import Land
from sapwood.behaviours.knowledge.meals import Meals
from sapwood.behaviours.knowledge.pickups import Pickups
from sapwood.behaviours.knowledge.sightings import Sightings
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.bridge import Command, Handle, Senses
from sapwood.bridge.events import BlockChanged, Collected, Died, Joined, Respawned, Sounded
from sapwood.game.claims import Region
from sapwood.game.geometry import feet_cell
from sapwood.game.portals import PORTAL
from sapwood.game.survey import Survey
from sapwood.game.terrain import Terrain
from sapwood.mind import Mind

_GLANCE_TICKS = 20
_A_THROW = 6  # blocks


class Knowledge:
    """An agent's `ctx.knowledge`. What is tied to positions is in `land`, one for each dimension."""

    def __init__(
        self, terrain: Terrain, mind: Mind, protected: Iterable[Region], is_owner: Callable[[str], bool]
    ) -> None:
        self._is_owner = is_owner
        self._terrain, self._mind, self._protected = terrain, mind, tuple(protected)
        self._lands: dict[str, Land] = {}
        self.land = self._land_of("overworld")
        self.survey = Survey(terrain)
        self.graves = Graves(mind)
        self.hands = Hands(mind.journal)
        self.belongings = Belongings(mind.memory)
        self.debts = Debts(mind.memory)
        self.meals = Meals()
        self.pickups = Pickups()
        self.sightings = Sightings(mind.memory)
        self.needed: frozenset[str] = frozenset()
        """What the work in hand calls for, which is therefore not junk."""

    def observe(self, senses: Senses) -> None:
        """Call this every tick, whoever holds the body."""
        if senses.dimension != (last := self.land).dimension:
            self.land, self.survey = self._land_of(senses.dimension), Survey(self._terrain)
        self.land.claims.look_again()
        self.meals.observe(senses.me)
        self.hands.observe(senses)
        for event in senses.events:
            if type(event) is Collected:
                self.pickups.observe(event, senses)
                self._note_a_debt(event, senses)
                self._note_a_by_product(event, senses)
            elif type(event) is BlockChanged:
                hand, player = self.hands.behind(event.at, senses)
                if not hand:
                    self.land.damage.observe(event, senses.tick)
                self.land.observe(event, hand)
                if hand:
                    self.belongings.dug(event.at, player, senses.tick)
                else:
                    self.land.plots.observe(event, senses)
            elif type(event) is Sounded:
                self.land.damage.hear(event, senses.tick)
            elif type(event) is Joined:
                self.sightings.joined(event.player, senses)
            elif type(event) is Died and event.entity == senses.me.id:
                self.graves.died(event.at, senses, last.dimension, last.sites.nearest(PORTAL_SITE, event.at))
            elif type(event) is Died:
                self.sightings.died(event.entity)
            elif type(event) is Respawned and PORTAL[self._terrain.state(*feet_cell(senses.me.position))]:
                self.land.sites.note(PORTAL_SITE, feet_cell(senses.me.position))
        self.belongings.observe(senses)
        self.debts.observe(senses)
        if senses.tick % _GLANCE_TICKS == 1:
            self.pickups.by_the_way &= senses.inventory.counts
            self.graves.glance(senses)
            self.sightings.glance(senses, self._terrain)
            self.land.explored.visit(senses.me.position)
            self.land.traders.glance(senses)

    def commanded(self, handle: Handle, command: Command | None) -> None:
        """Call this as each command starts."""
        self.hands.commanded(command)
        self.meals.commanded(command)
        self.land.digs.commanded(command)

    def owner_of(self, drop: int, item: str) -> str | None:
        """The player whose dropped stack this is, unless an order has pointed at what an owner threw down."""
        theirs = self.belongings.of(drop, item)
        offered = (
            theirs and theirs.thrown and self.land.claims.is_permitted(item) and self._is_owner(theirs.owner)
        )
        return theirs.owner if theirs and not offered else None

    def _note_a_debt(self, pickup: Collected, senses: Senses) -> None:
        theirs = self.belongings.of(pickup.drop, pickup.item)
        if theirs and pickup.entity == senses.me.id and self.owner_of(pickup.drop, pickup.item):
            self.debts.incur(theirs.owner, replace(theirs.stack, count=pickup.count), senses.tick)

    def _note_a_by_product(self, pickup: Collected, senses: Senses) -> None:
        if pickup.entity != senses.me.id:
            return
        givers = (each.position for each in senses.entities if each.kind == "player")
        may_be_a_gift = any(math.dist(giver, senses.me.position) <= _A_THROW for giver in givers)
        is_theirs = may_be_a_gift or self.belongings.of(pickup.drop, pickup.item)
        if self.needed and pickup.item not in self.needed and not is_theirs:
            self.pickups.by_the_way[pickup.item] += pickup.count
        else:
            del self.pickups.by_the_way[pickup.item]

    def _land_of(self, dimension: str) -> Land:
        if dimension not in self._lands:
            self._lands[dimension] = Land(dimension, self._terrain, self._mind, self._protected)
        return self._lands[dimension]
