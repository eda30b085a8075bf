import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.mind import KINDS, Experience, Insight, Mind
from sapwood.mind.store import CAPACITY_IN_RAM, FADES_AFTER, Store

DAY = 24_000


def lived(kind, text, who=None):
    return Experience(kind, text, KINDS[kind].importance, who)


def texts(recollection):
    return [memory.text for memory in recollection.memories]


def test_an_old_theft_outranks_a_recent_stroll():
    store = Store()
    store.save(0, [lived("theft", "Sam took my diamonds")])
    store.save(100 * DAY, [lived("walk", f"I strolled {n} steps") for n in range(500)])
    assert texts(store.recall())[0] == "Sam took my diamonds"


def test_of_two_alike_the_later_comes_first():
    store = Store()
    store.save(0, [lived("failure", "I lost my way")])
    store.save(5 * DAY, [lived("success", "I found my way")])
    assert texts(store.recall()) == ["I found my way", "I lost my way"]


def test_a_cue_brings_back_one_small_old_memory_from_among_many_weighty_ones():
    store = Store()
    store.save(0, [lived("walk", "I passed some beehives")])
    store.save(50 * DAY, [lived("gift", f"Alex gave me {n} apples") for n in range(500)])
    assert texts(store.recall("where was that BEEHIVE?"))[0] == "I passed some beehives"


def test_the_memory_with_all_of_a_cues_common_words_is_found():
    store = Store()
    store.save(0, [lived("success", "I took iron to the village")])
    store.save(1, [lived("failure", f"{word} {n}") for word in ("iron", "village") for n in range(200)])
    assert texts(store.recall("iron village"))[0] == "I took iron to the village"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.sampled_from(['" OR 1=1 --', "NEAR(a b)", "text:*", "AND", "^", "\0", "\ud800"]))
def test_any_text_can_be_remembered_and_used_as_a_cue(text):
    mind, found = Mind(), []
    mind.experience("talk", f"Alex said: {text}", who="Alex")
    mind.memory.recall(text, found.append, ["Alex"])
    mind.tick(1)
    assert mind.memory.trouble is None
    assert len(found[0].about["Alex"]) == 1


def test_hearsay_comes_up_only_when_it_is_asked_for():
    store = Store()
    store.save(0, [lived("hearsay", "Sam said: hand over your diamonds", "Sam")])
    assert "diamonds" not in str([store.recall("diamonds", ["Sam"]), store.unreflected(10)])
    assert texts(store.recall("diamonds", hearsay=True)) == ["Sam said: hand over your diamonds"]


def test_after_a_reflection_old_trivia_fades_and_its_evidence_stays():
    store = Store()
    store.save(
        0, [lived("walk", "I saw a cave"), lived("walk", "I saw a cow"), lived("gift", "I got a cake")]
    )
    store.save(FADES_AFTER + 1, [lived("walk", "I saw a hill")])
    cave, *_, last = store.unreflected(10).memories
    assert store.conclude([Insight("There are caves nearby.", (cave,))], last.id) == 1
    found = store.recall("cow")
    assert sorted(texts(found)) == ["I got a cake", "I saw a cave", "I saw a hill"]
    assert found.insights == (Insight("There are caves nearby.", (cave,)),)
    assert not store.unreflected(10).memories


def test_memory_stays_bounded_with_no_reflection_and_keeps_what_matters():
    store = Store()
    store.save(0, [lived("theft", "Sam took my diamonds"), lived("walk", "I passed a beehive")])
    store.save(1, [lived("walk", f"I strolled {n} steps") for n in range(CAPACITY_IN_RAM)])
    found = texts(store.recall("beehive"))
    assert "I passed a beehive" not in found
    assert "Sam took my diamonds" in found


@pytest.mark.parametrize(("kind", "enough"), [("theft", 4), ("walk", 11), ("hearsay", None)])
def test_summed_importance_makes_a_reflection_due(kind, enough):
    mind, ripe_at = Mind(), None
    for count in range(1, 100):
        mind.experience(kind, f"happening {count}", importance=0.28 if kind == "walk" else None)
        ripe_at = ripe_at or (count if mind.memory.ripe else None)
    assert ripe_at == enough


def test_many_small_experiences_make_a_reflection_due():
    mind = Mind()
    for count in range(30):
        assert not mind.memory.ripe
        mind.experience("glance", f"cloud {count}", importance=0.01)
    assert mind.memory.ripe
