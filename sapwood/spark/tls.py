"""Trusting the certificate of AIRI's desktop app, which is signed by an authority that the app makes."""

import os
import ssl
import sys
from os import PathLike
from pathlib import Path

from sapwood.errors import SapwoodError

AUTHORITY_FILE = "websocket-ca-cert.pem"
ADVICE = f"if it is AIRI's desktop app, set AIRI_WS_CA to the {AUTHORITY_FILE} in its data folder"

_APP_FOLDERS = ("ai.moeru.airi", "AIRI", "@proj-airi/stage-tamagotchi")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def context_for(host: str, authority: str | PathLike[str] | None) -> ssl.SSLContext:
    """Trusts the system's authorities and the one named. For this machine, that defaults to the app's own."""
    context = ssl.create_default_context()
    authority = authority or os.environ.get("AIRI_WS_CA")
    for file in [authority] if authority else _of_the_app() if host in _THIS_MACHINE else []:
        try:
            context.load_verify_locations(Path(file).expanduser())
        except OSError as error:
            why = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise SapwoodError(f"Cannot read AIRI's certificate authority from {file}: {why}.") from None
        # From Python 3.13 this wants an Authority Key Identifier, which the app's certificates lack.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _of_the_app() -> list[Path]:
    data = {
        "win32": os.environ.get("APPDATA"),
        "darwin": "~/Library/Application Support",
    }.get(sys.platform, os.environ.get("XDG_CONFIG_HOME"))
    files = (Path(data or "~/.config", folder, AUTHORITY_FILE).expanduser() for folder in _APP_FOLDERS)
    return [file for file in files if file.is_file()]
