"""The built-in percepts."""

import math
import re
from typing import cast

from sapwood.bridge.events import (
    Announced,
    Collected,
    Crouched,
    Died,
    Hurt,
    Joined,
    Left,
    Said,
    Sounded,
    Swung,
)
from sapwood.bridge.senses import DAWN
from sapwood.perception.attention import Detector, Watch
from sapwood.perception.drops import Gifted, Taken
from sapwood.perception.signals import Appeared, Arrived, Departed, Killed, Moved, Signal, Stared

LOW_HEALTH, LOW_FOOD, RECOVERED = 8, 6, 14

_SOUNDS = {
    "entity.generic.explode": ("an explosion", 0.7),
    "entity.creeper.primed": ("a creeper hissing", 0.8),
    "entity.tnt.primed": ("TNT being lit", 0.8),
    "entity.lightning_bolt.thunder": ("thunder", 0.3),
    "entity.zombie.attack_wooden_door": ("a zombie beating on a door", 0.6),
    "block.bell.use": ("a bell", 0.4),
    "block.glass.break": ("glass breaking", 0.4),
    "block.chest.open": ("a chest opening", 0.3),
    "block.wooden_door.open": ("a door opening", 0.3),
}
_OWN_DOING = frozenset({"block.chest.open", "block.wooden_door.open"})
_ARMS_LENGTH = 5.5
_HELLO = "hi+|hey+|hello+|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening)|hola|hallo|salut|o/"
_EVERYONE = "there|all|everyone|guys|bot|buddy"
_LONGEST_GREETING = 48
_MOST_FEARED = frozenset({"creeper", "witch", "warden"})


def _by_player(signal: Signal) -> bool:
    return signal.from_player


def _about_me(signal: Signal) -> bool:
    return signal.about_me


def _sound(signal: Signal) -> str:
    return cast(Sounded, signal.event).sound


def _interesting(signal: Signal) -> bool:
    sound = _sound(signal)
    return sound in _SOUNDS and (sound not in _OWN_DOING or signal.distance > _ARMS_LENGTH)


def _damage(signal: Signal) -> str:
    culprit = signal.who or cast(Hurt, signal.event).cause.replace("_", " ") or "something"
    return f"hurt by {culprit}, health {signal.senses.me.health:.0f}"


_ALIKE_FOR_ALL: tuple[Detector | Watch, ...] = (
    Detector("system", on=Announced, text="{event.text}", salience=0.3, vital=True),
    Detector(
        "damage",
        on=Hurt,
        where=_about_me,
        text=_damage,
        within=math.inf,
        salience=lambda signal: 1 - signal.senses.me.health / 60,
        urgent=True,
        vital=True,
    ),
    Detector("death", on=Died, where=_about_me, text="died", within=math.inf, salience=1, vital=True),
    Detector("kill", on=Killed, text="killed a {who}", within=math.inf, salience=0.35, vital=True),
    Detector(
        "threat",
        on=Appeared,
        where=lambda signal: not signal.from_player,
        text="{who} {distance} blocks away",
        salience=lambda signal: 0.9 if signal.who in _MOST_FEARED else 0.7,
        urgent=True,
    ),
    Detector(
        "sound",
        on=Sounded,
        where=_interesting,
        count=1,
        seconds=5,
        per=_sound,
        text=lambda signal: f"heard {_SOUNDS[_sound(signal)][0]} {signal.distance:.0f} blocks away",
        salience=lambda signal: _SOUNDS[_sound(signal)][1],
    ),
    Detector(
        "pickup", on=Collected, where=_about_me, text="picked up {event.count} {event.item}", salience=0.2
    ),
    Detector("gift", on=Gifted, text="{who} gave me {event.count} {event.item}", salience=0.8, vital=True),
    Detector(
        "theft", on=Taken, where=_by_player, text="{who} took my {event.count} {event.item}", salience=0.8
    ),
    Detector("joined", on=Joined, text="{who} joined the game", salience=0.4),
    Detector("left", on=Left, text="{who} left the game", salience=0.3),
    Detector("arrived", on=Arrived, text="{who} came near", salience=0.45),
    Detector("departed", on=Departed, text="{who} went away", salience=0.4),
    Detector(
        "movement",
        on=Moved,
        where=_by_player,
        count=8,
        seconds=3,
        in_sight=True,
        text="{who} is moving about, {distance} blocks away",
        salience=0.25,
    ),
    Detector(
        "punching",
        on=Swung,
        where=_by_player,
        count=5,
        within=10,
        in_sight=True,
        text="{who} is punching",
    ),
    Detector(
        "teabag",
        on=Crouched,
        count=6,
        within=16,
        in_sight=True,
        text="{who} is crouching again and again",
        salience=0.6,
    ),
    Detector("stare", on=Stared, count=6, in_sight=True, text="{who} is looking at me", salience=0.4),
    Watch(
        "low_health",
        when=lambda senses: 0 < senses.me.health <= LOW_HEALTH,
        until=lambda senses: senses.me.health >= RECOVERED,
        text="health is low: {me.health:.0f} of 20",
        salience=0.9,
        urgent=True,
    ),
    Watch(
        "low_food",
        when=lambda senses: senses.me.food <= LOW_FOOD,
        until=lambda senses: senses.me.food >= RECOVERED,
        text="food is low: {me.food} of 20",
        salience=0.6,
    ),
    Watch(
        "nightfall",
        when=lambda senses: senses.night,
        until=lambda senses: not 12_000 <= senses.time < DAWN,  # a server's clock can step back a little
        text="night has fallen",
        salience=0.45,
    ),
)


def default_detectors(name: str = "") -> list[Detector | Watch]:
    """A new list of the built-in percepts, for an agent of this name."""
    greeting = re.compile(
        rf"\W*(?:{re.escape(name)}\W+)?(?:{_HELLO})(?:\W+(?:{_EVERYONE}|{re.escape(name)})){{0,2}}\W*", re.I
    )

    def greets(signal: Signal) -> bool:
        text = cast(Said, signal.event).text
        return len(text) <= _LONGEST_GREETING and greeting.fullmatch(text) is not None

    return [
        Detector("chat", on=Said, text="{who}: {event.text}", salience=0.8, vital=True),
        Detector("greeting", on=Said, where=greets, text="{who} greeted me", salience=0.35, vital=True),
        *_ALIKE_FOR_ALL,
    ]
