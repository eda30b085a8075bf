"""The thread between the bodies and Node. Orders leave at once, and one poll serves every body."""

import atexit
import functools
import itertools
import logging
import math
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from sapwood.bridge.mineflayer.installation import check_node, install_packages
from sapwood.bridge.mineflayer.messages import Ended, Instruction, Join, Login, Poll, Quit, Reply, Update
from sapwood.bridge.mineflayer.node import NodeProcess

log = logging.getLogger(__name__)

POLL_WAIT = 0.02
"""The longest that a tick waits for Node, in seconds. A later report is for the next tick."""
FRESH = 0.035
"""A report no older than this, fetched by another body's poll, needs no poll of its own."""
IDLE = 0.5
"""A body that has not asked for so long is left out of the others' polls, so that it costs nothing."""
LOADING_PATIENCE = 120.0
GOODBYE = 1.0

_decode_reply = msgspec.json.Decoder(Reply).decode
_decode_report = msgspec.json.Decoder(Update).decode


@dataclass
class _Mailbox:
    reports: list[Update] = field(default_factory=list)
    filled_at: float = -math.inf
    emptied_at: float = -math.inf

    def put(self, report: Update) -> None:
        self.reports.append(report)
        self.filled_at = time.monotonic()


class NodeLink:
    """Starts Node when there is work for it, and again after it has died or frozen."""

    def __init__(self, node_modules: Path) -> None:
        self.patience = 10.0
        """How many seconds Node may take over a call before it counts as frozen and is killed."""
        self.node: NodeProcess | None = None
        self._node_modules = node_modules
        self._seats = itertools.count(1)
        self._changed = threading.Condition()
        self._orders: list[Instruction] = []
        self._mail: dict[int, _Mailbox] = {}
        self._wanted: set[int] = set()
        self._asked_at = 0.0
        self._due: float | None = None
        self._loaded = False
        threading.Thread(target=self._serve, name="sapwood-node", daemon=True).start()

    def join(self, login: Login) -> int:
        """Begin a stay on a server, and return its seat."""
        with self._changed:
            seat = next(self._seats)
            self._mail[seat] = _Mailbox()
            self.send(Join(seat, login))
        return seat

    def leave(self, seat: int) -> None:
        with self._changed:
            if self._mail.pop(seat, None) is not None and self.node is not None:
                self.send(Quit(seat))

    def send(self, order: Instruction) -> None:
        with self._changed:
            self._orders.append(order)
            self._changed.notify_all()

    def collect(self, seat: int) -> list[Update]:
        """A seat's reports since it last asked. All bodies together wait for Node at most `POLL_WAIT`."""
        with self._changed:
            now, box = time.monotonic(), self._mail[seat]
            self._watch(now)
            box.emptied_at = now
            if not box.reports or now - box.filled_at > FRESH:
                if not self._wanted:
                    self._asked_at = now
                self._wanted.add(seat)
                self._changed.notify_all()
                self._changed.wait_for(lambda: seat not in self._wanted, self._asked_at + POLL_WAIT - now)
            reports, box.reports = box.reports, []
            return reports

    def flush(self) -> None:
        """Wait a moment for the orders to reach Node."""
        with self._changed:
            self._changed.wait_for(lambda: not self._orders and self._due is None, GOODBYE)

    def shut_down(self) -> None:
        """Say goodbye to every server, and leave no process behind."""
        for seat in list(self._mail):
            self.leave(seat)
        self.flush()
        if node := self.node:
            node.kill()

    def _watch(self, now: float) -> None:
        """Release a call that will never be answered. The bodies' ticks do this, as the caller cannot."""
        node = self.node
        if node is not None and self._due is not None and (now > self._due or not node.alive):
            node.kill()

    def _serve(self) -> None:
        while True:
            request = self._next_request()
            try:
                if self.node is None:
                    self.node = NodeProcess(self._node_modules)
                reply = _decode_reply(self.node.exchange(msgspec.json.encode(request).decode()))
            except Exception:
                log.debug("The call to Node failed", exc_info=True)
                self._lose_node()
            else:
                self._deliver(reply, request.polled)

    def _next_request(self) -> Poll:
        with self._changed:
            self._changed.wait_for(lambda: self._orders or self._wanted)
            lately = time.monotonic() - IDLE
            polled = [
                seat for seat, box in self._mail.items() if seat in self._wanted or box.emptied_at > lately
            ]
            request = Poll(self._orders, polled if self._wanted else [])
            self._orders = []
            self._wanted &= set(polled)
            self._due = time.monotonic() + (self.patience if self._loaded else LOADING_PATIENCE)
            return request

    def _deliver(self, reply: Reply, polled: list[int]) -> None:
        for line in reply.log:
            log.debug("Node: %s", line)
        reports = {seat: _read(report) for seat, report in reply.reports.items()}
        with self._changed:
            for seat, report in reports.items():
                if seat in self._mail:
                    self._mail[seat].put(report)
            self._wanted.difference_update(polled)
            self._due, self._loaded = None, True
            self._changed.notify_all()

    def _lose_node(self) -> None:
        frozen = self._due is not None and time.monotonic() > self._due
        ended = Update(ended=Ended("node", "froze" if frozen else "stopped"))
        if self.node is not None:
            self.node.close()
        with self._changed:
            self.node, self._due, self._loaded = None, None, False
            for box in self._mail.values():
                box.put(ended)
            self._orders.clear()
            self._wanted.clear()
            self._changed.notify_all()


def _read(report: msgspec.Raw) -> Update:
    try:
        return _decode_report(report)
    except msgspec.DecodeError as error:
        log.warning("The server sent something that the bridge cannot read: %s", error)
        return Update(ended=Ended("lost"))


_creating = threading.Lock()


def shared_link() -> NodeLink:
    """The link of this Python process. Raises `NodeError` if Node or its packages cannot be had."""
    check_node()
    with _creating:
        return _link()


@functools.cache
def _link() -> NodeLink:
    link = NodeLink(install_packages())
    atexit.register(link.shut_down)
    return link
