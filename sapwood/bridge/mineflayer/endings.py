"""Why a stay on a server ended or never began: what to tell the user, and whether to try again."""

from sapwood.bridge.mineflayer.messages import Ended, Login, Report
from sapwood.errors import SapwoodError

_LONGEST_QUOTE = 200


class JoinError(SapwoodError):
    """The server could not be reached or joined."""


def ending_in(report: Report) -> Ended | None:
    status = report.status
    if status is not None and status.play_as is None:
        return Ended("unsupported", f"Minecraft {status.version}; use one of {', '.join(status.playable)}")
    return report.ended


def is_final(ended: Ended) -> bool:
    """Coming back would be no use, or would throw out whoever has logged in under the bot's name."""
    return ended.cause in ("banned", "sign_in", "unsupported", "replaced")


def describe(ended: Ended, login: Login) -> str:
    """The cause, in a few words."""
    # A server writes the detail, and it must stay one line of plain text.
    printable = "".join(letter if letter.isprintable() else " " for letter in ended.detail)
    detail = " ".join(printable.split())[:_LONGEST_QUOTE].rstrip(".")
    match ended.cause:
        case "unreachable" if detail == "ECONNREFUSED":
            return f"nothing is listening at {login.address}"
        case "unreachable" if detail in ("ENOTFOUND", "EAI_AGAIN"):
            return f"there is no host named {login.host!r}"
        case "unreachable":
            return f"no Minecraft server answered at {login.address} ({detail})"
        case "unsupported":
            return f"the server at {login.address} runs an unsupported version, {detail}"
        case "kicked" | "replaced":
            return f"kicked from {login.address} ({detail})"
        case "banned":
            return f"banned from {login.address} ({detail})"
        case "sign_in":
            return f"signing in failed ({detail})"
        case "lost":
            return f"the connection to {login.address} was lost"
        case "node":
            return f"Node.js {detail}"


def advise(ended: Ended, login: Login) -> str:
    """The cause and the fix, in one line."""
    fixes = {
        "unreachable": "start the server or open the world to LAN, and check --host and --port",
        "kicked": "check the server's whitelist and rules, or choose another --username",
        "replaced": "give the bot a --username of its own",
        "banned": "ask an operator to lift the ban",
        "sign_in": "use --auth microsoft with an account that owns Minecraft: Java Edition",
        "lost": "check that the server is running, and see its log",
        "node": "run `sapwood doctor` to check it",
    }
    fix = f"; {fixes[ended.cause]}" if ended.cause in fixes else ""
    cause = describe(ended, login)
    return f"{cause[0].upper()}{cause[1:]}{fix}."
