"""One module's connection to AIRI's bus, kept up on a thread of its own."""

import asyncio
import logging
import math
import random
import ssl
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from sapwood.errors import SapwoodError
from sapwood.extras import require
from sapwood.spark import frames, tls
from sapwood.spark.addressing import is_stage
from sapwood.spark.events import EVENTS, Event
from sapwood.spark.frames import BadFrame, Frame, Module
from sapwood.spark.outbox import Outbox

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection, connect

DEFAULT_URL = "ws://localhost:6121/ws"
FOREVER = math.inf

_MOST_KNOWN_PEERS = 256
_MOST_COMPLAINTS = 20  # a minute
_HOUSEKEEPING = ("module:", "extension:", "registry:")


class LinkRefused(SapwoodError):
    """The server will not have this module, so there is no use in trying again."""


@dataclass(frozen=True)
class Timing:
    """In seconds. The server calls a peer unhealthy after a minute's silence."""

    heartbeat: float = 15
    patience: float = 20  # for a handshake, and for the answer to a heartbeat
    first_retry: float = 0.25
    longest_retry: float = 30


class Bus:
    """Handshakes, keeps the heartbeat and reconnects. No call here waits for the network, but `close`.

    The callbacks run on the bus's thread: `on_event(event, sender)` for each well-formed event, and
    `on_change()` when the connection comes or goes, or a peer arrives. `on_chat(frame)` gets the
    character's answers in its own chat.
    """

    def __init__(
        self,
        url: str,
        name: str,
        token: str | None,
        on_event: Callable[[Event, str], object],
        on_change: Callable[[], object],
        timing: Timing | None = None,
        ca: str | PathLike[str] | None = None,
    ) -> None:
        require("websockets")
        self.name = name
        self.log = logging.getLogger("sapwood.spark")
        self.ready = False
        self.peers: list[str] = []
        self.error: LinkRefused | None = None
        self.trouble = "no answer yet"  # why the latest connection failed
        self.on_chat: Callable[[Frame], object] = lambda frame: None
        self._url = _checked(url)
        address = urlsplit(self._url)
        self._where = address.netloc.rpartition("@")[2]
        self._tls = tls.context_for(address.hostname or "", ca) if address.scheme == "wss" else None
        self._token = (token or "").strip()
        self._on_event, self._on_change = on_event, on_change
        self._timing = timing or Timing()
        self._outbox = Outbox()
        self._modules: Counter[Module] = Counter()
        self._away: dict[str, None] = {}  # peers that have been here and are not now
        self._complaints = (0, 0.0)
        self._announced = False
        self._confirming: int | None = None  # how many events the heartbeat in flight will confirm
        self._wake = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name=f"airi-{name}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, event: Event, keep: float = 0, awaits: Sequence[str] = ()) -> bool:
        """Queue an event. For `keep` seconds it outlasts a lost connection, or the absence of all `awaits`.

        False if it is too large. A server may hang up on such a one, and would again each time it was resent.
        """
        if (self.ready or keep) and self._thread.is_alive():
            text = frames.write_event(event, self.name)
            if len(text) > frames.LARGEST_FRAME:
                self.log.warning("A %s was not sent: %s; shorten it.", event.TYPE, frames.TOO_LARGE)
                return False
            self._outbox.put(text, keep, awaits)
            self._call(self._wake.set)
        return True

    def close(self, linger: float = 2) -> None:
        """Give what is queued up to `linger` seconds to arrive, then hang up."""
        deadline = time.monotonic() + linger
        while self.ready and not self._outbox.settled and time.monotonic() < deadline:
            time.sleep(0.01)
        self._call(self._task.cancel)
        self._thread.join(timeout=5)

    def _call(self, function: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(function)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _stay_connected(self) -> None:
        from websockets.exceptions import WebSocketException

        delay, jitter = self._timing.first_retry, random.Random()
        while self.error is None:
            try:
                async with _connect(self._url, self._tls) as socket:
                    await self._converse(socket)
                self.trouble = "the server hung up"
            except LinkRefused as refusal:
                self.error = refusal
                self.log.error("%s", refusal)
            except ssl.SSLCertVerificationError as error:
                self.trouble = f"its certificate is not trusted: {error.verify_message}; {tls.ADVICE}"
            except (OSError, EOFError, WebSocketException) as error:
                self.trouble = getattr(error, "strerror", None) or type(error).__name__
            finally:
                was_ready, self.ready = self.ready, False
                self._outbox.rewind()
            if was_ready or self.error:
                delay = self._timing.first_retry
                self._on_change()
            if self.error is None:
                if delay == self._timing.first_retry:
                    self.log.warning(
                        "No link to AIRI at %s (%s); I will keep trying.", self._where, self.trouble
                    )
                await asyncio.sleep(delay * jitter.uniform(0.5, 1))
                delay = min(2 * delay, self._timing.longest_retry)

    async def _converse(self, socket: "ClientConnection") -> None:
        self._announced, self._confirming = False, None
        self._set_peers([])
        await socket.send(frames.write(frames.AUTHENTICATE, {"token": self._token}, self.name))
        halves = [asyncio.create_task(half) for half in (self._read(socket), self._write(socket))]
        try:
            ended, _ = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
            if halves[0] not in ended:  # what has already arrived may hold commands and confirmations
                await asyncio.wait(halves[:1], timeout=1)
        finally:
            for half in halves:
                half.cancel()
            outcomes = await asyncio.gather(*halves, return_exceptions=True)
            await socket.close()
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome

    async def _read(self, socket: "ClientConnection") -> None:
        async for text in socket:
            try:
                await self._take(frames.read(text), socket)
            except BadFrame as bad:
                self.complain(str(bad))
            await asyncio.sleep(0)  # in a flood, receiving never has to wait, and would starve sending

    async def _take(self, frame: Frame, socket: "ClientConnection") -> None:
        match frame.type, frame.data:
            case kind, _ if kind in EVENTS:
                event = frame.event()
                try:
                    self._on_event(event, frame.sender)
                except Exception:
                    self.log.exception("Handling a %s failed.", kind)
            case frames.CHAT_MESSAGE, _:
                self.on_chat(frame)
            case frames.AUTHENTICATED, {"authenticated": True} if not self._announced:
                self._announced = True
                me = {"name": self.name, "identity": frames.identity(self.name), "possibleEvents": [*EVENTS]}
                for kind in (frames.ANNOUNCE, frames.OLD_ANNOUNCE):  # the wrong one alone draws no error
                    await socket.send(frames.write(kind, me, self.name))
            case frames.REGISTRY, _ if self._announced and self.name in dict(frame.peers()):
                arrivals = self._set_peers([peer for peer in frame.peers() if peer.name != self.name])
                if arrivals or not self.ready:
                    self.ready = True
                    self._outbox.release()
                    self._wake.set()
                    self._on_change()
            case frames.HEARTBEAT, {"kind": "ping"}:
                await socket.send(
                    frames.write(frames.HEARTBEAT, {"kind": "pong", "message": "pong"}, self.name)
                )
            case frames.HEARTBEAT, _:
                self._outbox.confirm(self._confirming or 0)
                self._confirming = None
                self._wake.set()
            case frames.ERROR, {"message": "invalid token"} if not self.ready:
                raise LinkRefused(
                    f"AIRI at {self._where} refused the token; "
                    "set AIRI_WS_TOKEN to the one under Settings, Connection."
                )
            case frames.ERROR, _:
                self.complain(f"the server says {frames.text_at(frame.data, 'message')!r}")
            case kind, _ if not kind.startswith(_HOUSEKEEPING):
                self.complain(f"its type {kind[:60]!r} is unknown", logging.INFO)  # the bus carries many

    async def _write(self, socket: "ClientConnection") -> None:
        timing, now = self._timing, self._loop.time
        asked = now()  # when the handshake, or the latest heartbeat, began
        while True:
            self._wake.clear()
            if self.ready:
                text = self._outbox.take(self._is_away)
                if text is not None:
                    await socket.send(text)
                    self._wake.set()
                    await asyncio.sleep(0)
                if self._confirming is None and (
                    self._outbox.unconfirmed or now() >= asked + timing.heartbeat
                ):
                    self._confirming, asked = self._outbox.unconfirmed, now()
                    await socket.send(
                        frames.write(frames.HEARTBEAT, {"kind": "ping", "message": "ping"}, self.name)
                    )
            expecting = not self.ready or self._confirming is not None
            due = asked + (timing.patience if expecting else timing.heartbeat)
            if expecting and now() >= due:
                raise TimeoutError(0, "the server does not answer")
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self._wake.wait()

    def _set_peers(self, modules: list[Module]) -> bool:
        """Note who is on the bus, and return whether anyone has just arrived."""
        peers, known, self._modules = [module.name for module in modules], self._modules, Counter(modules)
        away = [name for name in (*self._away, *self.peers) if name not in peers]
        self._away, self.peers = dict.fromkeys(away[-_MOST_KNOWN_PEERS:]), peers
        return bool(self._modules - known)

    def _is_away(self, name: str) -> bool:
        """The character is waited for even if it has not been here yet, and any window of it will do."""
        return not any(map(is_stage, self.peers)) if is_stage(name) else name in self._away

    def complain(self, why: str, level: int = logging.WARNING) -> None:
        """Log why an event is dropped, without letting a flood fill the log."""
        count, since = self._complaints
        if time.monotonic() - since > 60:
            count, since = 0, time.monotonic()
        self._complaints = (count + 1, since)
        if count < _MOST_COMPLAINTS:
            self.log.log(level, "Dropped an event from AIRI's bus: %s.", why)
        elif count == _MOST_COMPLAINTS:
            self.log.log(
                level, "Dropping more events from AIRI's bus; the rest of this minute's go unlogged."
            )


def probe(url: str, token: str | None, seconds: float = 5) -> list[str]:
    """The modules on a bus. Raises if it cannot be joined."""
    changed = threading.Event()
    bus = Bus(url, "sapwood-doctor", token, lambda event, sender: None, changed.set)
    bus.log = logging.Logger("unheard", logging.CRITICAL)  # what goes wrong is raised instead
    bus.start()
    try:
        changed.wait(seconds)
        if not bus.ready:
            raise bus.error or SapwoodError(
                f"No link to AIRI ({bus.trouble}); start it, or check the address."
            )
        return bus.peers
    finally:
        bus.close()


def _connect(url: str, secure: ssl.SSLContext | None) -> "connect":
    from websockets.asyncio.client import connect

    quiet = logging.getLogger("sapwood.spark.socket")
    quiet.setLevel(logging.WARNING)  # at DEBUG the library logs frames, and one holds the token
    return connect(
        url,
        ssl=secure,
        proxy=None,
        compression=None,
        ping_interval=None,  # the server does not count these as signs of life
        close_timeout=1,
        max_size=frames.LARGEST_MESSAGE,
        max_queue=4,
        logger=quiet,
    )


def _checked(url: str) -> str:
    """The bus's address, from one as people write it: "localhost:6121" will do."""
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else f"ws://{url}")
        scheme = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}[parts.scheme]
        if parts.hostname and parts.hostname.encode("idna") and parts.port != 0:
            return parts._replace(scheme=scheme, path=parts.path.rstrip("/") or "/ws", fragment="").geturl()
    except (KeyError, ValueError):
        pass
    raise SapwoodError(f"That is not an address of AIRI's bus; write it like {DEFAULT_URL}.")
