"""The pytest plugin. pytest loads it in every project, so it imports the rest of Sapwood late."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from sapwood.sim import World
    from sapwood.testing.scenes import Scene


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "world(seed, difficulty='normal'): make the `world` fixture survival terrain from that seed",
    )


@pytest.fixture
def world(request: pytest.FixtureRequest) -> Iterator[World]:
    """A flat Sapwood world, or with `@pytest.mark.world(seed=7)` a generated one."""
    from sapwood.sim import World

    marker = request.node.get_closest_marker("world")
    args, options = (marker.args, marker.kwargs) if marker else ((), {})
    made = World.generate(*args, **options) if args or "seed" in options else World.flat(**options)
    yield made
    for agent in made.agents:
        if close := getattr(agent, "close", None):
            close()


@pytest.fixture
def scene(world: World) -> Callable[..., Scene]:
    """Builds text maps in the `world`: see `sapwood.testing.lay_scene`."""
    from sapwood.testing.scenes import lay_scene

    return partial(lay_scene, world)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Add to a failure the state of each world that the test took as a fixture or held in a variable."""
    report = yield
    if report.failed and call.excinfo and "sapwood.sim.world" in sys.modules:
        from sapwood.sim import World
        from sapwood.testing.postmortem import describe_world

        values: list[Any] = list(getattr(item, "funcargs", {}).values())
        values += [value for entry in call.excinfo.traceback for value in entry.frame.f_locals.values()]
        for each in dict.fromkeys(value for value in values if isinstance(value, World)):
            with suppress(Exception):  # A world left broken must not hide the failure itself.
                report.sections.append(("Sapwood world", describe_world(each)))
    return report
