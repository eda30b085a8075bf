"""The Node process behind JSPyBridge: starting it, calling it, and ending it without a trace."""

import atexit
import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sapwood.bridge.mineflayer.installation import ADAPTER


class Node:
    """One life of the process. JSPyBridge keeps it in module state, so there is one at a time.

    Only one thread may call into it. A call has no timeout, because one that is given up breaks the link
    for good; `kill`, from any thread, makes it raise.
    """

    def __init__(self, node_modules: Path) -> None:
        with _environment(NODE_PATH=str(node_modules)):
            import javascript  # The first import starts Node.

            javascript.init()
        self._bridge = javascript
        self._loop = javascript.config.event_loop
        self._process = javascript.connection.proc
        self._exchange: Any = None
        atexit.unregister(self._loop.on_exit)  # It sleeps, and would keep every dead loop alive.

    @property
    def pid(self) -> int:
        return int(self._process.pid)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def load(self) -> Any:
        """The adapter's exports. `javascript.require` would answer a failure by running npm."""
        return self._bridge.config.global_jsi._require(str(ADAPTER / "main.js"), timeout=None)

    def exchange(self, request: str) -> str:
        if self._exchange is None:
            self._exchange = self.load().exchange
        return str(self._exchange(request, timeout=None))

    def kill(self) -> None:
        """End the process, frozen or not, and release the call that waits for it."""
        self._process.kill()
        for answered, _ in list(self._loop.requests.values()):
            answered.set()

    def close(self) -> None:
        """End the process and JSPyBridge's threads, two of which its own `terminate` leaves running."""
        self.kill()
        self._process.wait()
        bridge, loop = self._bridge, self._loop
        threads = [
            bridge.config.event_thread,
            bridge.connection.com_thread,
            bridge.connection.stdout_thread,
            loop.callbackExecutor,
        ]
        loop.active = loop.callbackExecutor.running = False
        loop.queue.put("exit")
        loop.callbackExecutor.jobs.put([None, None, lambda _: None, None])
        for thread in filter(None, threads):
            thread.join()
        for pipe in filter(None, (self._process.stdin, self._process.stdout, self._process.stderr)):
            with contextlib.suppress(OSError):  # What was written for a dead process cannot be flushed.
                pipe.close()
        bridge.terminate()
        bridge.connection.sendQ.clear()
        bridge.connection.readAll()


@contextlib.contextmanager
def _environment(**variables: str) -> Iterator[None]:
    """Set variables for a child process, and undo what JSPyBridge sets: its FORCE_COLOR misleads rich."""
    before = {name: os.environ.get(name) for name in (*variables, "FORCE_COLOR")}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
