"""What the tests of reflexes share."""

from sapwood import Agent

HOME = (0, 64, 0)


def enter(world, at=HOME, **inventory):
    """A bot with these things, and a default agent that Alex owns."""
    bot = world.join("Bot", at=at, inventory=inventory)
    return bot, Agent(bot, owners=["Alex"])


def fired(agent):
    """The names of the reflexes that have taken the body, in order."""
    return [
        e.detail["reflex"] for e in agent.journal if e.kind == "reflex" and e.detail["state"] == "started"
    ]


def dark(world):
    """Roof the scene over, so that the undead do not burn and yet no night sends a bot to bed."""
    world.fill((-60, 90, -40), (60, 90, 40), "stone")
    return world


def pen(world, x, z, block="oak_fence", height=1):
    """Ring one cell."""
    world.fill((x - 1, 64, z - 1), (x + 1, 63 + height, z + 1), block)
    world.fill((x, 64, z), (x, 63 + height, z), "air")


def said(world):
    return " ".join(text for sender, text in world.chat if sender == "Bot")
