import pytest

from sapwood.bridge.commands import Close, Dig, Equip, Select, Transfer, Use
from sapwood.bridge.senses import Stack
from sapwood.game import enchantments
from sapwood.game.experience import points_in
from sapwood.sim import enchanted
from tests.sim.play import do, east, scene, use

STATION = (2, 64, 0)


def points(bot):
    me = bot.sense().me
    return round(sum(map(points_in, range(me.level))) + me.level_progress * points_in(me.level))


def blow(weapon, mob="cow", potion=None):
    world, bot = scene({weapon: 1, potion or "stick": 1}, time="night")
    if potion:
        use(world, bot, potion)
    bot.equip(weapon)
    world.step(20)
    victim = world.summon(mob, at=STATION)
    victim.max_health = 50
    victim.health = 50
    bot.hit(victim)
    return victim


@pytest.mark.parametrize(
    ("levels", "mob", "damage"),
    [({}, "cow", 6), ({"sharpness": 5}, "cow", 9), ({"smite": 2}, "cow", 6), ({"smite": 2}, "skeleton", 11)],
)
def test_a_blade_hits_harder_by_its_enchantments(levels, mob, damage):
    assert blow(enchanted("iron_sword", **levels), mob).health == 50 - damage


def test_fire_aspect_burns_knockback_throws_and_strength_adds_three_a_level():
    assert blow(enchanted("iron_sword", fire_aspect=2)).fire_ticks == 160
    assert blow(enchanted("iron_sword", knockback=2)).vx > 2 * blow("iron_sword").vx
    assert blow("iron_sword", potion="strong_strength_potion").health == 50 - 12


@pytest.mark.parametrize(
    ("levels", "cause", "damage"),
    [
        ({"feather_falling": 4}, "fall", 5.2),
        ({"feather_falling": 4}, "magic", 10),
        ({"protection": 4, "feather_falling": 4}, "fall", 3.6),
        ({"fire_protection": 4}, "on_fire", 6.8),
        ({"protection": 4}, "starve", 10),
    ],
)
def test_armour_protects_against_what_it_is_enchanted_for(levels, cause, damage):
    _, bot = scene({(boots := enchanted("iron_boots", **levels)): 1})
    bot.equip(boots)

    bot.hurt(10, cause)

    assert bot.health == pytest.approx(20 - damage)


def test_fire_resistance_keeps_off_lava_until_milk_ends_it():
    world, bot = scene({"fire_resistance_potion": 1, "milk_bucket": 1})
    use(world, bot, "fire_resistance_potion")
    world.set_block((0, 64, 0), "lava")
    world.step(60)
    assert (bot.health, bot.inventory["glass_bottle"]) == (20, 1)

    use(world, bot, "milk_bucket")
    world.step(2)

    assert bot.health < 20


def test_healing_gives_four_or_eight_at_once():
    world, bot = scene({"healing_potion": 1, "strong_healing_potion": 1})
    bot.food, bot.health = 10, 2

    use(world, bot, "healing_potion")
    assert bot.health == 6
    use(world, bot, "strong_healing_potion")
    assert bot.health == 14


def test_swiftness_is_a_fifth_faster():
    def ticks(potion):
        world, bot = scene({potion: 1})
        use(world, bot, potion)
        start = world.tick
        do(world, bot, east(40))
        return world.tick - start

    assert ticks("potion") / ticks("swiftness_potion") == pytest.approx(1.2, abs=0.03)


def test_slow_falling_and_water_breathing_keep_off_their_harms():
    world, bot = scene({"slow_falling_potion": 1, "water_breathing_potion": 1})
    use(world, bot, "slow_falling_potion")
    use(world, bot, "water_breathing_potion")

    bot.position = (0, 84, 0)
    world.step(40)
    assert 70 < bot.position[1] < 80
    world.step(60)
    world.fill((-1, 64, -1), (1, 67, 1), "water")
    world.step(400)

    assert (bot.health, bot.air) == (20, 300)


def test_kills_ores_and_furnaces_give_experience_and_death_takes_it():
    world, bot = scene({"iron_pickaxe": 1, "raw_gold": 2, "coal": 1}, time="night")
    world.summon("zombie", at=(9, 64, 0)).hurt(100, "player_attack", bot)
    world.summon("zombie", at=(9, 64, 0)).hurt(100, "lava")
    assert points(bot) == 5

    world.set_block(STATION, "furnace")
    for command in Use(STATION), Transfer("raw_gold", 2, "input"), Transfer("coal", 1, "fuel"):
        do(world, bot, command)
    world.step(410)
    do(world, bot, Transfer("gold_ingot", 2, "inventory"))
    assert (points(bot), bot.levels) == (7, 1)

    world.set_block(STATION, "diamond_ore")
    for command in Equip("iron_pickaxe"), Dig(STATION):
        do(world, bot, command)
    assert 10 <= points(bot) <= 14
    bot.hurt(100, "magic")
    assert points(bot) == 0


def test_mending_takes_the_points_first():
    world, bot = scene({enchanted("iron_sword", mending=1, wear=6): 1}, time="night")

    world.summon("zombie", at=STATION).hurt(100, "player_attack", bot)

    assert (bot.inventory.stacks[0].wear, points(bot)) == (0, 2)


def test_shelves_raise_a_tables_offers_unless_something_stands_between():
    def best():
        for command in Use(STATION), Transfer("iron_sword", 1, "item"):
            assert do(world, bot, command) is None
        offers = bot.sense().window.offers
        do(world, bot, Close())
        return offers[-1].needs

    world, bot = scene({"iron_sword": 1})
    world.set_block(STATION, "enchanting_table")
    for start, end in ((0, 64, -2), (4, 65, -2)), ((0, 64, 2), (4, 65, 2)):
        world.fill(start, end, "bookshelf")
    assert best() == 30

    for z in -1, 1:
        world.fill((1, 64, z), (3, 65, z), "glass")
    assert best() <= 8


def test_a_book_gets_one_enchantment_fewer_than_is_rolled(monkeypatch):
    monkeypatch.setattr(enchantments, "roll_enchantments", lambda *_: {"sharpness": 1, "unbreaking": 1})
    world, bot = scene({"book": 1, "lapis_lazuli": 3})
    world.set_block(STATION, "enchanting_table")
    bot.levels = 30

    for command in Use(STATION), Transfer("book", 1, "item"), Transfer("lapis_lazuli", 3, "lapis"), Select(0):
        assert do(world, bot, command) is None

    assert len(bot.sense().window.slot("item").enchantments) == 1


def test_what_lies_in_an_anvil_falls_with_the_rest_at_death():
    world, bot = scene({"iron_sword": 1})
    world.set_block(STATION, "anvil")
    for command in Use(STATION), Transfer("iron_sword", 1, "base"):
        do(world, bot, command)

    bot.hurt(100, "magic")

    assert [drop.stack for drop in world.drops] == [Stack("iron_sword")]
