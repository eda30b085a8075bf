"""An AIRI character directs a bot over real sockets, in four short stories. No AIRI install is needed."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sapwood import Agent
from sapwood.sim import World
from sapwood.spark import Character, ContextUpdate, Emit, Link, LocalBus, Notify, Option

BOT = "minecraft-bot"


def narrate(line: str) -> None:
    sys.stdout.write(f"{line}\n")  # in one piece, as two threads print


class Scene:
    """One bot in a small wood, and the character at the other end of a bus."""

    def __init__(self, world: World, agent: Agent, character: Character) -> None:
        self.world, self.agent, self.character, self.bot = world, agent, character, agent.body

    def play(self, until: Callable[[], object]) -> None:
        """Run the world, slowly enough for the sockets to keep up."""
        for _ in range(3000):
            if self.world.run(self.agent, ticks=4, until=until):
                return
            time.sleep(0.001)
        raise SystemExit("The story did not end as written.")

    def order(self, *options: Option | str, **how: object) -> str:
        labels = " or ".join(option if isinstance(option, str) else option.label for option in options)
        narrate(f"  character: {labels}")
        return self.character.command(BOT, *options, **how)

    def tip(self, text: str) -> None:
        narrate(f"  character (context): {text}")
        self.character.tell(BOT, text)

    def finish(self, *commands: str) -> None:
        self.play(lambda: all(map(self.character.outcome, commands)))

    def notified(self, kind: str) -> Notify:
        self.play(lambda: any(notify.kind == kind for notify in self.character.heard(Notify)))
        return next(notify for notify in self.character.heard(Notify) if notify.kind == kind)

    def ambush(self, mob: str) -> Notify:
        x, y, z = self.bot.position
        self.world.time = "night"
        self.world.summon(mob, (x + 7, y, z))
        alarm = self.notified("alarm")
        self.character.acknowledge(BOT, alarm)
        self.world.time = "noon"
        return alarm


def show(bot: str, event: object) -> None:
    match event:
        case Emit(state=state, note=note):
            narrate(f"  bot {state}: {note}")
        case Notify(kind=kind, headline=headline):
            narrate(f"  bot {kind.upper()}: {headline}")
        case ContextUpdate(lane="game", text=text):
            narrate(f"  bot summary: {text}")


@contextmanager
def story(title: str, **inventory: int) -> Iterator[Scene]:
    narrate(f"\n{title}")
    world = World.flat()
    for at in [(6, 64, 6), (-6, 64, 6), (6, 64, -6), (-6, 64, -6), (0, 64, 12)]:
        world.grow_tree("birch", at)
    with (
        LocalBus() as bus,
        Character(bus.url) as character,
        Agent(world.join("Bot", (0, 64, 0), inventory)) as agent,
    ):
        Link(agent, bus.url, token="", name=BOT)  # with a real AIRI, this line is all that the bot needs
        character.listeners.append(show)
        character.wait(lambda: BOT in character.bots)
        yield Scene(world, agent, character)


with story("1. A witch attacks", cobblestone=32, cooked_beef=8) as scene:
    scene.bot.health = scene.bot.food = 14
    alarm = scene.ambush("witch")
    steps = ["Retreat to a safe distance", "Stay alert", "Pillar up", "Eat food to heal"]
    retreat = Option(label="Retreat", steps=steps, risk="low")
    push = Option(label="Push", steps=["attack the witch"], risk="high")
    scene.finish(scene.order(retreat, push, interrupt="force", priority="critical", parent_event_id=alarm.id))

with story("2. Preparing for the Ender Dragon", white_wool=6, bread=8, stone_sword=1) as scene:
    steps = ["gather 2 beds", "collect 8 logs", "get 1 elytra"]
    plan = scene.order(Option(label="Prepare", steps=steps, fallback=["get 8 ladders"]), interrupt="soft")
    scene.tip("Beds explode in the End.")
    scene.play(lambda: scene.bot.inventory["white_bed"] == 2)
    scene.ambush("zombie")
    scene.finish(plan, scene.order("kill the zombie", interrupt="force"))

with story("3. A routine nudge") as scene:
    scene.agent.reflexes.remove("forage")  # or it would feed itself unasked
    scene.world.summon("cow", (9, 64, 0))
    scene.bot.food = 5
    scene.notified("reminder")
    scene.finish(scene.order("gather food nearby", interrupt="soft"))

with story("4. Working while the character researches", bread=8) as scene:
    first = scene.order(Option(label="Materials", steps=["gather 4 dirt", "gather 8 logs"]), intent="plan")
    scene.play(lambda: scene.bot.inventory["birch_log"] >= 2)
    scene.tip("A fence keeps zombies out.")
    scene.ambush("zombie")
    scene.finish(scene.order("retreat", interrupt="force", priority="critical"))
    keep = Option(label="Obsidian keep", steps=["get 64 obsidian"], risk="high")
    fence = Option(label="Fence", steps=["get 6 birch fences"], fallback=["get 20 dirt"], risk="low")
    scene.finish(first, scene.order(keep, fence, intent="proposal"))
