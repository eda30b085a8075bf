"""The ways in: join a server, or only ask it about itself."""

import re
import sys
import time
from collections.abc import Callable, Sequence
from typing import get_args

from platformdirs import user_data_path

from sapwood.bridge.commands import CHAT_LENGTH
from sapwood.bridge.mineflayer.body import MineflayerBody
from sapwood.bridge.mineflayer.chat_formats import ChatFormats
from sapwood.bridge.mineflayer.endings import JoinError, advise, ending_in
from sapwood.bridge.mineflayer.link import POLL_WAIT, shared_link
from sapwood.bridge.mineflayer.messages import Auth, Login, ServerStatus
from sapwood.bridge.refusals import fits_a_line

DEFAULT_PORT = 25565
VIEW_DISTANCES = range(2, 33)


def _to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


def connect(
    host: str = "localhost",
    port: int = DEFAULT_PORT,
    username: str = "Sapwood",
    auth: Auth = "offline",
    *,
    view_distance: int = 6,
    world_id: str | None = None,
    on_join: Sequence[str] = (),
    chat_formats: Sequence[str] = (),
    notify: Callable[[str], None] = _to_stderr,
) -> MineflayerBody:
    """Join a server, and return once the body is in the world with the chunks around it.

    With `auth="microsoft"`, `username` names the saved sign-in, and `notify` is told where to enter a code.
    `view_distance` is in chunks. `world_id` is the address and the seed unless given, as it should be for
    a world whose port changes. `on_join` lists commands, such as "/login PASSWORD", to send on each joining;
    their arguments are hidden in whatever the server says. `chat_formats`, such as "<{player}> {text}", tell
    which system messages are players' lines. Raises `NodeError` or `JoinError`.
    """
    _check_address(host, port)
    if auth not in get_args(Auth):
        raise JoinError(f"There is no way to sign in called {auth!r}; use offline or microsoft.")
    if not re.fullmatch(r"\w{1,16}" if auth == "offline" else ".+", username, re.ASCII):
        raise JoinError(f"{username!r} is no Minecraft name; use up to 16 letters, digits and underscores.")
    if view_distance not in VIEW_DISTANCES:
        raise JoinError(f"A view distance of {view_distance} is out of range; use 2 to 32 chunks.")
    _check_commands(on_join)
    chat = ChatFormats(chat_formats)

    tokens = user_data_path("sapwood") / "sign-in"
    if auth == "microsoft":
        tokens.mkdir(mode=0o700, parents=True, exist_ok=True)
    login = Login(host, port, username, auth, view_distance, str(tokens), tuple(on_join))
    body = MineflayerBody(shared_link(), login, notify, world_id, chat)
    body.join()
    return body


def ping(host: str = "localhost", port: int = DEFAULT_PORT) -> ServerStatus:
    """Ask a server about itself. Raises what `connect` would if it is not there or cannot be played on."""
    _check_address(host, port)
    link, login = shared_link(), Login(host, port)
    seat = link.join(login)
    try:
        while True:  # The adapter gives up on a silent server, and the link on a silent Node.
            time.sleep(POLL_WAIT)
            for report in link.collect(seat):
                if ended := ending_in(report):
                    raise JoinError(advise(ended, login))
                if report.status:
                    return report.status
    finally:
        link.leave(seat)


def _check_commands(commands: Sequence[str]) -> None:
    """The error gives a command's number, as its text may hold a password."""
    if isinstance(commands, str):
        raise JoinError('on_join is a list of commands; put it in brackets, as in ["/login PASSWORD"].')
    for number, command in enumerate(commands, 1):
        if not (isinstance(command, str) and re.match(r"/\S", command) and fits_a_line(command)):
            raise JoinError(
                f"Command {number} of on_join cannot be sent; "
                f"start it with a slash, and keep it to one line of {CHAT_LENGTH} characters with no §."
            )


def _check_address(host: str, port: int) -> None:
    if not host.strip() or host.count(":") == 1 or "/" in host:
        raise JoinError(f"{host!r} is no host name; give the name alone, and the port with --port.")
    if not 0 < port < 2**16:
        raise JoinError(f"{port} is no port; use 1 to 65535 (Minecraft's is {DEFAULT_PORT}).")
