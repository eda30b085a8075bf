"""Wall time from starting Python to a first line of output, the median of several runs."""

import statistics
import subprocess
import sys
import time

RUNS = 9
PROGRAMS = {
    "python alone": (["-c", "print()"], ""),
    "import sapwood": (["-c", "import sapwood; print()"], ""),
    "from sapwood.trees import Priority": (["-c", "from sapwood.trees import Priority; print()"], ""),
    "from sapwood import Agent, Model": (["-c", "from sapwood import Agent, Model; print()"], ""),
    "sapwood demo, to its first frame": (["-m", "sapwood", "demo"], "●"),
    "sapwood plan diamond_pickaxe": (["-m", "sapwood", "plan", "diamond_pickaxe"], ""),
    "sapwood render": (["-m", "sapwood", "render"], ""),
}


def until_shown(arguments: list[str], mark: str) -> float:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as program:
        next(line for line in program.stdout if mark in line)
        elapsed = time.perf_counter() - start
        program.kill()
    return elapsed


if __name__ == "__main__":
    for name, (arguments, mark) in PROGRAMS.items():
        print(f"{name:<38}{statistics.median(until_shown(arguments, mark) for _ in range(RUNS)):.2f} s")
