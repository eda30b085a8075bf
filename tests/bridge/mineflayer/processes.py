"""Which processes exist, by `ps`."""

import os
import subprocess


def processes():
    """The parent of each living process, by id."""
    with subprocess.Popen(["ps", "-A", "-o", "pid=,ppid=,stat="], stdout=subprocess.PIPE, text=True) as ps:
        rows = [line.split() for line in ps.stdout]
    return {int(pid): int(parent) for pid, parent, state in rows if int(pid) != ps.pid and state[0] != "Z"}


def children(pid=None):
    return [child for child, parent in processes().items() if parent == (pid or os.getpid())]
