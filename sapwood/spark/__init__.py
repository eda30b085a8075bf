"""The link to a Project AIRI character, which directs game agents over a WebSocket bus."""

from sapwood.spark.bus import DEFAULT_URL, LinkRefused, Timing
from sapwood.spark.character import Character
from sapwood.spark.events import Command, ContextUpdate, Emit, Guidance, Notify, Option
from sapwood.spark.liaison import Liaison
from sapwood.spark.link import Link
from sapwood.spark.server import LocalBus

__all__ = [
    "DEFAULT_URL",
    "Character",
    "Command",
    "ContextUpdate",
    "Emit",
    "Guidance",
    "Liaison",
    "Link",
    "LinkRefused",
    "LocalBus",
    "Notify",
    "Option",
    "Timing",
]
