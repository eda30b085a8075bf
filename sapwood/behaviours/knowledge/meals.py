"""How many things the bot has eaten."""

from sapwood.bridge import Command
from sapwood.bridge.commands import Use
from sapwood.bridge.senses import Me


class Meals:
    def __init__(self) -> None:
        self.eaten = 0
        self._food = 0
        self._eating = False

    def commanded(self, command: Command | None) -> None:
        if isinstance(command, Use):
            self._eating = command.target is None and not command.hold

    def observe(self, me: Me) -> None:
        if self._eating and me.food > self._food:
            self.eaten, self._eating = self.eaten + 1, False
        self._food = me.food
