"""A new skill. One class gives it a node, a direct order, a step for the model and a line of help."""

from sapwood import Agent
from sapwood.behaviours.actions import Beside, obtain, place_block, standpoint, travel
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item
from sapwood.game.geometry import Pos
from sapwood.game.items import ITEMS
from sapwood.sim import World
from sapwood.trees import Script


class Row(Step):
    """Lay a row of blocks toward the east."""

    orders = ("lay [a] row of [{count}] {item}",)
    item: Item
    count: Count = 3

    def run(self, ctx: Context, job: Job) -> Script:
        if self.item not in ITEMS or ITEMS[self.item].places != self.item:
            raise Impossible("name one kind of block")
        # After a reflex this runs again from the top, so it works out what is left from the world.
        yield from obtain(ctx, {self.item: len(self.gaps(ctx, job))}, job)
        for pos in self.gaps(ctx, job):
            yield from travel(ctx, Beside(pos))
            yield from place_block(ctx, self.item, pos, keep=True)

    def done(self, ctx: Context, job: Job) -> bool:
        return not self.gaps(ctx, job)

    def gaps(self, ctx: Context, job: Job) -> list[Pos]:
        x, y, z = job.notes.setdefault("start", standpoint(ctx))  # notes outlast interruptions and restarts
        cells = [(x + 1 + n, y, z) for n in range(self.count)]
        return [pos for pos in cells if ctx.terrain.name(pos) != self.item]


if __name__ == "__main__":
    world = World.flat()
    world.grow_tree("birch", at=(-6, 64, 4))
    bot = world.join("Bot", at=(0, 64, 0))
    alex = world.join("Alex", at=(0, 64, -3), creative=True)

    with Agent(bot, owners=["Alex"], skills=[Row]) as agent:
        alex.say("help lay")
        alex.say("lay a row of six Birch Planks")
        assert world.run(agent, seconds=120, until=lambda: agent.tasks and not agent.tasks[0].open)
        world.run(agent, seconds=2)
        print("The model is told:", agent.conscious.repertoire.prompt().splitlines()[-1])

    for sender, text in world.chat:
        print(f"<{sender}> {text}")
    print([world.block((x, 64, 0)) for x in range(1, 8)])
