"""What every node of a Minecraft agent is given."""

from collections.abc import Iterable
from random import Random
from typing import Any, cast

from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import Conscious, Orchestrator, Repertoire
from sapwood.behaviours.fieldwork import Fieldwork
from sapwood.behaviours.motor import Motor
from sapwood.bridge import Body, Senses
from sapwood.bridge.commands import Chat
from sapwood.bridge.senses import Me
from sapwood.game.claims import Claims, Region
from sapwood.mind import Mind
from sapwood.perception import Perception
from sapwood.trees import Script

_OWN_BLOCKS_KEPT = 20_000
_REGIONS_KEPT = 1000
_NOTHING_YET = Senses(tick=0, time=0, me=Me(id=0, position=(0.0, 0.0, 0.0)))


class Context:
    """One agent's senses, percepts, body and mind.

    `me` and `inventory` are this tick's, from `senses`. `blackboard` is working memory that the layers and
    your own nodes share. Draw chance from `random`, so that a run can be replayed.
    """

    orchestrator: Orchestrator

    def __init__(
        self, body: Body, mind: Mind, repertoire: Repertoire, owners: Iterable[str], conduct: Conduct
    ) -> None:
        self.body = body
        self.mind = mind
        self.conduct = conduct
        self.journal = mind.journal
        self.terrain = body.terrain
        self.blackboard: dict[str, Any] = {}
        self.random = Random(f"{body.name} {body.world_id}")

        self.senses = _NOTHING_YET
        self.me = self.senses.me
        self.inventory = self.senses.inventory

        self.motor = Motor(body)
        self.do, self.start = self.motor.do, self.motor.start
        self.cancel, self.result = self.motor.cancel, self.motor.result

        self.conscious = Conscious(
            body.name, mind.tasks, repertoire, lambda text, to: self.start(Chat(text, to)), owners
        )
        self.percepts = Perception(body.name, self.conscious.owners)
        self.claims = Claims(
            self.terrain,
            conduct.protected,
            own=mind.memory.shelf("own blocks", str, _OWN_BLOCKS_KEPT),
            regions=mind.memory.shelf("protected regions", cast(type[Region], Region), _REGIONS_KEPT),
        )
        self.fieldwork = Fieldwork(self.terrain, mind, self.motor, self.claims)

    def sense(self) -> Senses:
        """Begin a tick with a new snapshot from the body."""
        senses = self.senses = self.body.sense()
        self.me, self.inventory = senses.me, senses.inventory
        for result in senses.results:
            self.motor.settle(result)
        self.claims.look_again()
        self.fieldwork.observe(senses)
        return senses

    def say(self, text: str, to: str | None = None) -> None:
        """Speak, or whisper, as soon as the server's spam limit allows."""
        self.conscious.voice.say(text, to)

    def wait(self, ticks: int) -> Script:
        for _ in range(ticks):
            yield None
