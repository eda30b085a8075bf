"""A stand-in for AIRI's bus, to direct bots and test with no AIRI installed."""

import hmac
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import msgspec

from sapwood.errors import SapwoodError
from sapwood.extras import require
from sapwood.spark import frames
from sapwood.spark.addressing import addresses
from sapwood.spark.events import new_id
from sapwood.spark.frames import BadFrame, Frame, text_at

if TYPE_CHECKING:
    from websockets.sync.server import ServerConnection


@dataclass(eq=False)
class _Peer:
    connection: "ServerConnection"
    authenticated: bool = False
    announcement: dict[str, Any] | None = None

    @property
    def name(self) -> str:
        return text_at(self.announcement, "name")


class LocalBus:
    """Speaks as that `version` of AIRI's server does. It listens on loopback, and refuses browsers."""

    def __init__(self, port: int = 0, token: str = "", version: str = "0.11.3") -> None:
        require("websockets")
        from websockets.sync.server import serve

        self._token = token
        self._source = {
            "kind": "plugin",
            "plugin": {"id": "proj-airi:server-runtime", "version": version},
            "id": new_id(),
        }
        self._old = version.startswith(("0.9.", "0.10."))
        self._announce = frames.OLD_ANNOUNCE if self._old else frames.ANNOUNCE
        self._peers: list[_Peer] = []
        self._registry_lock = threading.Lock()
        try:
            self._server = serve(
                self._serve,
                "127.0.0.1",
                port,
                origins=[None],
                ping_interval=None,
                max_size=frames.LARGEST_MESSAGE,
            )
        except OSError as error:
            raise SapwoodError(f"Cannot listen on port {port}: {error.strerror}. Choose another.") from None
        self.port: int = self._server.socket.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}/ws"
        self._thread = threading.Thread(target=self._server.serve_forever, name="airi-bus", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.cut("*")
        self._server.shutdown()
        self._thread.join()

    def cut(self, name: str) -> None:
        """Break the connections of the modules that `name` matches, as a failing network would."""
        for peer in list(self._peers):
            if addresses([name], peer.name):
                with suppress(OSError):
                    peer.connection.socket.shutdown(socket.SHUT_RDWR)

    def _serve(self, connection: "ServerConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        peer = _Peer(connection)
        self._peers.append(peer)
        if not self._token:
            self._admit(peer, None)
        try:
            with suppress(ConnectionClosed):
                for text in connection:
                    try:
                        self._take(peer, frames.read(text))
                    except BadFrame:
                        self._tell([peer], frames.ERROR, {"message": "invalid event format"})
        finally:
            self._peers.remove(peer)
            if peer.announcement is not None:
                farewell = {**self._entry(peer), "reason": "connection closed"}
                farewell |= {} if self._old else {"possibleEvents": []}
                self._tell(self._audience(), self._announce.replace("announce", "de-announced"), farewell)
                self._sync(self._audience())

    def _take(self, peer: _Peer, frame: Frame) -> None:
        if frame.type == frames.AUTHENTICATE:
            if not self._token or hmac.compare_digest(
                str(frame.data.get("token")).encode(), self._token.encode()
            ):
                self._admit(peer, frame.id)
            else:
                self._tell([peer], frames.ERROR, {"message": "invalid token"}, frame.id)
        elif not peer.authenticated:
            why = (
                "must authenticate before announcing" if frame.type == self._announce else "not authenticated"
            )
            self._tell([peer], frames.ERROR, {"message": why})
        elif frame.type == frames.HEARTBEAT:
            if frame.data.get("kind") == "ping":
                pong = {"kind": "pong", "message": "pong", "at": int(time.time() * 1000)}
                self._tell([peer], frames.HEARTBEAT, pong, frame.id)
        elif frame.type == self._announce:
            peer.announcement = frame.data
            self._sync(self._audience())
            told = [other for other in self._audience() if other is not peer or not self._old]
            self._tell(told, f"{self._announce}d", self._entry(peer) if self._old else frame.data, frame.id)
        else:
            self._relay(peer, frame)

    def _admit(self, peer: _Peer, parent: str | None) -> None:
        peer.authenticated = True
        self._tell([peer], frames.AUTHENTICATED, {"authenticated": True}, parent)
        self._sync([peer], parent)

    def _relay(self, sender: _Peer, frame: Frame) -> None:
        route = frame.raw.get("route")
        wanted = (route if isinstance(route, dict) and "destinations" in route else frame.data).get(
            "destinations"
        )
        peers = [peer for peer in self._audience() if peer is not sender]
        if isinstance(wanted, list):
            globs = [*map(str, wanted)]
            peers = [p for p in peers if addresses(globs, p.name, text_at(p.announcement, "identity", "id"))]
        self._send(peers, frame.raw)

    def _audience(self) -> list[_Peer]:
        return [peer for peer in list(self._peers) if peer.authenticated]

    def _entry(self, peer: _Peer) -> dict[str, Any]:
        index = {"index": None} if self._old else {}
        return {"name": peer.name, **index, "identity": (peer.announcement or {}).get("identity")}

    def _sync(self, peers: list[_Peer], parent: str | None = None) -> None:
        with self._registry_lock:  # so that an older list never arrives after a newer one
            modules = [self._entry(peer) for peer in self._audience() if peer.announcement is not None]
            self._tell(peers, frames.REGISTRY, {"modules": modules}, parent)

    def _tell(self, peers: list[_Peer], kind: str, data: dict[str, Any], parent: str | None = None) -> None:
        metadata = {"event": {"id": new_id(), "parentId": parent}, "source": self._source}
        self._send(peers, {"type": kind, "data": data, "metadata": metadata})

    def _send(self, peers: list[_Peer], event: dict[str, Any]) -> None:
        from websockets.exceptions import ConnectionClosed

        text = msgspec.json.encode({"json": event}).decode()
        for peer in peers:
            with suppress(ConnectionClosed):
                peer.connection.send(text)
