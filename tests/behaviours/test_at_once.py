"""Orders that need no body, and whose orders count."""

import pytest
from msgspec.structs import replace

from sapwood import Agent
from sapwood.behaviours.conscious import Step
from sapwood.bridge.events import Died
from sapwood.game import blocks
from tests.behaviours.skills.errands import Errands, blocks_in, startled_at


def test_protect_stops_a_dig_that_is_under_way_and_the_task_goes_on_elsewhere(world):
    world.fill((3, 64, -1), (4, 65, 1), "dirt")
    errands = Errands(world)
    digging = errands.order("get 12 dirt")
    errands.order("get 1 oak log")
    assert errands.run(20, lambda: len([t for t in errands.journal("action") if t.startswith("dig")]) == 2)
    before = blocks_in(world, (-8, 60, -8), (8, 70, 8))
    assert errands.does("protect -8 60 -8 to 8 70 8", seconds=0.1)
    assert errands.finish(digging).state == "done"
    assert blocks_in(world, (-8, 60, -8), (8, 70, 8)) == before


@pytest.mark.parametrize("depth", [2, 5])
def test_protect_does_not_trap_it_in_its_own_shaft(world, depth):
    errands = Errands(world, {"iron_pickaxe": 1})
    errands.order("get 20 cobblestone")
    assert errands.run(30, lambda: errands.bot.position[1] <= 64 - depth)
    assert errands.does("protect -8 50 -8 to 8 70 8", seconds=0.1)
    errands.alex.say("stop")
    errands.run(0.5)
    low, high = (-8, 50, -8), (8, 63, 8)
    before = world.terrain.box(low, high)
    errands.does("goto 12 64 0")
    assert not ((before != blocks.AIR) & (world.terrain.box(low, high) == blocks.AIR))[:-1].any()
    assert world.terrain.surface(0, 0) >= 62


def test_an_order_that_needs_no_body_is_done_under_a_reflex_and_does_not_end_following(world):
    errands = Errands(world, tree=lambda: startled_at(40))
    following = errands.order("follow me")
    errands.run(3, lambda: errands.agent.reflex == "startle")
    errands.does("remember 1 64 1 as well then protect here", seconds=0.2)
    assert errands.agent.reflex == "startle"
    errands.run(3)
    assert following.open and not any("Queued" in line for line in errands.said())


def test_it_keeps_its_place_among_the_steps_of_its_own_order(world):
    errands = Errands(world)
    errands.does("goto 9 64 0 then remember this as a then goto 0 64 9 then remember here as b then come")
    assert [place.at for place in errands.agent.mind.places.values()] == [(9, 64, 0), (0, 64, 9)]
    assert errands.distance_to(errands.alex) < 4


def test_here_is_where_the_speaker_stands_unless_the_bot_was_just_sent_somewhere(world):
    errands = Errands(world, alex=(20, 64, 0))
    errands.does("remember here as porch")
    errands.does("goto 0 64 9")
    errands.does("remember here as camp")
    errands.order("goto 0 64 90")
    errands.does("remember this as yard")
    assert [place.at for place in errands.agent.mind.places.values()] == [
        (20, 64, 0),
        (0, 64, 9),
        (20, 64, 0),
    ]


def test_it_does_not_protect_a_place_that_it_cannot_see(world):
    assert "cannot see where you are" in Errands(world, alex=(900, 64, 0)).cannot("protect here")


def test_an_instant_skill_that_waits_after_all_takes_its_turn(world):
    class Nod(Step):
        """Nod."""

        instant = True

        def run(self, ctx, job):
            yield from ctx.wait(3)

    errands = Errands(world, skills=[Nod])
    walk = errands.order("goto 12 64 0")
    errands.does("nod")
    assert walk.state == "done"


@pytest.mark.parametrize("given", ["Alex", "alex"])
def test_a_name_in_another_case_is_another_player_even_after_a_restart(world, tmp_path, given):
    bot, alex = world.join("Bot"), world.join("Alex")
    with Agent(bot, owners=[given], memory=tmp_path / "bot.db") as agent:
        agent.order("say ready")
        world.run(agent, seconds=1)
        assert [task.state for task in agent.tasks] == ["done"]
    alex.close()
    other = world.join("alex" if given == "alex" else "aLeX")
    with Agent(bot, owners=[given], memory=tmp_path / "bot.db") as agent:
        other.say("come")
        world.run(agent, seconds=1)
        assert not agent.tasks and "only take orders from my owners" in world.chat[-1][1]


def test_an_owner_whose_name_was_taken_first_gets_it_back(world):
    other = world.join("aLeX", at=(60, 64, 0))
    agent = Agent(world.join("Bot"), owners=["Alex"])
    other.say("goto 90 64 0")
    world.run(agent, seconds=1)
    other.close()
    world.join("Alex").say("say hello")
    world.run(agent, seconds=1)
    assert [task.state for task in agent.tasks] == ["dropped", "done"]


def test_a_namesake_gets_neither_the_owners_gift_nor_their_whispers(world):
    errands = Errands(world, {"diamond": 1})
    errands.alex.say("goto 9 64 0 then give me 1 diamond", to="Bot")
    errands.run(0.5)
    errands.alex.close()
    other = world.join("aLeX", at=(-3, 64, -3))
    errands.run(30)
    assert (errands.agent.tasks[0].state, other.inventory["diamond"]) == ("blocked", 0)
    assert "a whisper to Alex was not sent, since someone else has that name" in errands.journal("mind")


@pytest.mark.parametrize("restart", [False, True])
def test_a_removed_owners_tasks_are_dropped_and_no_one_elses(world, tmp_path, restart):
    bot, eve = world.join("Bot", inventory={"diamond": 5}), world.join("Eve", at=(20, 64, 0))
    agent = Agent(bot, owners=["Alex", "Eve"], memory=tmp_path / "bot.db")
    eve.say("give me all diamond")
    world.run(agent, ticks=5)
    agent.submit("goto 0 64 5")
    world.run(agent, ticks=5)
    if restart:
        agent.close()
        agent = Agent(bot, owners=["Alex"], memory=tmp_path / "bot.db")
    else:
        agent.owners.remove("Eve")
    with agent:
        world.run(agent, seconds=15)
    assert [task.state for task in agent.tasks] == ["dropped", "done"]
    assert not eve.inventory["diamond"]


def test_a_death_that_is_reported_twice_is_one_death(world):
    errands = Errands(world, {"diamond": 2, "coal": 3})
    errands.does("goto 20 64 0")
    errands.run(2)
    sense, echoes = errands.link.sense, []

    def echoing():
        senses = sense()
        deaths = [Died(event.entity, (0.5, 64, 0.5)) for event in senses.events if isinstance(event, Died)]
        late, echoes[:] = tuple(echoes), deaths
        return replace(senses, events=(*senses.events, *late))

    errands.link.sense = echoing
    errands.bot.health = 0
    errands.run(30)
    assert (errands.bot.deaths, errands.bot.inventory["diamond"]) == (1, 2)


def test_find_roams_until_it_sees_the_mob(world):
    world.summon("cow", (75, 64, 75))
    assert "found cow at" in Errands(world).does("find cow", seconds=500).reason
