"""A certificate like that of AIRI's desktop app: from its own authority, which it does not identify."""

import shutil
import ssl
import subprocess
import threading

import pytest
from websockets.sync.server import serve

from sapwood.errors import SapwoodError
from sapwood.spark.bus import Bus, probe
from sapwood.spark.tls import AUTHORITY_FILE
from tests.spark.stage import BOT, eventually
from tests.spark.test_link import shake_hands

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificates")

EXTENSIONS = """
[req]
distinguished_name = req
[authority]
basicConstraints = critical, CA:true
[server]
subjectAltName = IP:127.0.0.1
authorityKeyIdentifier = none
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The address of the server, and its data folder."""
    folder = tmp_path_factory.mktemp("config") / "ai.moeru.airi"
    folder.mkdir()
    (folder / "cnf").write_text(EXTENSIONS)
    new = "req -config cnf -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for line in (
        f"{new} -x509 -extensions authority -subj /CN=AIRI -keyout ca.key -out {AUTHORITY_FILE}",
        f"{new} -subj /CN=server -keyout key -out csr",
        f"x509 -req -in csr -CA {AUTHORITY_FILE} -CAkey ca.key -set_serial 2 "
        "-extfile cnf -extensions server -out crt",
    ):
        subprocess.run(["openssl", *line.split()], cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "crt", folder / "key")
    with serve(lambda socket: (shake_hands(socket), list(socket)), "127.0.0.1", 0, ssl=context) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"wss://127.0.0.1:{server.socket.getsockname()[1]}", folder


@pytest.fixture(autouse=True)
def as_strict_as_python_3_13(monkeypatch, tmp_path):
    def strict(make=ssl.create_default_context):
        context = make()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", strict)
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.delenv("AIRI_WS_CA", raising=False)


@pytest.mark.parametrize("way", ["argument", "variable", "the app's folder"])
def test_the_apps_authority_is_trusted(app, monkeypatch, way):
    url, folder = app
    if way == "variable":
        monkeypatch.setenv("AIRI_WS_CA", str(folder / AUTHORITY_FILE))
    elif way == "the app's folder":
        monkeypatch.setenv("XDG_CONFIG_HOME", str(folder.parent))
    ca = folder / AUTHORITY_FILE if way == "argument" else None
    bus = Bus(url, BOT, "", lambda *_: None, lambda: None, ca=ca)
    bus.start()
    eventually(lambda: bus.ready, 10)
    bus.close()


def test_without_it_the_server_is_refused_and_the_error_says_what_to_do(app):
    with pytest.raises(SapwoodError, match=r"not trusted.*AIRI_WS_CA"):
        probe(app[0], "", seconds=1)


@pytest.mark.parametrize(("file", "why"), [("missing", "No such file"), ("cnf", "no PEM certificate")])
def test_a_file_that_is_no_authority_is_refused_at_once(app, file, why):
    with pytest.raises(SapwoodError, match=why):
        Bus(app[0], BOT, "", lambda *_: None, lambda: None, ca=app[1] / file)
