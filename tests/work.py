"""Work is counted in calls, as a clock would make a test depend on the machine."""

import cProfile

A_TICK = 100_000
"""About as many calls as Python makes in 25 ms."""


def calls_in(work):
    with cProfile.Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())
