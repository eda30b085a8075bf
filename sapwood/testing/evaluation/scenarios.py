"""The scenarios that come with Sapwood. Each starts on generated or saved land, with an empty inventory."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game.blueprints import Design
from sapwood.game.geometry import TICKS_PER_SECOND, shift
from sapwood.game.groups import count_held
from sapwood.mind.tasks import State
from sapwood.testing.evaluation.trial import OWNER, Scenario, Trial
from sapwood.testing.inspection import as_drawn, room_around

_TICKS_TO_HEAR = 20


@dataclass(frozen=True)
class Order:
    """Carry out what an owner says within `minutes` of game time, and end up `holding` these items.

    The owner waits at the spawn, to be come to or given things, unless the bot is `alone`.
    """

    text: str
    minutes: float = 30
    holding: Mapping[str, int] = field(default_factory=dict)
    inventory: Mapping[str, int] = field(default_factory=dict)
    alone: bool = False

    def __call__(self, trial: Trial) -> bool:
        world = trial.generate()
        bot = world.join("Bot", inventory=self.inventory)
        if not self.alone:
            world.join(OWNER, creative=True)
        agent = trial.agent(bot)
        tasks = agent.mind.tasks
        agent.order(self.text)
        if not (world.run(agent, ticks=_TICKS_TO_HEAR, until=tasks.__len__) or agent.model):
            raise AssertionError(f"not taken as an order: {' '.join(text for _, text in world.chat[:1])}")
        world.run(
            agent,
            seconds=self.minutes * 60 - world.tick / TICKS_PER_SECOND,
            until=lambda: not tasks.open and tasks,
        )
        if not tasks or tasks[0].state is not State.DONE:
            return False
        for item, count in self.holding.items():
            if count_held(bot.inventory, item) < count:
                raise AssertionError(f"said that it was done, but lacks {item}")
        return True

    def __str__(self) -> str:
        return f"{self.text}, within {self.minutes:g} min"


@dataclass(frozen=True)
class Survive:
    """Live through some days and nights with no orders."""

    days: float = 3

    def __call__(self, trial: Trial) -> bool:
        world = trial.generate()
        agent = trial.agent(world.join("Bot"))
        return not world.run(agent, ticks=round(self.days * DAY_LENGTH), until=lambda: trial.deaths)

    def __str__(self) -> str:
        return f"survive {self.days:g} {'day' if self.days == 1 else 'days'}"


class House:
    """Build the usual house, of what the land has, within an hour: as drawn, closed, and lit throughout."""

    def __call__(self, trial: Trial) -> bool:
        world = trial.generate()
        agent = trial.agent(world.join("Bot"))
        agent.order("build house")
        world.run(agent, seconds=3600, until=lambda: not agent.busy)
        place = agent.mind.places.find("house")
        if place is None:
            return False
        middle = place.at[0], place.at[1], place.at[2]
        usual = Design().draw()
        width, _, length = usual.size
        if not as_drawn(world, shift(middle, -(width // 2), -usual.sunk, -(length // 2))):
            raise AssertionError("it differs from its blueprint")
        room = room_around(world, middle)
        if room is None:
            raise AssertionError("it is not closed")
        if not all(world.light(pos) for pos in room):
            raise AssertionError("it is not lit")
        return True

    def __str__(self) -> str:
        return "build house, within 60 min"


@dataclass(frozen=True)
class WholeGame:
    """Told only to beat the game, kill the dragon within `hours` of game time, however often it dies."""

    hours: float = 4

    def __call__(self, trial: Trial) -> bool:
        world = trial.generate()
        agent = trial.agent(world.join("Bot"))
        task = agent.submit("beat the game")
        world.run(agent, seconds=self.hours * 3600, until=lambda: world.dragon_slain or not task.open)
        return world.dragon_slain

    def __str__(self) -> str:
        return f"beat the game, within {self.hours:g} h"


@dataclass(frozen=True)
class _TenDays:
    """These are themselves built on this package, so they are imported when they are played."""

    name: str

    def __call__(self, trial: Trial) -> bool:
        from sapwood.testing import homestead

        return bool(getattr(homestead, self.name.title())(days=10)(trial))

    def __str__(self) -> str:
        return f"{self.name}, 10 days"


SCENARIOS: Mapping[str, Scenario] = {
    "wooden-pickaxe": Order("get 1 wooden pickaxe", 5, {"wooden_pickaxe": 1}, alone=True),
    "iron-pickaxe": Order("get 1 iron pickaxe", 15, {"iron_pickaxe": 1}, alone=True),
    "diamond-pickaxe": Order("get 1 diamond pickaxe", 60, {"diamond_pickaxe": 1}, alone=True),
    "house": House(),
    "first-night": Survive(1),
    "survive": Survive(3),
    "ten-nights": Survive(10),
    "beat-the-game": WholeGame(),
    "homestead": _TenDays("homestead"),
    "settlement": _TenDays("settlement"),
}
