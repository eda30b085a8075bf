"""The one door through which anything from off the tick reaches an agent."""

import logging
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from sapwood.mind.encoding import encoded

T = TypeVar("T")
log = logging.getLogger(__name__)

WAITING_PER_TOPIC = 1024
DELIVERED_PER_TICK = 64


class Message(Struct, frozen=True, omit_defaults=True):
    """Something that arrived on `tick`. The payload is JSON, so a recording can hold it as it is."""

    tick: int
    topic: str
    payload: str


class Inbox:
    """Messages are posted from any thread and handed to their topic's handler at the start of a tick.

    A handler always gets a payload decoded from JSON, so it cannot tell live play from a replay.
    """

    def __init__(self) -> None:
        self.listeners: list[Callable[[Message], None]] = []
        self.replaying = False
        self._handlers: dict[str, tuple[Any, Callable[[Any], object]]] = {}
        self._waiting: deque[Message] = deque()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def on(self, topic: str, kind: type[T], handler: Callable[[T], object]) -> None:
        """Give `handler` each payload of `topic` as a `kind`: any msgspec type, or a pydantic model."""
        self._handlers[topic] = (kind, handler)

    def post(self, topic: str, payload: object, *, bounded: bool = True) -> bool:
        """Queue a payload for the next tick. False if the topic is full, or this is a replay."""
        message = Message(0, topic, encoded(_encode, payload).decode())
        with self._lock:
            if self.replaying or (bounded and self._counts[topic] >= WAITING_PER_TOPIC):
                return False
            self._counts[topic] += 1
            self._waiting.append(message)
        return True

    def replay(self, messages: Iterable[Message]) -> None:
        """Deliver these recorded messages on their own ticks, and nothing else from now on."""
        with self._lock:
            self.replaying = True
            self._waiting = deque(messages)

    def drain(self, tick: int) -> None:
        """Deliver what has arrived, oldest first. A flood is spread over several ticks."""
        waiting = self._waiting
        if not waiting:
            return
        if self.replaying:
            while waiting and waiting[0].tick <= tick:
                self._deliver(waiting.popleft())
            return
        with self._lock:
            arrived = [waiting.popleft() for _ in range(min(len(waiting), DELIVERED_PER_TICK))]
            self._counts.subtract(message.topic for message in arrived)
        for message in arrived:
            self._deliver(Message(tick, message.topic, message.payload))

    def _deliver(self, message: Message) -> None:
        for listener in self.listeners:
            listener(message)
        if message.topic not in self._handlers:
            log.debug("Nothing handles the topic %r", message.topic)
            return
        kind, handler = self._handlers[message.topic]
        try:
            payload = msgspec.json.decode(message.payload, type=kind, dec_hook=_to_pydantic)
        except msgspec.DecodeError as error:
            log.warning("Dropped a message on %r: %s", message.topic, error)
        else:
            handler(payload)


def _encode(payload: object) -> bytes:
    return msgspec.json.encode(payload, enc_hook=_from_pydantic)


def _from_pydantic(model: Any) -> object:
    return model.model_dump(mode="json", by_alias=True)


def _to_pydantic(kind: Any, data: object) -> object:
    return kind.model_validate(data)
