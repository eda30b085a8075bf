"""Serving the page from a thread of its own."""

import secrets
import socket
import threading
from collections.abc import Callable, Iterable
from typing import Any, Self

from sapwood.behaviours.conscious import Core
from sapwood.debug.dashboard.clock import PageClock
from sapwood.debug.dashboard.live import Live
from sapwood.debug.dashboard.recorded import Recorded
from sapwood.debug.recording.reader import Recording
from sapwood.errors import SapwoodError
from sapwood.pace import Pace


class Dashboard:
    """Shows an agent or a recording, or several of either, at `url` on loopback. Port 0 takes any free one.

    With the `pace` that simulated agents keep to, the page can stop their clock, step it and set its speed.
    `orders` takes what is typed on the page, in place of the agent on show. It closes with its last agent.
    """

    def __init__(
        self,
        subject: Core[Any] | Recording | Iterable[Core[Any]] | Iterable[Recording],
        port: int = 0,
        pace: Pace | None = None,
        orders: Callable[[str], object] | None = None,
    ) -> None:
        import uvicorn

        from sapwood.debug.dashboard.site import site

        subjects: list[object] = list(subject) if isinstance(subject, Iterable) else [subject]
        agents = [each for each in subjects if isinstance(each, Core)]
        recordings = [each for each in subjects if isinstance(each, Recording)]
        if not subjects or len(subjects) not in (len(agents), len(recordings)):
            raise SapwoodError(
                "A dashboard shows an agent or a Recording(path), or a list of one or the other."
            )
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise SapwoodError(f"The dashboard cannot use port {port} ({error}); choose another.") from error
        token = secrets.token_urlsafe()
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"
        self._clock = PageClock(pace)
        self._live = [Live(agent, self._clock, orders) for agent in agents]
        self._playing = len(agents)
        # No access log, since every address holds the token.
        config = uvicorn.Config(
            site([*self._live, *map(Recorded, recordings)], token),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        for agent in agents:
            agent.on_close.append(self._lose_an_agent)

    def close(self) -> None:
        """Stop serving, and let a stopped clock run on."""
        if not self._server.should_exit:
            self._server.should_exit = True
            self._thread.join()
            for live in self._live:
                live.detach()
            self._clock.play()

    def _lose_an_agent(self) -> None:
        self._playing -= 1
        if not self._playing:
            self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
