import pytest

from sapwood.bridge.events import BlockChanged
from sapwood.errors import SapwoodError
from sapwood.perception import Detector, Watch
from tests.perception.watcher import Watcher


@pytest.fixture
def bot(world):
    return world.join("Bot", at=(0, 64, 0))


@pytest.fixture
def watcher(bot):
    return Watcher(bot, owners=["alex"])


@pytest.fixture
def alex(world):
    return world.join("Alex", at=(3, 64, 0), inventory={"bread": 5})


def crouch(world, watcher, player, changes, ticks=3):
    for change in range(changes):
        player.sneak(change % 2 == 0)
        world.run(watcher, ticks=ticks)
    world.run(watcher, seconds=5)


@pytest.mark.parametrize(
    ("changes", "ticks", "percepts"), [(6, 1, 1), (6, 4, 1), (8, 6, 1), (100, 3, 1), (4, 1, 0), (20, 30, 0)]
)
def test_one_bout_of_teabagging_is_one_percept(world, watcher, alex, changes, ticks, percepts):
    crouch(world, watcher, alex, changes, ticks)
    assert len(watcher.of("teabag")) == percepts


def test_it_rearms_after_a_pause_and_repetition_dulls_it(world, watcher, alex):
    for _ in range(3):
        crouch(world, watcher, alex, 8)
    first, second, third = (percept.salience for percept in watcher.of("teabag"))
    assert first > second > third


def test_each_source_has_its_own_bucket(world, watcher, alex):
    sam = world.join("Sam", at=(0, 64, 3))
    for _ in range(3):
        alex.swing()
        sam.swing()
        world.run(watcher, ticks=6)
    assert watcher.of("punching") == []
    for _ in range(3):
        sam.swing()
        world.run(watcher, ticks=6)
    assert [percept.who for percept in watcher.of("punching")] == ["Sam"]


def test_what_happens_behind_a_wall_is_not_seen(world, watcher, alex):
    world.fill((2, 64, -3), (2, 67, 3), "stone")
    crouch(world, watcher, alex, 10)
    assert watcher.of("teabag") == []


def test_an_owner_outweighs_a_stranger_and_the_near_outweigh_the_far(world, watcher, alex):
    for player in alex, world.join("Near", at=(0, 64, 3)), world.join("Far", at=(0, 64, 14)):
        crouch(world, watcher, player, 8)
    owner, near, far = (percept.salience for percept in watcher.of("teabag"))
    assert owner > near > far


def test_damage_names_who_dealt_it(world, watcher, bot, alex):
    world.run(watcher, ticks=1)
    alex.hit(bot)
    world.run(watcher, ticks=15)
    bot.hurt(2, "fall")
    world.run(watcher, ticks=2)
    blow, fall = watcher.of("damage")
    assert (blow.who, blow.player, blow.urgent) == ("Alex", True, True)
    assert fall.who is None
    assert "fall" in fall.text


def test_low_health_is_noticed_once_until_it_has_well_recovered(world, watcher, bot):
    bot.food = 10
    for health in 8, 9, 7, 10, 6, 20, 5:
        bot.health = health
        world.run(watcher, ticks=3)
    assert len(watcher.of("low_health")) == 2


def test_hunger_and_nightfall_are_noticed(world, watcher, bot):
    bot.food, world.time = 5, 12_500
    world.run(watcher, seconds=5)
    assert [percept.kind for percept in watcher.percepts] == ["low_food", "nightfall"]


def test_a_gift_is_told_from_a_find(world, watcher, bot, alex):
    world.drop("apple", 1, at=(0, 64, 0))
    alex.toss("bread", 2, toward=bot)
    world.run(watcher, seconds=4)
    assert [percept.text for percept in watcher.of("gift")] == ["Alex gave me 2 bread"]
    assert [percept.text for percept in watcher.of("pickup")] == ["picked up 1 apple"]


def test_taking_what_it_dug_is_theft_and_taking_what_it_threw_is_not(world, watcher, bot, alex):
    alex.position = (12.5, 64, 0.5)
    bot.give("apple")
    world.drop("diamond", 1, at=(3, 64, 0))
    bot.toss("apple", toward=alex)
    world.run(watcher, seconds=1)
    alex.walk_to((2, 64, 0))
    world.run(watcher, seconds=5)
    assert (alex.inventory["diamond"], alex.inventory["apple"]) == (1, 1)
    assert [percept.text for percept in watcher.of("theft")] == ["Alex took my 1 diamond"]


def test_a_visit_is_noticed_from_joining_to_leaving(world, watcher, bot):
    world.run(watcher, ticks=1)
    sam = world.join("Sam", at=(40, 64, 0))
    sam.walk_to((4, 64, 0))
    world.run(watcher, seconds=10)
    sam.look_at(bot)
    world.run(watcher, seconds=10)
    sam.close()
    world.run(watcher, seconds=1)
    kinds = [percept.kind for percept in watcher.percepts]
    assert sorted(kinds) == ["arrived", "departed", "joined", "left", "movement", "stare"]


def test_a_threat_appears_once_and_only_when_in_view(world, watcher):
    world.fill((4, 64, -1), (6, 67, 1), "stone")
    world.fill((5, 64, 0), (5, 65, 0), "air")
    world.summon("zombie", at=(5, 64, 0))
    world.run(watcher, seconds=1)
    assert (len(watcher.perception.around), watcher.perception.threats) == (1, [])
    world.set_block((4, 65, 0), "air")
    world.run(watcher, seconds=5)
    assert [percept.who for percept in watcher.of("threat")] == ["zombie"]


def test_a_creeper_s_hiss_and_blast_are_heard(world, watcher):
    world.join("Bait", at=(20, 64, 0))
    world.summon("creeper", at=(21, 64, 0))
    world.run(watcher, seconds=4)
    assert "heard an explosion" in watcher.of("sound")[-1].text


def test_only_what_no_reflex_settles_goes_unanswered(world, watcher, bot):
    bot.food, bot.health = 5, 5
    world.run(watcher, ticks=10)
    watcher.perception.settle("low_food")
    world.run(watcher, seconds=3)
    assert [percept.kind for percept in watcher.unanswered] == ["low_health"]


def test_the_window_forgets(world, watcher, alex):
    alex.say("one")
    world.run(watcher, seconds=20)
    alex.say("two")
    world.run(watcher, seconds=20)
    assert [percept.text for percept in watcher.perception.recent("chat")] == ["Alex: two"]


def test_a_user_adds_and_removes_percepts(world, watcher, bot):
    perception = watcher.perception
    perception.add(Detector("digging", on=BlockChanged, count=3, text="digging {distance} blocks away"))
    perception.add(Watch("rich", when=lambda senses: senses.inventory["diamond"], text="rich"))
    perception.remove("low_food")
    world.run(watcher, ticks=1)
    bot.give("diamond")
    bot.food = 1
    for x in range(5, 10):
        world.set_block((x, 63, 0), "air")
        world.run(watcher, ticks=5)
    assert [percept.text for percept in watcher.percepts] == ["rich", "digging 7 blocks away"]


def test_mistakes_are_named(watcher):
    with pytest.raises(SapwoodError, match="did you mean teabag"):
        watcher.perception.remove("teabags")
    with pytest.raises(SapwoodError, match="event class"):
        Detector("waving", on="swing", text="waving")
    with pytest.raises(SapwoodError, match=r"cannot use \{name\}; use \{who\}"):
        Detector("waving", on=BlockChanged, text="{name} waves")
