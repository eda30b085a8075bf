"""What `run` and `demo` can attach to an agent: a recorder and the dashboard."""

import re
from pathlib import Path

import typer

from sapwood.agent import Agent
from sapwood.pace import Pace


def watch(agent: Agent, dashboard: int | None, record: Path | None, pace: Pace | None) -> None:
    """Both end when the agent is closed, and take in its team. With a `pace`, the dashboard may change it."""
    team = agent.team
    members = team.members if team else [agent]
    if record:
        from sapwood.debug import Recorder

        for member in members:
            path = file_of(member.name, record) if team else record
            earlier = Recorder(member, path).earlier
            typer.echo(
                f"Recording to {path}" + (f"; the last one is kept as {earlier.name}" if earlier else "")
            )
    if dashboard is not None:
        from sapwood.debug import Dashboard

        shown = Dashboard(members, dashboard, pace, team.order) if team else Dashboard(agent, dashboard, pace)
        typer.echo(f"Dashboard: {shown.url}")


def file_of(name: str, path: Path) -> Path:
    """A member's own file, beside the one that was named for the team."""
    return path.with_name(f"{path.stem}-{re.sub(r'[^A-Za-z0-9_]', '_', name)}{path.suffix}")
