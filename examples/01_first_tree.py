"""A first tree: a guard patrols, ducks when an arrow comes, and then goes on where it was."""

from dataclasses import dataclass

from sapwood.trees import Action, Executor, Priority, Reflex, Status, Steps, While, to_text


@dataclass
class Guard:
    """The context. It can be any object; every node is given it."""

    position: int = 0
    armed: bool = True
    danger: bool = False


def walk_to(post: int) -> Action:
    def walk(guard: Guard) -> Status:
        guard.position += 1 if post > guard.position else -1
        return Status.SUCCESS if guard.position == post else Status.RUNNING

    return Action(f"walk to {post}", walk)


def crouch(guard: Guard) -> Status:
    return Status.RUNNING if guard.danger else Status.SUCCESS


root = Priority(
    "guard",
    [
        Reflex("duck", when=lambda guard: guard.danger, do=Action("crouch", crouch)),
        While("armed", lambda guard: guard.armed, Steps("patrol", [walk_to(3), walk_to(-1)])),
    ],
)

if __name__ == "__main__":
    guard = Guard()
    tree = Executor(root, guard)
    for tick in range(1, 9):
        guard.danger = tick in (5, 6)
        tree.tick()
        print(f"tick {tick}: at {guard.position}, {root.tip().name}")
        if tick == 5:
            print(to_text(root))
