"""Wall time from starting Python to a first line of output, the median of several runs."""

import json
import statistics
import subprocess
import sys
import time

RUNS = 9
_CLIENT = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "clock", "version": "1"},
}
GREETING = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": _CLIENT})
PROGRAMS = {
    "python alone": (["-c", "print()"], ""),
    "import sapwood": (["-c", "import sapwood; print()"], ""),
    "from sapwood.trees import Priority": (["-c", "from sapwood.trees import Priority; print()"], ""),
    "from sapwood import Agent, Model": (["-c", "from sapwood import Agent, Model; print()"], ""),
    "sapwood demo, to its first frame": (["-m", "sapwood", "demo"], "●"),
    "sapwood plan diamond_pickaxe": (["-m", "sapwood", "plan", "diamond_pickaxe"], ""),
    "sapwood --help": (["-m", "sapwood", "--help"], ""),
    "sapwood doctor": (["-m", "sapwood", "doctor"], ""),
    "sapwood run --sim, to its first line": (["-m", "sapwood", "run", "--sim"], ""),
    "sapwood mcp --sim, to its greeting": (["-m", "sapwood", "mcp", "--sim"], "serverInfo"),
    "sapwood render": (["-m", "sapwood", "render"], ""),
}


def until_shown(arguments: list[str], mark: str) -> float:
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as program:
        print(GREETING if "mcp" in arguments else "", file=program.stdin, flush=True)
        next(line for line in program.stdout if mark in line)
        elapsed = time.perf_counter() - start
        program.kill()
    return elapsed


if __name__ == "__main__":
    for name, (arguments, mark) in PROGRAMS.items():
        print(f"{name:<38}{statistics.median(until_shown(arguments, mark) for _ in range(RUNS)):.2f} s")
