import pytest

from sapwood.bridge.mineflayer import NodeError, check_node, connect, install_packages, packages_installed
from sapwood.bridge.mineflayer.installation import ADAPTER


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Writes stand-ins for Node and npm, which are then the only programs there are."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("NODE_BIN", raising=False)

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return write


def test_a_missing_node_is_one_line_with_the_fix(program):
    with pytest.raises(
        NodeError, match=r"^Joining a server needs Node\.js.*install Node 22.*NODE_BIN at it\.$"
    ):
        connect("127.0.0.1", 1)


def test_an_old_node_is_refused_by_its_version(program):
    program("node", "echo v16.20.2")

    with pytest.raises(NodeError, match=r"Node\.js 16\.20\.2 is too old"):
        check_node()


def test_the_packages_install_once_and_say_so(program, tmp_path, capsys):
    program("node", "echo v22.0.0")
    program("npm", f'echo "$@" >> {tmp_path}/calls')

    folder = install_packages()

    assert install_packages() == folder
    assert (tmp_path / "calls").read_text().count("ci --ignore-scripts") == 1
    assert (folder.parent / "package-lock.json").exists()
    assert capsys.readouterr().err.count("Installing Mineflayer") == 1


def test_a_failed_install_gives_npms_reason_and_is_tried_again(program):
    program("node", "echo v22.0.0")
    program("npm", "echo 'npm error code ENOSPC' >&2; exit 1")

    with pytest.raises(NodeError, match=r"could not install Mineflayer \(code ENOSPC\); check"):
        install_packages()
    assert not packages_installed()


def test_the_lockfile_holds_no_test_server_and_no_download_address():
    lockfile = (ADAPTER / "package-lock.json").read_text(encoding="utf-8")

    assert "flying-squid" not in lockfile
    assert '"resolved"' not in lockfile
