"""The contract suite, run the way a user runs it on another server."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

CONTRACT = Path(__file__).parent / "contract"


def run_contract(*options):
    command = [sys.executable, "-m", "pytest", CONTRACT, "-q", "--tb=short", "-k", "not simulator", *options]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_contract_holds_on_a_named_server_run_by_an_operators_commands(server):
    run_contract(f"--server={server.host}:{server.port}")


@pytest.mark.parametrize("version", ["1.21.1", "26.1"])
def test_the_contract_holds_on_the_oldest_and_the_newest_version(version):
    run_contract(f"--minecraft={version}")
