"""The `Body` contract: commands go in, senses come out. `sapwood.bridge.mineflayer` puts one on a server."""

from sapwood.bridge.body import Body
from sapwood.bridge.commands import Command, Failure, Handle, Result
from sapwood.bridge.events import Event
from sapwood.bridge.senses import Entity, Inventory, Senses, Stack

__all__ = [
    "Body",
    "Command",
    "Entity",
    "Event",
    "Failure",
    "Handle",
    "Inventory",
    "Result",
    "Senses",
    "Stack",
]
