from hypothesis import given
from hypothesis import strategies as st

from benchmarks.perception import crowd
from sapwood.bridge.events import Crouched, Hurt, Said, Swung
from sapwood.bridge.senses import Entity, Me, Senses
from sapwood.perception import Perception
from sapwood.perception.pipeline import BUFFER_SIZE
from sapwood.sim import World

ME = Me(1, (0.5, 64.0, 0.5))
ALEX = Entity(2, "player", "player", (3.5, 64.0, 0.5), label="Alex")
TERRAIN = World.flat().terrain


def test_no_chat_or_damage_is_lost_when_the_buffer_overflows():
    flood = (Swung(2),) * 3 * BUFFER_SIZE
    lines = tuple(Said("Alex", f"line {number}") for number in range(2000))
    perception = Perception()
    new = perception.update(Senses(1, 0, ME, entities=(ALEX,), events=(*flood, *lines, Hurt(1, 2))), TERRAIN)
    assert [percept.event for percept in new if percept.kind == "chat"] == list(lines)
    assert perception.noticed("damage").who == "Alex"
    assert perception.dropped_count > 0


@given(st.lists(st.integers(1, 80), max_size=60))
def test_every_teabag_percept_takes_six_crouches_and_a_pause_since_the_last(gaps):
    perception, tick, crouches, last = Perception(), 0, 0, -1000
    for gap in gaps:
        tick += gap
        crouches += 1
        perception.update(Senses(tick, 0, ME, entities=(ALEX,), events=(Crouched(2, True),)), TERRAIN)
        if perception.noticed("teabag"):
            assert crouches >= 6
            assert tick - last > 40
            crouches, last = 0, tick


def test_a_crowd_gives_few_percepts_and_loses_no_chat_or_damage():
    tally = crowd(minutes=1)
    assert tally.raw > 30 * tally.percepts  # habit has yet to set in
    assert tally.heard == tally.lines > 0
    assert tally.felt == tally.blows > 0
