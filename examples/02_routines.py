"""Routines: behaviour as a generator, which cleans up when interrupted and fails with a reason."""

from dataclasses import dataclass

from sapwood.trees import Executor, Failed, Priority, Reflex, Retry, Routine, Script, Status, branch, to_text


@dataclass
class Kitchen:
    heat: int = 20
    damp_matches: int = 1
    doorbell: bool = False


def light_stove(kitchen: Kitchen) -> Script:
    yield  # each yield waits one tick
    if kitchen.damp_matches:
        kitchen.damp_matches -= 1
        print("  the match is damp")
        raise Failed("the match is damp")
    print("  stove on")


def make_tea(kitchen: Kitchen) -> Script:
    try:
        yield from branch(Retry("keep trying", Routine("light the stove", light_stove), attempts=3))
        while kitchen.heat < 100:  # progress is kept in the world, as the script restarts from the top
            kitchen.heat += 20
            print(f"  the water is at {kitchen.heat}")
            yield
    finally:  # runs on success, failure and interruption alike
        print("  stove off")


def answer_door(kitchen: Kitchen) -> Script:
    print("  answering the door")
    yield
    kitchen.doorbell = False


root = Priority(
    "cook",
    [
        Reflex("doorbell", when=lambda kitchen: kitchen.doorbell, do=Routine("answer", answer_door)),
        Routine("make tea", make_tea),
    ],
)

if __name__ == "__main__":
    kitchen = Kitchen()
    tree = Executor(root, kitchen, strict=True)
    while root["make tea"].status is not Status.SUCCESS:
        print(f"tick {tree.count + 1}")
        kitchen.doorbell |= tree.count == 5
        tree.tick()
    print(to_text(root))
