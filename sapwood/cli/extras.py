"""What `run` and `demo` can attach to an agent: a recorder and the dashboard."""

from pathlib import Path

import typer

from sapwood.agent import Agent
from sapwood.pace import Pace


def watch(agent: Agent, dashboard: int | None, record: Path | None, pace: Pace | None) -> None:
    """Both end when the agent is closed. `pace` is given only if the dashboard may change it."""
    if record:
        from sapwood.debug import Recorder

        earlier = Recorder(agent, record).earlier
        typer.echo(
            f"Recording to {record}" + (f"; the last one is kept as {earlier.name}" if earlier else "")
        )
    if dashboard is not None:
        from sapwood.debug import Dashboard

        typer.echo(f"Dashboard: {Dashboard(agent, dashboard, pace).url}")
