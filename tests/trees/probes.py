"""Nodes that write down what happens to them."""

from py_trees.behaviour import Behaviour

from sapwood.trees import Action, Routine, Status


class StockProbe(Behaviour):
    """A plain py_trees leaf that runs for `ticks` ticks and then returns `end`."""

    def __init__(self, name, log, ticks=1000, end=Status.SUCCESS):
        super().__init__(name)
        self.log, self.ticks, self.end = log, ticks, end

    def initialise(self):
        self.left = self.ticks
        self.log.append(f"start {self.name}")

    def update(self):
        self.left -= 1
        return Status.RUNNING if self.left >= 0 else self.end

    def terminate(self, new_status):
        self.log.append(f"stop {self.name}")


def probe(name, log, ticks=1000, end=Status.SUCCESS):
    """The same as an `Action`."""
    twin = StockProbe(name, log, ticks, end)
    action = Action(name, lambda ctx: twin.update(), on_stop=lambda ctx: twin.terminate(None))
    action.initialise = twin.initialise
    return action


def scripted_probe(name, log, ticks=1000):
    """The same as a `Routine`."""

    def script(ctx):
        log.append(f"start {name}")
        try:
            for _ in range(ticks):
                yield
        finally:
            log.append(f"stop {name}")

    return Routine(name, script)


def tick(executor, times):
    return [executor.tick() for _ in range(times)][-1]
