"""Perception cannot tell which body it has."""

from sapwood.bridge.commands import Sneak
from sapwood.bridge.events import Crouched
from sapwood.perception import Perception


def test_a_player_who_teabags_once_gives_one_percept(stage, bot, alex):
    perception = Perception("Bot")

    def watch(ticks):
        for _ in range(ticks):
            stage.wait(1)
            perception.update(bot.senses, bot.body.terrain)

    for change in range(12):
        alex.body.start(Sneak(on=change % 2 == 0))
        watch(4)
    watch(20)
    assert sum(isinstance(event, Crouched) for event in bot.events) >= 6
    assert [percept.who for percept in perception.recent("teabag")] == ["Alex"]
