"""`sapwood mcp`: let an assistant direct the bot."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING

from sapwood.cli.play_options import with_play_options
from sapwood.extras import require

if TYPE_CHECKING:
    from sapwood.cli.settings import Settings


@with_play_options
def mcp(settings: "Settings") -> None:
    """Play as `run` does, and serve the Model Context Protocol on standard input and output."""
    require("mcp")
    from sapwood.behaviours.conscious import Repertoire
    from sapwood.behaviours.skills import SKILLS
    from sapwood.cli.playing import playing
    from sapwood.cli.references import skills_from
    from sapwood.mcp import Joined, Runner, server_for

    @contextmanager
    def join() -> Iterator[Joined]:
        with redirect_stdout(sys.stderr), playing(settings, directed=True) as (agent, play, _, pace):
            # The dashboard sets its own pace.
            yield agent, play, pace if settings.dashboard is None else None

    with redirect_stdout(sys.stderr):  # A user's files may print as they load.
        settings.language_model()
        repertoire = Repertoire([*SKILLS, *skills_from(settings.skills)])
    server_for(Runner(join), repertoire).run()
