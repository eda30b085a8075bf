"""A reflex of your own: grab any diamond in sight, whatever the task, and then carry on."""

from sapwood import Agent
from sapwood.behaviours.actions import collect_drops, lying
from sapwood.behaviours.context import Context
from sapwood.sim import World
from sapwood.trees import Reflex, Routine, Script


def sees_diamonds(ctx: Context) -> bool:
    return bool(lying(ctx, ["diamond"], within=8))


def grab_them(ctx: Context) -> Script:
    ctx.say("Ooh, shiny!")
    yield from collect_drops(ctx, ["diamond"])


world = World.flat()
world.drop("diamond", 3, at=(15, 64, 5))
bot = world.join("Bot", at=(0, 64, 0))
agent = Agent(bot, owners=["Alex"])

# Below everything that keeps it alive, and above its work.
agent.reflexes.insert(Reflex("greed", when=sees_diamonds, do=Routine("grab", grab_them)), after="eat")

agent.order("goto 30 64 0")
world.run(agent, seconds=15)

for entry in agent.journal:
    if entry.kind in ("reflex", "task", "say"):
        print(f"{entry.tick:4} {entry.text}")
print("Diamonds:", bot.inventory["diamond"])
agent.close()
