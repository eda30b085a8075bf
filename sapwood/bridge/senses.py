"""One tick's snapshot of a body and what is around it.

A body hands out the same object for a part that has not changed (inventory, equipment, window, players, an
entity at rest), so `is` tells cheaply that there is nothing new to work out. These records are made by the
thousand and cannot form a cycle, so the garbage collector is told to leave them alone.
"""

from collections import Counter
from functools import cached_property
from typing import Literal

from msgspec import Struct

from sapwood.bridge.commands import Result
from sapwood.bridge.events import Event
from sapwood.game.dimensions import dimension_of
from sapwood.game.end import DragonPhase
from sapwood.game.geometry import Pos, Vec
from sapwood.game.stacks import Stack as Stack
from sapwood.game.stacks import tally as tally
from sapwood.game.stations import STATIONS
from sapwood.game.versions import NEWEST

CARRIED_SLOTS = 36
DAY_LENGTH = 24_000
FULL_AIR = 300
SUNSET = 12_000
DUSK, DAWN = 12_542, 23_460
"""The times of day between which a bed can be slept in, and the undead do not burn."""

EntityKind = Literal["player", "hostile", "neutral", "animal", "item", "projectile", "other"]
MOB_KINDS = "hostile", "neutral", "animal"
GameMode = Literal["survival", "creative", "adventure", "spectator"]


class Equipment(Struct, frozen=True, omit_defaults=True, gc=False):
    hand: Stack | None = None
    offhand: Stack | None = None
    head: Stack | None = None
    chest: Stack | None = None
    legs: Stack | None = None
    feet: Stack | None = None

    @property
    def armour(self) -> tuple[Stack | None, ...]:
        return self.head, self.chest, self.legs, self.feet


class Inventory(Struct, frozen=True, dict=True):
    """The 36 carried slots, hotbar first, and the equipment. The hand is one of the hotbar's slots.

    `inventory["bread"]` counts everything held, worn armour and the offhand included.
    """

    slots: tuple[Stack | None, ...] = (None,) * CARRIED_SLOTS
    equipment: Equipment = Equipment()

    @property
    def stacks(self) -> list[Stack]:
        """All that is held: carried, in the offhand or worn."""
        return [stack for stack in (*self.slots, self.equipment.offhand, *self.equipment.armour) if stack]

    @cached_property
    def counts(self) -> Counter[str]:
        return tally(self.stacks)

    @cached_property
    def special(self) -> tuple[Stack, ...]:
        """The enchanted and named stacks, wherever they are held."""
        return tuple(stack for stack in self.stacks if stack.special)

    @cached_property
    def plain(self) -> Counter[str]:
        """As `counts`, without the special stacks: what may be spent, thrown away or left in a chest."""
        return self.counts - tally(self.special) if self.special else self.counts

    @cached_property
    def free(self) -> int:
        """How many carried slots are empty."""
        return self.slots.count(None)

    def __getitem__(self, item: str) -> int:
        return self.counts.get(item, 0)

    def __contains__(self, item: str) -> bool:
        return item in self.counts


