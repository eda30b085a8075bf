"""Why a stay on a server ended or never began: what to tell the user, and whether to try again."""

from sapwood.bridge.mineflayer.messages import Ended, Login, Update
from sapwood.errors import SapwoodError
from sapwood.game.versions import NEWEST, OLDEST

_LONGEST_QUOTE = 200


class JoinError(SapwoodError):
    """The server could not be reached or joined."""


def ending_in(report: Update) -> Ended | None:
    status = report.status
    if status is not None and status.play_as is None:
        return Ended("too_new" if status.newer else "too_old", status.version)
    return report.ended


def is_final(ended: Ended, login: Login) -> bool:
    """Coming back would be no use, or would throw out whoever has logged in under the bot's name."""
    if ended.cause == "no_login":
        return not login.on_join  # With them, it was a slow server.
    return ended.cause in ("banned", "sign_in", "password", "too_old", "too_new", "replaced")


def tries_allowed(ended: Ended) -> int:
    """For a first join, which gives up at once unless the next try may well go differently."""
    return {"throttled": 5, "other_version": 5, "no_world": 2}.get(ended.cause, 1)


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
        case "too_old" | "too_new":
            return f"the server at {login.address} runs an unsupported version, Minecraft {detail}"
        case "other_version":
            return f"the server at {login.address} asks for Minecraft {detail}"
        case "no_world":
            return f"the server at {login.address} answered, but sent no world within {detail}"
        case "unreadable":
            return f"the bot could not read what the server at {login.address} sent ({detail})"
        case "kicked" | "replaced" | "throttled" | "password" | "no_login":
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
        "too_old": f"use {OLDEST} to {NEWEST}, or put ViaProxy between the bot and the server",
        "too_new": f"the bot speaks {OLDEST} to {NEWEST}, so install ViaVersion and ViaBackwards "
        "on the server, or run ViaProxy and join through that",
        "other_version": "join that server itself, or install ViaVersion and ViaBackwards on its proxy",
        "throttled": "wait a minute, or lower connection-throttle in the server's bukkit.yml "
        "(login-ratelimit on Velocity)",
        "password": "correct the login command in the on_join setting",
        "no_login": 'the server has a login plugin, so set on_join to ["/login PASSWORD"]',
        "no_world": "it may be overloaded or still making its world, so see its log and try again",
        "unreadable": "try without the server's mods; the sapwood.bridge logger tells more at debug level",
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
