"""Fixtures for tests that need Node: outside references, a loopback server, and bodies on it."""

from pathlib import Path

import pytest

from sapwood.bridge.mineflayer.installation import install_packages


@pytest.fixture(scope="session")
def node_modules():
    """The folder of the tests' npm packages, to pass to Node as `NODE_PATH`."""
    return install_packages(Path(__file__).parent / "js")
