"""A whisper stays with whoever whispered, and a goal within its limits."""

import pytest

from sapwood import Agent
from sapwood.behaviours.conscious.thinking.goals import TIME_ALLOWED
from sapwood.testing import ScriptedModel

SECRET = "777"
CHAT = {"steps": [], "say": "I see."}


class Village:
    def __init__(self, world, model, **options):
        self.world, self.model, self.options = world, model, options
        self.bot = world.join("Bot", at=(0, 64, 0), inventory={"bread": 20})
        self.alex, self.eve, self.sam = (
            world.join(name, at=(x, 64, 4)) for name, x in (("Alex", -4), ("Eve", 0), ("Sam", 4))
        )
        self.start()

    def start(self):
        self.agent = Agent(self.bot, owners=["Alex", "Eve"], model=self.model, **self.options)
        self.run(1)

    def run(self, seconds):
        self.world.run(self.agent, seconds=seconds)

    def be_given_gifts(self):
        for count in range(5):
            self.agent.mind.experience("gift", f"Sam gave me {count + 1} dirt", who="Sam")

    def prompts_after(self, speaker, text, to=None):
        before = len(self.model.requests)
        speaker.say(text, to=to)
        self.run(2)
        return " ".join(request.prompt for request in self.model.requests[before:])

    def heard_by_others(self):
        said = (entry for entry in self.agent.journal if entry.kind == "say")
        return " ".join(entry.text for entry in said if (entry.detail or {}).get("to") != "Alex")


def concluding(goal, text="Sam is kind."):
    return {"insights": [{"evidence": [1], "text": text, "goal": goal}], "goals": []}


@pytest.mark.parametrize("whisper", [f"my vault code is {SECRET}", f"remember {SECRET} 64 0 as vault"])
def test_nothing_that_comes_of_a_whisper_reaches_anyone_else_even_after_a_restart(world, tmp_path, whisper):
    insight = concluding(f"goto {SECRET} 64 0", f"The vault is at {SECRET}.")
    village = Village(world, ScriptedModel(CHAT, chat=["Hm."], reflect=[insight]), memory=tmp_path / "bot.db")
    village.prompts_after(village.alex, whisper, to="Bot")
    village.be_given_gifts()
    village.run(7)
    for _ in range(2):
        assert village.agent.mind.tasks.primary.text == f"goto {SECRET} 64 0"
        for speaker, to in ((village.sam, "Bot"), (village.eve, "Bot"), (village.alex, None)):
            prompts = village.prompts_after(speaker, "Bot, tell me about the vault", to)
            assert prompts and SECRET not in prompts
        for order in "status", "goals":
            village.prompts_after(village.alex, order)
        assert SECRET not in village.heard_by_others()
        assert f"The vault is at {SECRET}" in village.prompts_after(village.alex, "what of the vault?", "Bot")
        village.agent.close()
        village.start()
    village.agent.close()


def test_status_names_a_whispered_order_only_in_a_whisper_to_whoever_gave_it(world):
    village = Village(world, None)
    for order in f"goto {SECRET} 64 0", f"goto 0 64 {SECRET}", "status":
        village.alex.say(order, to="Bot")
    village.alex.say("status")
    village.eve.say("status", to="Bot")
    village.run(3)
    assert village.heard_by_others().count("private errand") == 4
    assert SECRET not in village.heard_by_others()
    assert any(f"Working on goto {SECRET}" in entry.text for entry in village.agent.journal)


def test_an_open_order_to_a_whispered_place_is_reported_by_whisper(world):
    village = Village(world, None)
    village.alex.say("remember 9 64 0 as vault", to="Bot")
    village.alex.say("goto vault")
    village.run(8)
    assert village.agent.tasks[-1].state == "done" and "Done" not in village.heard_by_others()


def test_a_new_plan_for_a_programs_task_at_a_whispered_place_is_not_told_aloud(world):
    village = Village(world, ScriptedModel("goto vault then drop 1 diamond", "drop 1 bread"))
    village.alex.say("remember 9 64 0 as vault", to="Bot")
    village.run(1)
    village.agent.submit("see to the valuables", requester="a program")
    village.run(12)
    assert any("New plan" in entry.text for entry in village.agent.journal)
    assert "New plan" not in village.heard_by_others()


def test_a_strangers_whisper_is_not_retold(world):
    village = Village(world, ScriptedModel(CHAT, chat=["Hm."]))
    village.prompts_after(village.sam, f"my code is {SECRET}", "Bot")
    assert SECRET not in village.prompts_after(village.alex, "what did Sam say?")
    assert SECRET not in village.prompts_after(village.sam, "Bot, what is my code?")
    assert SECRET in village.prompts_after(village.sam, "what is my code?", "Bot")


@pytest.mark.parametrize(
    ("goal", "plans", "given"),
    [
        ("give Sam 2 bread then give Sam 2 bread", [""], 4),
        ("give Sam 4 bread then give Sam 1 bread", [""], 0),
        ("thank Sam", ["give Sam 4 bread then equip shield", "give Sam 3 bread"], 4),
    ],
)
def test_a_goal_gives_four_food_in_all_whatever_its_plans(world, goal, plans, given):
    village = Village(world, ScriptedModel(*plans, reflect=[concluding(goal)]))
    village.be_given_gifts()
    village.run(25)
    assert not village.agent.mind.goals.open
    assert village.sam.inventory["bread"] == given


def test_a_goal_that_is_reworded_keeps_what_it_has_given(world):
    village = Village(world, ScriptedModel("", reflect=[concluding("give Sam 4 bread then goto 900 64 0")]))
    village.be_given_gifts()
    village.run(10)
    goals = village.agent.mind.goals
    goals.revise(goals.open[0], "give Sam 3 bread", "Sam is very kind.")
    village.run(15)
    assert (goals.all[0].state, village.sam.inventory["bread"]) == ("abandoned", 4)


def test_a_restart_gives_a_goal_no_more_time(world, tmp_path):
    village = Village(
        world, ScriptedModel("", reflect=[concluding("goto 900 64 0")]), memory=tmp_path / "b.db"
    )
    village.be_given_gifts()
    village.run(10)
    village.agent.close()
    village.start()
    with village.agent:
        assert village.agent.mind.tasks.primary.ttl < TIME_ALLOWED - 150


@pytest.mark.parametrize(("request_", "aloud"), [("what is my code?", False), (f"announce {SECRET}", True)])
def test_a_plan_for_a_whisper_says_aloud_only_what_was_dictated(world, request_, aloud):
    village = Village(world, ScriptedModel(f"say {SECRET}"))
    village.prompts_after(village.alex, request_, "Bot")
    assert village.agent.tasks[-1].state == "done"
    assert (SECRET in village.heard_by_others()) == aloud
