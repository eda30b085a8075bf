"""An agent on AIRI's bus."""

import os

from sapwood.agent import Agent
from sapwood.mind.tasks import State
from sapwood.spark.bus import DEFAULT_URL, FOREVER, Bus, LinkRefused, Timing
from sapwood.spark.events import Command, ContextUpdate, Emit, Event
from sapwood.spark.liaison import COMMAND, CONNECTION, CONTEXT, DEFAULT_NAME, Liaison
from sapwood.spark.recent import Recent
from sapwood.spark.reports import STAGE, STATUS_LANE

COMMANDS_REMEMBERED = 20_000


class Link:
    """Makes `agent` an AIRI character's Minecraft module, until the agent is closed. This does not wait.

    What is left out comes from AIRI_WS_BASEURL, AIRI_WS_TOKEN and AIRI_CLIENT_NAME. Each bot on one bus
    needs a `name` of its own. Whoever is on the bus can direct the bot as an owner can.
    """

    def __init__(
        self,
        agent: Agent,
        url: str | None = None,
        token: str | None = None,
        name: str | None = None,
        timing: Timing | None = None,
    ) -> None:
        url = url or os.environ.get("AIRI_WS_BASEURL") or DEFAULT_URL
        name = name or os.environ.get("AIRI_CLIENT_NAME") or DEFAULT_NAME
        token = os.environ.get("AIRI_WS_TOKEN") if token is None else token
        self._inbox = agent.mind.inbox
        self._seen = Recent(COMMANDS_REMEMBERED)
        self._unanswered: dict[str, str] = {}  # who sent each command that the tick has yet to take up
        self.bus = Bus(url, name, token, self._hear, self._changed, timing)
        agent.on_close.append(self._close)  # these run last first, so the liaison's last words are sent
        self.liaison = Liaison(agent, name, self._send)
        self.bus.start()

    @property
    def connected(self) -> bool:
        return self.bus.ready

    @property
    def error(self) -> LinkRefused | None:
        """Why the link has stopped for good. The agent plays on."""
        return self.bus.error

    def _hear(self, event: Event, sender: str) -> None:
        if isinstance(event, Command) and self._seen.add(event.command_id):
            self._unanswered[event.command_id] = sender
            if not self._inbox.post(COMMAND, (sender, event)):
                self._drop(event.command_id, sender, "too many commands came at once")
        elif isinstance(event, ContextUpdate) and event.lane != STATUS_LANE and event.is_for(self.bus.name):
            slim = event.model_copy(update={"content": None, "metadata": None})
            if not self._inbox.post(CONTEXT, (sender, slim)):
                self.bus.complain("too many context updates came at once")

    def _changed(self) -> None:
        self._inbox.post(CONNECTION, self.bus.ready)

    def _send(self, event: Event, keep: float, awaits: str | None) -> None:
        if isinstance(event, Emit):
            self._unanswered.pop(event.event_id or "", None)
        self.bus.send(event, keep, awaits)

    def _drop(self, command_id: str, sender: str, why: str) -> None:
        emit = Emit(event_id=command_id, state=State.DROPPED, note=why, destinations=[*STAGE, sender])
        self._send(emit, FOREVER, sender)

    def _close(self) -> None:
        for command_id, sender in self._unanswered.copy().items():
            self._drop(command_id, sender, "the bot has shut down")
        self.bus.close()