class Offer(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a window `gives` for some items and `levels`, to a player who has the level that it `needs`.

    An enchanting table shows only one of the enchantments that it will give. A trader's offer has the `stock`
    that was left as its window opened, and each use of it earns the trader `experience`.
    """

    number: int
    gives: Stack
    costs: tuple[Stack, ...] = ()
    levels: int = 0
    needs: int = 0
    stock: int | None = None
    experience: int = 0


class Window(Struct, frozen=True, omit_defaults=True, gc=False):
    """An open window's own slots. `kind` is "container", "crafting", "other", or one of `game.stations`.

    `cost` is the levels that an anvil asks for its output, and `fuel` the brews that a stand has left.
    `experience` is what a trader had earned when its window opened.
    """

    kind: str
    at: Pos | None
    slots: tuple[Stack | None, ...]
    offers: tuple[Offer, ...] = ()
    cost: int = 0
    fuel: int = 0
    experience: int = 0

    def slot(self, name: str) -> Stack | None:
        """The first stack in a station's slots of this name."""
        return next(filter(None, (self.slots[index] for index in STATIONS[self.kind].places(name))), None)


class Entity(Struct, frozen=True, omit_defaults=True, gc=False):
    """Another living thing, a dropped stack or a projectile.

    `name` is its type, such as `zombie`, `player`, `item` or `arrow`. `label` is a player's name, or the name
    on a mob's tag. `velocity` is in blocks a tick. `primed` is a creeper with its fuse lit. `size` is
    that of a slime or a magma cube: 1, 2 or 4. `held` is the item in its hand and `worn` its armour, from
    the head down. `angry` is a mob that shows that it is after someone. `phase` is what a dragon is
    doing, and `radius` that of a cloud of its breath.
    """

    id: int
    name: str
    kind: EntityKind
    position: Vec
    velocity: Vec = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    health: float | None = None
    label: str | None = None
    stack: Stack | None = None
    sneaking: bool = False
    primed: bool = False
    tamed: bool = False
    baby: bool = False
    sheared: bool = False
    size: int | None = None
    held: str | None = None
    worn: tuple[str, ...] = ()
    angry: bool = False
    phase: DragonPhase | None = None
    radius: float | None = None
    owner: str | None = None
    """The player whose pet or bobber it is, while they are on the server."""
    sitting: bool = False
    profession: str | None = None
    """Of one who trades, as its clothes show; a wandering trader's is its name. `rank` runs from 1 to 5."""
    rank: int | None = None


class Me(Struct, frozen=True, omit_defaults=True, gc=False):
    """The body itself. `air` is in ticks of breath, and `in_water` says that any part of it is wet."""

    id: int
    position: Vec
    velocity: Vec = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    health: float = 20.0
    food: int = 20
    saturation: float = 5.0
    air: int = FULL_AIR
    on_ground: bool = True
    in_water: bool = False
    in_lava: bool = False
    burning: bool = False
    sneaking: bool = False
    sleeping: bool = False
    effects: tuple[str, ...] = ()
    level: int = 0
    """Of experience. `level_progress` is the share of the next that it has earned."""
    level_progress: float = 0.0
    riding: int | None = None
    """The id of the boat, or whatever else, that it sits in."""


class Senses(Struct, frozen=True, omit_defaults=True, gc=False):
    """`events` and `results` are those since the last snapshot; `players` is everyone else on the server.

    `tick` rises by one a snapshot. `time` is the time of day: 0 is sunrise and 6,000 noon. While the body is
    not `online`, the rest is as it was last known. `version` is the server's release, such as "1.21.4".
    `biome` is where the body stands, and may be a second old.
    """

    tick: int
    time: int
    me: Me
    inventory: Inventory = Inventory()
    window: Window | None = None
    entities: tuple[Entity, ...] = ()
    events: tuple[Event, ...] = ()
    results: tuple[Result, ...] = ()
    players: tuple[str, ...] = ()
    dimension: str = "overworld"
    difficulty: str = "normal"
    online: bool = True
    game_mode: GameMode = "survival"
    version: str = NEWEST
    biome: str | None = None

    @property
    def night(self) -> bool:
        return DUSK <= self.time < DAWN

    @property
    def has_days(self) -> bool:
        """Whether this dimension has a sun and a night, and so beds that can be slept in."""
        return dimension_of(self.dimension).days

    @property
    def has_dangerous_nights(self) -> bool:
        return self.difficulty != "peaceful" and self.has_days

    def entity(self, entity_id: int) -> Entity | None:
        for entity in self.entities:
            if entity.id == entity_id:
                return entity
        return None

    def is_online(self, name: str) -> bool:
        """Whether another player is on the server, in range or not, whatever the case of the name."""
        return name.casefold() in map(str.casefold, self.players)

    def player(self, name: str) -> Entity | None:
        """A player in range, whatever the case of the name."""
        wanted = name.casefold()
        return next(
            (e for e in self.entities if e.kind == "player" and (e.label or "").casefold() == wanted), None
        )
