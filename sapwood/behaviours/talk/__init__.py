"""How Minecraft's players talk: what the game adds to the grammar in `conscious.orders`."""

from sapwood.behaviours.talk.phrasebook import MinecraftPhrasebook

__all__ = ["MinecraftPhrasebook"]
