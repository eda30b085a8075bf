"""Serving the page from a thread of its own."""

import secrets
import socket
import threading
from typing import Any, Self

from sapwood.behaviours.conscious import Core
from sapwood.debug.dashboard.sources import Live, Replay, Source
from sapwood.debug.recording.reader import Recording
from sapwood.errors import SapwoodError
from sapwood.pace import Pace


class Dashboard:
    """Shows an agent or a recording at `url`, on loopback. Port 0 takes any free one.

    With the `pace` that a simulated agent keeps to, the page can single-step it and change its speed.
    It closes with its agent.
    """

    def __init__(self, subject: Core[Any] | Recording, port: int = 0, pace: Pace | None = None) -> None:
        import uvicorn

        from sapwood.debug.dashboard.site import site

        try:
            listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise SapwoodError(f"The dashboard cannot use port {port} ({error}); choose another.") from error
        token = secrets.token_urlsafe()
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"
        self._source: Source = Live(subject, pace) if isinstance(subject, Core) else Replay(subject)
        # No access log, since every address holds the token.
        config = uvicorn.Config(
            site(self._source, token),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        if isinstance(subject, Core):
            subject.on_close.append(self.close)

    def close(self) -> None:
        if not self._server.should_exit:
            self._server.should_exit = True
            self._thread.join()
            if isinstance(self._source, Live):
                self._source.detach()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
