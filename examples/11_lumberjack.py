"""A tree of your own, made of skills and questions: a lumberjack that works by day and sleeps at night."""

from pydantic import BaseModel, Field

from sapwood import Agent, Context
from sapwood.behaviours.conscious import Ask, Do
from sapwood.behaviours.skills import Obtain
from sapwood.sim import World
from sapwood.testing import ScriptedModel
from sapwood.trees import Node, Priority, Steps, While, to_text


class Shift(BaseModel):
    logs: int = Field(description="how many to fell")


def schedule() -> Node[Context]:
    shift = Steps[Context]("shift", [
        Ask("size the shift", "How many logs today?", Shift, into="shift"),
        Do(lambda ctx: Obtain(item="oak_log", count=ctx.blackboard["shift"].logs)),
        Do("deposit everything"),
    ])  # fmt: skip
    return Priority[Context]("lumberjack", [
        While("daylight", lambda ctx: ctx.senses.time < 12_000, shift),
        While("night", lambda ctx: ctx.senses.night, Do("sleep")),
    ])  # fmt: skip


if __name__ == "__main__":
    world = World.flat()
    for x in range(6, 40, 6):
        world.grow_tree("oak", at=(x, 64, 4))
    world.set_block((-2, 64, 2), "red_bed")
    chest = world.chest((0, 64, 2), {})
    world.time = 11_000

    with Agent(world.join("Bot", at=(0, 64, 0)), model=ScriptedModel(ask=[Shift(logs=8)])) as agent:
        agent.reflexes.insert(schedule(), after="conscious")
        assert world.run(agent, seconds=300, until=lambda: chest["oak_log"] >= 16 and world.time < 11_000)
        print(to_text(agent.reflexes["lumberjack"]))
    print(f"The chest holds {chest['oak_log']} oak logs.")
