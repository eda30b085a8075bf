"""Node, and the npm packages that install themselves on first use."""

import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from sapwood.errors import SapwoodError

ADAPTER = Path(__file__).parent / "js"
OLDEST_NODE = 20
_GET_NODE = "install Node 22 or newer from https://nodejs.org, or point NODE_BIN at it"
_MANIFESTS = ("package.json", "package-lock.json")
_COMPLETE = ".complete"


class NodeError(SapwoodError):
    """Node or its packages cannot be used."""


def node_binary() -> str:
    """The path of Node: `NODE_BIN` if that is set, or else the first on the PATH."""
    wanted = os.environ.get("NODE_BIN") or "node"
    found = shutil.which(wanted)
    if found is None:
        raise NodeError(f"Joining a server needs Node.js, and {wanted!r} was not found; {_GET_NODE}.")
    return found


def check_node() -> str:
    """Node's version, such as "22.11.0". Raises `NodeError` if it is missing or too old."""
    binary = node_binary()
    answer = subprocess.run([binary, "--version"], capture_output=True, text=True, check=False).stdout
    version = re.match(r"v((\d+)\.\S+)", answer)
    if version is None:
        raise NodeError(f"{binary} does not answer as Node.js does; {_GET_NODE}.")
    if int(version[2]) < OLDEST_NODE:
        raise NodeError(f"Node.js {version[1]} is too old for Mineflayer; {_GET_NODE}.")
    return version[1]


def packages_folder(project: Path = ADAPTER) -> Path:
    """Where a project's packages live. Each lockfile has its own folder, so an upgrade starts clean."""
    digest = hashlib.sha256((project / "package-lock.json").read_bytes()).hexdigest()
    return user_cache_path("sapwood") / f"npm-{digest[:12]}"


def packages_installed(project: Path = ADAPTER) -> bool:
    return (packages_folder(project) / _COMPLETE).exists()


def install_packages(project: Path = ADAPTER) -> Path:
    """Install what a project's lockfile lists unless that is done, and return its `node_modules`."""
    folder = packages_folder(project)
    if not packages_installed(project):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / ".lock"):
                if not packages_installed(project):  # Another process may have held the lock to do it.
                    _install(project, folder)
        except OSError as error:
            raise NodeError(
                f"Cannot install Mineflayer into {folder}: {error.strerror}; "
                "it needs 600 MB in a folder that you can write to."
            ) from error
    return folder / "node_modules"


def _install(project: Path, folder: Path) -> None:
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    # npm is a script that runs on whichever Node comes first on the PATH.
    path = os.pathsep.join([str(Path(node_binary()).parent), os.environ.get("PATH", "")])
    npm = shutil.which("npm", path=path)
    if npm is None:
        raise NodeError(f"Installing Mineflayer needs npm, which comes with Node.js; {_GET_NODE}.")
    for name in _MANIFESTS:
        shutil.copyfile(project / name, folder / name)

    console = Console(stderr=True)
    console.print(f"Installing Mineflayer into {folder} (once; about 600 MB).", markup=False, soft_wrap=True)
    columns = SpinnerColumn(), TextColumn("npm ci"), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True) as progress:
        progress.add_task("", total=None)
        run = subprocess.run(
            [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"],
            cwd=folder,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
            check=False,
        )
    if run.returncode:
        cause = " ".join(
            re.sub(r"^npm (error|ERR!)", "", line).strip() for line in run.stderr.splitlines()[:2]
        )
        raise NodeError(
            f"npm could not install Mineflayer ({cause}); "
            f"check the network and the free space, or run `npm ci` in {folder} to see more."
        )
    (folder / _COMPLETE).touch()
