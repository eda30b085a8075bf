"""An agent on AIRI's bus."""

import logging
import os
from collections.abc import Sequence
from os import PathLike

from sapwood.agent import Agent
from sapwood.mind.tasks import State
from sapwood.spark.addressing import STAGE, is_stage, means
from sapwood.spark.bus import DEFAULT_URL, FOREVER, Bus, LinkRefused, Timing
from sapwood.spark.chat import Echoes, tool_calls
from sapwood.spark.events import Command, ContextUpdate, Emit, Event
from sapwood.spark.frames import BadFrame, Frame
from sapwood.spark.liaison import COMMAND, CONNECTION, CONTEXT, DEFAULT_NAME, Liaison
from sapwood.spark.recent import Recent
from sapwood.spark.reports import STATUS_LANE

COMMANDS_REMEMBERED = 20_000


class Link:
    """Makes `agent` an AIRI character's Minecraft module, until the agent is closed. This does not wait.

    What is left out comes from AIRI_WS_BASEURL, AIRI_WS_TOKEN, AIRI_CLIENT_NAME and AIRI_WS_CA. Each bot on
    one bus needs a `name` of its own. `ca` is the file of the authority that signed a wss:// server's
    certificate. Whoever is on the bus can direct the bot as an owner can.
    """

    def __init__(
        self,
        agent: Agent,
        url: str | None = None,
        token: str | None = None,
        name: str | None = None,
        timing: Timing | None = None,
        ca: str | PathLike[str] | None = None,
    ) -> None:
        url = url or os.environ.get("AIRI_WS_BASEURL") or DEFAULT_URL
        name = name or os.environ.get("AIRI_CLIENT_NAME") or DEFAULT_NAME
        token = os.environ.get("AIRI_WS_TOKEN") if token is None else token
        self._inbox = agent.mind.inbox
        self._names = name, agent.name
        self._seen, self._echoes = Recent(COMMANDS_REMEMBERED), Echoes()
        self._unanswered: dict[str, str] = {}  # who sent each command that the tick has yet to take up
        self.bus = Bus(url, name, token, self._hear, self._changed, timing, ca)
        self.bus.on_chat = self._hear_chat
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
        if isinstance(event, Command):
            self._take(event, sender)
        elif isinstance(event, ContextUpdate) and event.lane != STATUS_LANE and event.is_for(self.bus.name):
            slim = event.model_copy(update={"content": None, "metadata": None})
            if not self._inbox.post(CONTEXT, (sender, slim)):
                self.bus.complain("too many context updates came at once")

    def _hear_chat(self, frame: Frame) -> None:
        for call in tool_calls(frame.data) if is_stage(frame.sender) else ():
            try:
                command = call.command()
            except BadFrame as bad:
                self.bus.complain(str(bad))
                continue
            if self._means_me(command.destinations):
                self._take(command, frame.sender)
            else:
                self.bus.complain(f"a chat's command is for {str(command.destinations)[:100]}", logging.INFO)

    def _take(self, command: Command, sender: str) -> None:
        if not self._seen.add(command.command_id) or (is_stage(sender) and self._echoes.is_echo(command)):
            return
        contexts = [
            update
            for update in command.contexts or ()
            if update.is_for(self.bus.name) and self._means_me(update.destinations)
        ]
        self._unanswered[command.command_id] = sender
        if not self._inbox.post(COMMAND, (sender, command.model_copy(update={"contexts": contexts}))):
            self._drop(command.command_id, sender, "too many commands came at once")

    def _means_me(self, destinations: object) -> bool:
        return not isinstance(destinations, list) or means(destinations, self._names, self.bus.peers)

    def _changed(self) -> None:
        self._inbox.post(CONNECTION, self.bus.ready)

    def _send(self, event: Event, keep: float, awaits: Sequence[str]) -> None:
        if isinstance(event, Emit):
            self._unanswered.pop(event.event_id or "", None)
        self.bus.send(event, keep, awaits)

    def _drop(self, command_id: str, sender: str, why: str) -> None:
        emit = Emit(event_id=command_id, state=State.DROPPED, note=why, destinations=[*STAGE, sender])
        self._send(emit, FOREVER, [sender])

    def _close(self) -> None:
        for command_id, sender in self._unanswered.copy().items():
            self._drop(command_id, sender, "the bot has shut down")
        self.bus.close()
