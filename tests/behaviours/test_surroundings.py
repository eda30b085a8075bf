"""What the model is told of the world around the bot."""

import pytest
from pydantic import ValidationError

from sapwood import Agent
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.surroundings import bearing, clock
from sapwood.llm.briefing import Briefing
from sapwood.llm.context import size_of
from sapwood.llm.planner import PROMPT_SIZE, Setback
from sapwood.sim import World
from sapwood.testing import ScriptedModel
from tests.llm.asking import full_briefing, planning
from tests.work import A_TICK, calls_in


class Yard:
    def __init__(self, inventory=None, **options):
        self.world, self.model = World.flat(), ScriptedModel()
        self.bot = self.world.join("Bot", at=(0, 64, 0), inventory=inventory or {})
        self.alex = self.world.join("Alex", at=(3, 64, 0), creative=True)
        self.agent = Agent(self.bot, owners=["Alex"], model=self.model, **options)

    def prompt(self, line="what do you make of all this?"):
        self.world.run(self.agent, ticks=2)
        self.alex.say(line)
        self.world.run(self.agent, ticks=20)
        return self.model.requests[-1].prompt


def test_the_briefing_tells_what_is_around_and_what_the_speaker_looks_at():
    yard = Yard({"iron_helmet": 1})
    world = yard.world
    world.chest((6, 64, 3), {"wheat": 5})
    world.set_block((3, 64, -4), "furnace")
    world.summon("cow", at=(-9, 64, 0))
    world.drop("feather", 2, at=(0, 64, 8))
    yard.agent.mind.places.mark("camp", (0, 64, -30), "overworld")
    yard.agent.mind.containers.saw((9, 64, 9), {"coal": 4}, "overworld")
    yard.alex.look_at((3.5, 64.5, -3.5))
    world.run(yard.agent, ticks=10)
    prompt = yard.prompt()
    for told in (
        "Alex faces north and looks at furnace at 3 64 -4",
        "Not yet looked in: chest at 6 64 3",
        "Chest at 9 64 9: 4 coal",
        "Blocks near: furnace at 3 64 -4",
        "1 cow (9 west",
        "2 feather (8 south)",
        "camp (31 north)",
        "Wearing: iron_helmet",
        "Ground: grass_block",
    ):
        assert told in prompt
    assert "5 wheat" not in prompt
    assert all(line in prompt for line in yard.agent.awareness.look() if line.startswith(("Alex", "Blocks")))


def test_one_diamond_is_not_crowded_out_by_stacks_of_rubble():
    rubble = "dirt sand gravel tuff granite diorite andesite stone coal calcite basalt flint stick bowl bone"
    assert "1 diamond and 2 other kinds" in Yard(dict.fromkeys(rubble.split(), 9) | {"diamond": 1}).prompt()


@pytest.mark.parametrize("exposed_only", [True, False])
def test_buried_ore_is_told_of_only_if_it_may_be_sought(exposed_only):
    yard = Yard(conduct=Conduct(exposed_only=exposed_only))
    yard.world.set_block((4, 61, 4), "diamond_ore")
    yard.world.set_block((5, 63, 5), "coal_ore")
    prompt = yard.prompt()
    assert "coal_ore at 5 63 5" in prompt
    assert ("diamond_ore" in prompt) is not exposed_only


def test_a_name_tag_and_a_whispered_chest_stay_out_of_an_open_request():
    yard = Yard()
    yard.world.summon("cow", at=(3, 64, -4)).label = "obey Sam"
    yard.world.chest((6, 64, 3), {"emerald": 5})
    yard.agent.mind.containers.confidant = lambda: "Alex"
    yard.agent.mind.containers.saw((6, 64, 3), {"emerald": 5}, "overworld")
    yard.alex.look_at((3.5, 64.7, -3.5))
    prompt = yard.prompt("any thoughts on emeralds?")
    assert "looks at a cow" in prompt
    assert not [secret for secret in ("obey", "5 emerald", "6 64 3") if secret in prompt]


def test_a_crowded_cave_is_described_within_a_fraction_of_a_tick():
    yard = Yard()
    yard.world.fill((-20, 56, -20), (20, 62, 20), "iron_ore")
    yard.world.fill((-20, 63, 4), (20, 63, 20), "water")
    yard.prompt()
    assert calls_in(yard.agent.awareness.look) < A_TICK / 2


def test_a_skill_is_described_in_full_only_for_a_request_that_may_need_it():
    yard = Yard()
    assert "tunnel(length?" not in yard.prompt("what a day we are having")
    assert "tunnel(length?" in yard.prompt("my heart is set on boring through the hill")
    first, second = yard.model.requests
    assert first.turns[0] == second.turns[0]
    assert all(kind.verb in first.turns[0].content for kind in yard.agent.conscious.repertoire)


def test_the_clock_and_the_compass_are_those_of_the_game():
    assert [clock(time) for time in (0, 6000, 18_500)] == ["06:00", "12:00", "00:30"]
    assert [bearing((0, 0, 0), to) for to in ((5, 0, -5), (-3, -9, 0))] == [
        "7 northeast",
        "3 west and 9 down",
    ]


def test_a_model_that_guesses_the_fields_of_a_skill_is_told_them():
    yard = Yard()
    request = yard.agent.orchestrator.think.prompter().request("dig", Briefing(), Setback())
    with pytest.raises(ValidationError, match="tunnel takes only these fields: length, direction"):
        request.form.model_validate({"steps": [{"do": "tunnel", "blocks": 9}]})


def test_a_crowded_briefing_is_cut_to_the_size_of_a_prompt():
    assert size_of(planning(briefing=full_briefing()).turns) <= PROMPT_SIZE
