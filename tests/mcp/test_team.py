"""A team that is directed from outside, through its first member."""

import asyncio
from contextlib import contextmanager

from mcp import Client

from sapwood import Agent, Team
from sapwood.behaviours.conscious import Repertoire
from sapwood.behaviours.skills import SKILLS
from sapwood.mcp import Runner, server_for
from sapwood.pace import Pace
from sapwood.sim import World
from tests.spark.stage import staged


def test_an_assistants_order_is_the_teams_unless_it_names_a_member():
    world = World.flat()
    bodies = [world.join(name) for name in ("Logger", "Miner")]

    @contextmanager
    def join():
        with Team(Agent(body, owners=["Alex"]) for body in bodies) as team:
            team.lead.after_tick.append(Pace(speed=20).wait)
            yield team.lead, lambda until: world.run(team, seconds=1e6, until=until), None

    async def story():
        async with Client(server_for(Runner(join), Repertoire(SKILLS))) as client:
            orders = "goto 6 64 0", "Miner, goto 6 64 6"
            return [(await client.call_tool("order", {"text": text})).content[0].text for text in orders]

    for_all, for_one = asyncio.run(story())

    assert for_all.startswith("Done: ") and for_one.startswith("Miner: Done: ")
    assert [(int(body.position[0]), int(body.position[2])) for body in bodies] == [(6, 0), (6, 6)]


def test_a_characters_command_is_the_teams():
    with staged(World.flat()) as stage:
        mate = Agent(stage.world.join("Mate"))
        team, command = Team([stage.agent, mate]), stage.command("go to 6 64 0")

        stage.world.run(team, seconds=10, until=lambda: not stage.task(command).open)

        assert stage.finish(command).state == "done" and int(mate.body.position[0]) == 6
