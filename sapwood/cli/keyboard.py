"""The terminal as an owner's chat, in a simulated world."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from rich.console import Console
from rich.text import Text

from sapwood.agent import Agent
from sapwood.cli.terminal import follow, showing, view

_REFRESH_TICKS = 5


class Keyboard:
    """Typed lines wait in `lines`. `ended` is set once a pipe has run dry."""

    def __init__(self) -> None:
        self.lines: SimpleQueue[str] = SimpleQueue()
        self.ended = False

    @contextmanager
    def reading(self, agent: Agent, owner: str) -> Iterator[None]:
        if sys.stdin.isatty() and sys.stdout.isatty():
            with self._prompting(agent, owner):
                yield
        else:
            threading.Thread(target=self._read_pipe, daemon=True).start()
            with showing(agent):
                yield

    def _read_pipe(self) -> None:
        # Not `sys.stdin` itself: a daemon thread that holds its lock aborts the interpreter's exit.
        with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as pipe:
            for line in pipe:
                self.lines.put(line.strip())
        self.ended = True

    @contextmanager
    def _prompting(self, agent: Agent, owner: str) -> Iterator[None]:
        """A prompt at the foot of the screen, under the live view, with the journal scrolling above both."""
        from prompt_toolkit import ANSI, PromptSession
        from prompt_toolkit.patch_stdout import patch_stdout

        console, screen = Console(force_terminal=True, highlight=False), ""
        session = PromptSession[str](lambda: ANSI(f"{screen}{owner}> "), erase_when_done=True)

        def ansi(text: Text) -> str:
            with console.capture() as capture:
                console.print(text)
            return capture.get()

        def redraw() -> None:
            nonlocal screen
            if agent.journal.tick % _REFRESH_TICKS == 0:
                screen = ansi(view(agent))
                session.app.invalidate()

        def listen() -> None:
            try:
                while (line := session.prompt()) is not None:
                    self.lines.put(line)
            except (EOFError, KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)

        follow(agent, lambda line: print(ansi(line), end=""))
        agent.after_tick.append(redraw)
        listener = threading.Thread(target=listen, daemon=True)
        with patch_stdout(raw=True):
            listener.start()
            try:
                yield
            finally:
                if loop := session.app.loop:  # Still prompting: let it give the terminal back.
                    loop.call_soon_threadsafe(session.app.exit)
                listener.join(1)
