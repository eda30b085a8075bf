"""The Node process behind JSPyBridge: starting it, calling it, and ending it without a trace."""

import atexit
import contextlib
import functools
import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sapwood.bridge.mineflayer.installation import ADAPTER


class NodeProcess:
    """One life of the process. JSPyBridge keeps it in module state, so there is one at a time.

    Only one thread may call into it. A call has no timeout, because one that is given up breaks the link
    for good; `kill`, from any thread, makes it raise.
    """

    def __init__(self, node_modules: Path) -> None:
        with _keeping("FORCE_COLOR"):  # JSPyBridge sets it, and rich would then colour a pipe.
            import javascript  # The first import starts Node.

            javascript.init()
        self._node_modules = node_modules
        self._bridge = javascript
        self._loop = javascript.config.event_loop
        self._process = javascript.connection.proc
        self._executor = javascript.config.executor
        atexit.unregister(self._loop.on_exit)  # It sleeps, and would keep every dead loop alive.
        self._loop.queue_request = self._executor.queue = self._queue_request

    def _queue_request(self, request_id: int, payload: object) -> threading.Event:
        """JSPyBridge's own sends first and listens second, and so on a busy machine can miss the answer."""
        answered: threading.Event = self._loop.await_response(request_id)
        self._loop.queue_payload(payload)
        return answered

    @property
    def pid(self) -> int:
        return int(self._process.pid)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @functools.cached_property
    def adapter(self) -> Any:
        """The exports of `main.js`. `javascript.require` would answer a failure by running npm."""
        load = self._bridge.config.global_jsi._require(str(ADAPTER / "load.js"), timeout=None)
        return load(str(self._node_modules), timeout=None)

    def exchange(self, request: str) -> str:
        # `adapter.exchange` would be a round trip of its own, to look the function up.
        kind_and_reply = self._executor.callProp(self.adapter.ffid, "exchange", [request], timeout=None)
        return str(kind_and_reply[1])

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
def _keeping(variable: str) -> Iterator[None]:
    """Undo any change to an environment variable."""
    before = os.environ.get(variable)
    try:
        yield
    finally:
        os.environ.pop(variable, None)
        if before is not None:
            os.environ[variable] = before
