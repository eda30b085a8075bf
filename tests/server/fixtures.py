"""Fixtures for tests that need Node: outside references, a loopback server, and bodies on it."""

import pytest

from sapwood.bridge.mineflayer import install_packages
from sapwood.sim import World
from tests.server.remote import SCRIPTS
from tests.server.world import ServerWorld


def pytest_addoption(parser):
    group = parser.getgroup("contract", "the Body contract, on a server of your own")
    group.addoption(
        "--server", metavar="HOST:PORT", help="a throwaway server, whose blocks around 0 64 0 are lost"
    )
    group.addoption("--minecraft", default="1.21.4", help="the version that the loopback server speaks")
    group.addoption("--chat-format", action="append", default=[], help="as in `connect(chat_formats=...)`")
    group.addoption("--operator", default="Operator", help="an account with operator's rights there")


@pytest.fixture(scope="session")
def node_modules():
    """The folder of the tests' npm packages, to pass to Node as `NODE_PATH`."""
    return install_packages(SCRIPTS)


@pytest.fixture(scope="session")
def _running_server():
    with ServerWorld() as world:
        yield world


@pytest.fixture
def server(_running_server):
    """A fresh flat world on a loopback server."""
    yield _running_server
    _running_server.reset()


@pytest.fixture(params=["simulator", "mineflayer"])
def either_world(request):
    """`World.flat()`, and then `server`."""
    return World.flat() if request.param == "simulator" else request.getfixturevalue("server")
