"""The contract between an agent and a world."""

from typing import Protocol

from sapwood.bridge.commands import Command, Handle
from sapwood.bridge.senses import Senses
from sapwood.game.terrain import Terrain


class Body(Protocol):
    """A player that an agent drives. No method waits for the world."""

    @property
    def name(self) -> str:
        """The player's name."""

    @property
    def world_id(self) -> str:
        """Tells this world from others, so that memory of one is not used in another."""

    @property
    def terrain(self) -> Terrain:
        """The chunks that the server has sent. Always the same object; it changes only between ticks."""

    @property
    def simulated(self) -> bool:
        """Whether time is the simulator's, so that background work must end at fixed ticks."""

    def sense(self) -> Senses:
        """Take this tick's snapshot. Call it once a tick: it drains the events and results."""

    def start(self, command: Command) -> Handle:
        """Begin a command, and cancel the one that its limb was running. Handles count up from 1."""

    def cancel(self, handle: Handle) -> None:
        """Stop that command alone. One that has already ended is left as it is."""

    def close(self) -> None:
        """Leave the world."""
