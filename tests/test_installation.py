"""Sapwood as a user gets it: installed outside the checkout."""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent

pytestmark = pytest.mark.slow


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", [wheel, git_url])
def test_demo_and_run_work_once_installed(source, tmp_path, server):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / "bin"
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", source(tmp_path)], check=True)
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"XDG_DATA_HOME": str(tmp_path)}, "text": True}

    demo = subprocess.run([programs / "sapwood", "demo"], capture_output=True, check=True, **elsewhere)
    assert "Alex has the wooden pickaxe" in demo.stdout

    alex = server.join("Alex", creative=True)
    command = [
        programs / "sapwood",
        "run",
        "--host",
        server.host,
        "--port",
        str(server.port),
        "--owner",
        "Alex",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **elsewhere) as run:
        try:
            assert run.stdout.readline().startswith("Joined")
            alex.say("say installed")
            assert server.run(
                seconds=30, until=lambda: any("installed" in t for n, t in server.chat if n != "Alex")
            )
        finally:
            run.send_signal(signal.SIGINT)
        assert run.wait(30) == 0
    assert list((tmp_path / "sapwood" / "memory").glob("*.db"))
