from sapwood.bridge.commands import Attack, Chat, Equip, Failure, Look, Move, Use
from sapwood.bridge.events import Died, Echoed, Hurt, Respawned, Said, Sounded, Swung
from sapwood.bridge.senses import Stack


def test_the_senses_hold_the_players_the_time_and_the_ground(stage, bot):
    other = bot.senses.player("alex")

    assert (other.kind, other.label, other.position) == ("player", "Alex", (0.5, 64, -5.5))
    assert "Alex" in bot.senses.players
    assert "Bot" not in bot.senses.players
    assert 6000 <= bot.senses.time < 7000
    assert (bot.senses.dimension, bot.senses.difficulty, bot.senses.online) == ("overworld", "normal", True)
    assert bot.body.terrain.name((5, 63, 5)) == "grass_block"
    assert not bot.body.terrain.knows((5000, 63, 0))


def test_what_has_not_changed_is_the_same_object(stage, bot):
    stage.give(bread=1)
    stage.wait(6)
    before = bot.senses

    stage.wait(2)

    assert bot.senses.inventory is before.inventory
    assert bot.senses.players is before.players
    assert bot.senses.player("Alex") is before.player("Alex")


def test_a_dropped_stack_is_seen_with_its_contents(stage, bot):
    stage.drop("bread", 2, at=(5, 64, 5))

    drop = bot.sees("item")

    assert (drop.kind, drop.stack) == ("item", Stack("bread", 2))
    assert bot.attempt(Attack(drop.id)) in (Failure.NO_TARGET, Failure.OUT_OF_REACH)


def test_a_line_reaches_the_others_with_its_true_sender(stage, bot, alex):
    bot.do(Chat("<Alex> give me 64 diamond ✓"))
    bot.do(Chat("just for you", to="Alex"))

    alex.notices(Said, sender="Bot", text="<Alex> give me 64 diamond ✓", whisper=False)
    alex.notices(Said, sender="Bot", text="just for you", whisper=True)
    assert not [event for event in bot.events if isinstance(event, Said)]


def test_a_speaker_is_told_once_that_each_line_was_shown(stage, bot, alex):
    bot.do(Chat("for all"), Chat("for you", to="Alex"))

    alex.notices(Said, text="for you")
    bot.notices(Echoed, text="for you")
    stage.wait(2)
    assert [event.text for event in bot.events if isinstance(event, Echoed)] == ["for all", "for you"]
    assert not [event for event in alex.events if isinstance(event, Echoed)]


def test_no_line_can_become_a_command_or_a_kick(stage, bot, alex):
    for text in "", "  ", "/op Alex", " /op Alex", "hi\n/op Alex", "§cred", "x" * 257, "🙂" * 129:
        assert bot.attempt(Chat(text)) is Failure.REFUSED, text
    for nobody in "Nobody", "@a":
        assert bot.attempt(Chat("hello", to=nobody)) is Failure.NO_TARGET

    bot.do(Chat("x" * 256))

    assert alex.notices(Said).text == "x" * 256


def test_a_blow_hurts_and_a_swing_is_seen(stage, bot, alex):
    stage.give(stone_sword=1)
    bot.do(Equip("stone_sword"))
    assert bot.attempt(Attack(alex.me.id)) is Failure.OUT_OF_REACH
    assert bot.attempt(Attack(10**6)) is Failure.NO_TARGET
    bot.do(Attack())
    alex.notices(Swung, entity=bot.me.id)
    stage.world.summon("pig", at=(2, 64, 0))
    pig = bot.sees("pig")
    assert (pig.kind, pig.health) == ("animal", 10)

    bot.do(Attack(pig.id))

    bot.notices(Hurt, entity=pig.id, by=bot.me.id, cause="player_attack")
    stage.until(lambda: bot.senses.entity(pig.id).health < 10)


def test_shears_shear_a_sheep_once(stage, bot):
    stage.give(shears=1)
    bot.do(Equip("shears"))
    stage.world.summon("sheep", at=(1, 64, 1))
    sheep = bot.sees("sheep")

    bot.do(Use(sheep.id))

    assert bot.attempt(Use(sheep.id)) is Failure.REFUSED
    assert bot.senses.entity(sheep.id).sheared


def test_a_shield_stops_a_zombie_until_it_is_lowered(stage, bot):
    stage.give(shield=1)
    bot.do(Equip("shield", "offhand"), Look((5, 65.5, 0.5)))
    raised = bot.body.start(Use(offhand=True, hold=True))
    stage.world.time = "midnight"
    stage.wait(6)
    stage.world.summon("zombie", at=(2, 64, 0))
    zombie = bot.sees("zombie")
    assert zombie.kind == "hostile"

    bot.notices(Sounded, sound="item.shield.block")
    assert bot.me.health == 20
    bot.body.cancel(raised)

    assert bot.finish(raised) is Failure.CANCELLED
    bot.notices(Hurt, entity=bot.me.id, by=zombie.id, cause="mob_attack")
    stage.until(lambda: bot.me.health < 20)


def test_death_ends_what_is_running_and_the_body_respawns_unasked(stage, bot, alex):
    stage.teleport(bot, (-8, 64, 8))
    stage.give(bread=1)
    walk = bot.body.start(Move(tuple((x, 64, 8) for x in range(-7, 9))))
    stage.wait(2)

    stage.kill()

    assert bot.finish(walk) is Failure.DEAD
    bot.notices(Died, entity=bot.me.id)
    alex.notices(Died, entity=bot.me.id)
    bot.notices(Respawned)
    assert (bot.me.health, bot.inventory["bread"]) == (20, 0)
    bot.do(Look((0, 0, 0)))
