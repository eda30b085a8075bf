"""From bare land and six chat lines to a place that keeps itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game.geometry import TICKS_PER_SECOND, Pos
from sapwood.game.groups import count_held
from sapwood.mind.tasks import Task
from sapwood.testing.evaluation.trial import OWNER, Trial
from sapwood.testing.homestead.auditor import BROAD_DAY, PASSING, REST, Auditor
from sapwood.testing.homestead.base import Base
from sapwood.testing.homestead.settlement_auditor import SettlementAuditor

STOCK = 32

_WORDINGS = (
    ("build a house", "build us a house please", "can you build a house"),
    ("make a farm", "make a wheat farm", "set up a farm"),
    ("breed {animals}", "breed some {animals}", "breed the {animals}"),
    (f"keep {STOCK} logs in chest", f"keep the chest stocked with {STOCK} logs"),
    ("every evening sort chests", "every evening, sort the chests"),
    ("every morning tend the farm", "each morning look after the farm"),
)
_ODDS_AND_ENDS = ("cobblestone", "andesite", "raw_iron", "coal", "bone", "string", "gravel", "birch_planks")
_GLANCE = 5 * TICKS_PER_SECOND
_BETWEEN_LINES = (2 * TICKS_PER_SECOND, 2 * TICKS_PER_SECOND, 120 * TICKS_PER_SECOND)
_FEWEST_RAIDS = 0.4  # for each day


@dataclass(frozen=True)
class Settlement:
    """It succeeds if all that was asked for is there at the end, and the auditor has found no fault."""

    days: float = 10
    animal: str = "cow"

    def __call__(self, trial: Trial) -> bool:
        settler = Settler(trial, self.animal)
        settler.live(round(self.days * DAY_LENGTH))
        trial.measures.update(faults=len(settler.faults), raids=settler.raids, blasts=settler.auditor.blasts)
        if settler.faults:
            raise AssertionError(next(iter(settler.faults)))
        return True

    def __str__(self) -> str:
        return f"settlement, {self.days:g} days"


class Settler:
    """The bot, and an owner who says six lines and from then on only meddles with the chests."""

    def __init__(self, trial: Trial, animal: str) -> None:
        self.faults: dict[str, int] = {}
        """What has been found amiss, each with the tick on which it first was."""
        self.raids = 0
        """How many times the owner has emptied the stocked chest."""
        random = self._random = Random(f"settlement {trial.seed}")
        world = self.world = trial.generate()
        self._base = Base(world.spawn, world.spawn)
        self.auditor, self.holding = Auditor(world, self._base), SettlementAuditor(world, animal)
        self.bot, self._owner = world.join("Bot"), world.join(OWNER, creative=True)
        self.agent = trial.agent(self.bot)
        plural = animal if animal == "sheep" else f"{animal}s"
        self.lines = [random.choice(each).format(animals=plural) for each in _WORDINGS]
        if random.random() < 0.5:
            random.shuffle(self.lines)
        self._store: Pos | None = None
        self._emptied: int | None = None  # when, if it has not been filled since
        self._next_raid = self._next_jumble = self._busy = 0

    def live(self, ticks: int) -> None:
        world, pause = self.world, self._random.choice(_BETWEEN_LINES)
        for line in self.lines:
            self._owner.say(line)
            for _ in range(0, pause, TICKS_PER_SECOND):
                self._pass(TICKS_PER_SECOND)
        while world.tick < ticks:
            self._pass(_GLANCE)
            self._meddle(jumble=world.tick < ticks - DAY_LENGTH)
            if self._is_at_rest():
                self._audit()
        while not (self._is_at_rest() or (world.tick > ticks + DAY_LENGTH and world.time in BROAD_DAY)):
            self._pass(_GLANCE)
        self._audit()  # This lets it shut a door that it is passing through.
        self._find(self.holding.wants())
        if self._logs_in(self._store) < STOCK:
            self._find(["the chest is not stocked"])
        elif self.raids < int(_FEWEST_RAIDS * ticks / DAY_LENGTH):
            self._find([f"the chest was stocked only {self.raids + 1} times"])

    def _pass(self, ticks: int) -> None:
        self.world.run(self.agent, ticks=ticks)
        self.auditor.watch()
        self.holding.watch()
        task = self.agent.mind.tasks.primary
        if self.world.time < BROAD_DAY.start - REST or (task and not _is_a_look(task)):
            self._busy = self.world.tick

    def _is_at_rest(self) -> bool:
        return self.world.time in BROAD_DAY and self.world.tick >= self._busy + REST

    def _meddle(self, *, jumble: bool) -> None:
        """Empty the stocked chest about once a day, at any hour, and drop things into the others."""
        world, random, chests = self.world, self._random, self.holding.standing("chest")
        self._store = self._store or next((pos for pos in chests if self._logs_in(pos) >= STOCK), None)
        if self._store and self._logs_in(self._store) >= STOCK:
            if self._emptied is not None or not self._next_raid:
                self._emptied, self._next_raid = None, world.tick + random.randrange(1, DAY_LENGTH)
            elif world.tick >= self._next_raid:
                world.chest(self._store).clear()
                self._emptied, self.raids = world.tick, self.raids + 1
        elif self._emptied is not None and world.tick > self._emptied + DAY_LENGTH * 3 // 2:
            self._find(["the chest was left empty for a day and a half"])
        if jumble and chests and world.tick >= self._next_jumble:
            self._next_jumble = world.tick + DAY_LENGTH
            for item in random.sample(_ODDS_AND_ENDS, 4):
                world.chest(random.choice(chests))[item] += random.randint(1, 12)

    def _logs_in(self, chest: Pos | None) -> int:
        is_there = chest is not None and self.world.block(chest) == "chest"
        return count_held(self.world.chest(chest), "log") if chest and is_there else 0

    def _audit(self) -> None:
        auditor, holding = self.auditor, self.holding
        self._base.doors = holding.standing("_door") + holding.standing("_fence_gate")
        if any(auditor.open_doors()):  # It may be passing through.
            self._pass(PASSING)
        auditor.asked_for = holding.cells()
        self._find([*auditor.open_doors(), *auditor.traces()])
        self._busy = self.world.tick

    def _find(self, faults: Iterable[str]) -> None:
        for fault in faults:
            self.faults.setdefault(fault, self.world.tick)


def _is_a_look(task: Task) -> bool:
    """A glance into a chest is no work."""
    return task.planned and task.steps[task.position]["do"] == "look_in"
