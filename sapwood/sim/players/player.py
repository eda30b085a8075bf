"""A player in a simulated world: a body for an agent to drive, or a puppet for a test."""

from sapwood.bridge.commands import Attack, Command, Equip, Failure, Handle, Move, Slot, Toss
from sapwood.bridge.refusals import Refusal
from sapwood.errors import SapwoodError
from sapwood.game.geometry import Vec, feet_cell
from sapwood.game.items import item_named
from sapwood.game.routing import At, Means, Search
from sapwood.game.stacks import Held, Stack, item_of
from sapwood.sim.entities.thing import Thing, point
from sapwood.sim.players.body import SimulatedBody
from sapwood.sim.players.talking import speak
from sapwood.sim.slots import Stock


class Player(SimulatedBody):
    """The verbs here act at once, but for walking. What the rules do not allow raises a `SapwoodError`."""

    @property
    def inventory(self) -> Stock:
        """Everything carried and worn, by item. Assign to it to give or take: `inventory["bread"] += 2`."""
        return Stock(self.pack)

    @property
    def saturation(self) -> float:
        return self.hunger.saturation

    @saturation.setter
    def saturation(self, saturation: float) -> None:
        self.hunger.saturation = min(max(float(saturation), 0.0), self.food)

    @property
    def levels(self) -> int:
        """Of experience."""
        return self.experience.level

    @levels.setter
    def levels(self, levels: int) -> None:
        self.experience.level = max(int(levels), 0)

    def give(self, item: str | Stack, count: int = 1) -> None:
        """Put items into this player's inventory, as /give does."""
        self.inventory[item] += count

    def equip(self, item: Held, slot: Slot | None = None) -> None:
        """Hold or wear something that is carried. Armour goes where it belongs unless a slot is named."""
        kind = item_named(name) if (name := item_of(item)) else None
        like = item if isinstance(item, Stack) else None
        self._now(Equip(kind.name if kind else None, slot or (kind and kind.slot) or "hand", like))

    def say(self, text: str, to: str | None = None) -> None:
        """Say anything at all, aloud or as a whisper."""
        speak(self, text, to)

    def walk_to(self, at: Vec, *, sprint: bool = False) -> Handle:
        """Set off for a place, without digging, building or opening doors. The world must run meanwhile."""
        goal = feet_cell(point(at))
        search = Search(
            self.level.terrain,
            feet_cell(self.position),
            At(goal),
            Means(opens=False, treads=True, tramples=True),
        )
        while not search.advance(1_000):
            pass
        if search.route is None or not search.route.complete:
            raise SapwoodError(f"{self.name} can find no way to walk to {goal}; set `position` instead.")
        return self.start(Move(tuple(leg.to for leg in search.route.legs), sprint))

    def enter(self, dimension: str, at: Vec | None = None) -> None:
        """Be in a dimension at once, without a portal: at its spawn point unless told."""
        level = self.level.server.level(dimension)
        to = point(at or level.generator.spawn)
        level.prepare(feet_cell(to), feet_cell(to))
        self._refuse_if_gone()
        self.cross(level, to)

    def look_at(self, target: Thing | Vec) -> None:
        self.face(_spot(target))

    def sneak(self, on: bool = True) -> None:
        self.crouch(on)

    def swing(self) -> None:
        self._now(Attack())

    def hit(self, target: Thing) -> bool:
        """Strike a mob or a player in reach, and say whether it did harm."""
        try:
            self._now(Attack(target.id))
        except Refusal as refusal:
            if refusal.failure is not Failure.REFUSED:
                raise
            return False
        return True

    def toss(self, item: str, count: int = 1, toward: Thing | Vec | None = None) -> None:
        self._now(Toss(item_named(item).name, count, None if toward is None else _spot(toward)))

    def _now(self, command: Command) -> None:
        self._refuse_if_gone()
        next(self.perform(command), None)

    def _refuse_if_gone(self) -> None:
        if self.gone:
            raise SapwoodError(f"{self.name} has left the world; join again first.")


def _spot(target: Thing | Vec) -> Vec:
    return (
        (target.x, target.y + target.height * 0.9, target.z) if isinstance(target, Thing) else point(target)
    )
