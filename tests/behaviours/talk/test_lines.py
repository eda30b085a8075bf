import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.behaviours.conscious import Question, Repertoire, Step
from sapwood.behaviours.talk.wordings import SYNONYMS, WORDINGS
from sapwood.testing import ScriptedModel
from tests.behaviours.conscious.orchard import SKILLS, Follow, Give, Orchard, Pick
from tests.behaviours.talk.scene import Talk, labelled_lines
from tests.work import A_TICK, calls_in


@pytest.fixture(scope="module")
def talk():
    return Talk()


@pytest.mark.parametrize(("line", "label"), labelled_lines())
def test_a_line_comes_to_what_was_meant(talk, line, label):
    outcome = talk.afresh(line)
    assert outcome.meets(label), outcome


TYPED = {word for line, _ in labelled_lines() for word in line.split()}
KNOWN = {word.strip("[]") for text in (*WORDINGS, *SYNONYMS) for word in text.replace("|", " ").split()}
WORDS = st.sampled_from(sorted(TYPED | KNOWN)) | st.sampled_from(["and", ",", "then", "it", "?", "{}", "@"])
LINES = st.lists(WORDS | st.text(max_size=4), max_size=9).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(LINES, LINES)
def test_no_line_or_answer_raises_or_gets_a_long_or_raw_reply(talk, line, answer):
    for outcome in talk.afresh(line), talk.hear(answer):
        is_asked_for = outcome.steps or {"help", "commands", "do"} & {*f"{line} {answer}".casefold().split()}
        assert is_asked_for or len(outcome.said) < 250
        assert "validation error" not in outcome.said and "Input should" not in outcome.said


@pytest.mark.parametrize(
    "line",
    [
        "give me your big sword and that shiny pickaxe and the other thing, and be quick about it",
        "get " + " and ".join(f"thing{n}" for n in range(18)),
        "get 1 dirt then " * 15 + "blorp the flurb",
        "go go go and get and give and take and make and " * 5,
    ],
)
def test_a_tangled_line_is_read_within_a_tick(talk, line):
    assert calls_in(lambda: talk.hear(line)) < A_TICK


@pytest.mark.parametrize(
    ("line", "answer", "steps"),
    [
        ("make 2 pickaxes", "stone", "craft 2 stone pickaxe"),
        ("make a pickaxe", "a wood one please", "craft 1 wooden pickaxe"),
        ("make a pickaxe", "gold", "craft 1 golden pickaxe"),
        ("make a pickaxe", "the last one", "craft 1 diamond pickaxe"),
        ("get 3 sand and make me a sword", "iron", "get 3 sand; bring 1 iron sword"),
        ("every morning make a pickaxe", "stone", "every morning make a stone pickaxe"),
        ("hunt", "3 pigs", "hunt 3 pig"),
        ("get 2 snad blocks", "sand", "get 2 sand"),
        ("help me", "yes please", "guard me"),
        ("get 4 sand if it rains", "ok", "get 4 sand"),
        ("help me", "no thanks", ""),
        ("make a pickaxe", "come here", "come"),
        ("build", "hmm", ""),
    ],
)
def test_an_unclear_line_gets_one_question_whose_answer_is_taken(talk, line, answer, steps):
    asked = talk.afresh(line)
    assert not asked.steps and asked.said.count("?") == 1
    assert talk.hear(answer).steps == steps


def test_two_unclear_things_are_asked_about_in_turn(talk):
    assert "Which sword" in talk.afresh("make a sword and an axe").said
    assert "Which axe" in talk.hear("iron").said
    assert talk.hear("stone").steps == "craft 1 iron sword; craft 1 stone axe"


def test_an_answer_that_is_itself_unclear_is_asked_about(talk):
    assert talk.afresh("make").said == "Make what?"
    assert "Which sword" in talk.hear("a sword").said
    assert talk.hear("iron").steps == "craft 1 iron sword"


def test_only_the_next_line_of_whoever_was_asked_can_answer(talk):
    talk.afresh("help me")
    assert not talk.hear("yes", "Sam").steps
    talk.hear("lol")
    assert not talk.hear("yes").steps


def test_it_is_what_the_speaker_last_asked_for(talk):
    talk.afresh("get 5 sand")
    assert talk.hear("now give it to me").steps == "give me 5 sand"


@pytest.mark.parametrize(
    "line", ["make a pickaxe", "go caving", "go to the big rock", "build a tall fountain"]
)
def test_what_the_grammar_cannot_carry_out_goes_to_the_model(line):
    model = ScriptedModel("come")
    talk = Talk(model=model)
    talk.alex.say("could you bring me 2 bread")
    talk.run(1)
    assert not model.requests
    talk.alex.say(line)
    talk.run(1)
    assert [str(step) for step in talk.agent.conscious.steps(talk.agent.tasks[-1])] == ["come"]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("could u just pick 2 apples real quick", [Pick(fruit="apple", count=2)]),
        ("get me 2 apples and 3 red plums", [Pick(fruit="apple", count=2), Pick(fruit="red plum", count=3)]),
        ("gimme 2 apples & folow me", [Give(fruit="apple", count=2), Follow()]),
        ("it is late, start picking apples to stay alive", [Pick(fruit="apple")]),
    ],
)
def test_the_same_rules_serve_the_skills_of_any_game(text, steps):
    assert Repertoire(SKILLS).parse(text) == steps


def test_the_question_of_a_skills_own_validator_can_be_answered():
    game = Orchard()
    game.hear("get 2 plums")
    game.hear("red", ticks=9)
    assert game.held == {"red plum": 2}


def test_a_skill_of_your_own_wins_over_a_refusal():
    class Fish(Step):
        """Cast a line."""

        def run(self, ctx, job):
            yield

    assert Talk(skills=[Fish]).hear("lets go fishing").steps == "fish"


def test_wordings_and_questions_can_be_added():
    class Mood(Question):
        """Tell the mood."""

        orders = ("mood",)

        def answer(self, ctx, audience):
            return "Sunny."

    talk = Talk(skills=[Mood])
    talk.agent.phrasebook.wordings["fetch [some] firewood"] = "bring 16 logs"
    assert talk.hear("pls fetch firewood and come back").steps == "bring 16 log; come"
    assert talk.hear("mood?") == ("", "Sunny.")
