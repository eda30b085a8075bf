"""A Node script that answers calls."""

import json
import os
import socket
import subprocess
from pathlib import Path

from sapwood.bridge.mineflayer.installation import install_packages, node_binary

SCRIPTS = Path(__file__).parent / "js"


class Remote:
    def __init__(self, script, **settings):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self.process = subprocess.Popen(
                [node_binary(), SCRIPTS / script, str(theirs.fileno()), json.dumps(settings)],
                pass_fds=[theirs.fileno()],
                env=os.environ | {"NODE_PATH": str(install_packages(SCRIPTS))},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )
            self._channel = ours.makefile("rw", encoding="utf-8")

    def __call__(self, verb, *values):
        print(json.dumps([verb, *values]), file=self._channel, flush=True)
        reply = json.loads(self._channel.readline() or '{"error": "Node has exited; see its stderr."}')
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply.get("value")

    def close(self):
        self.process.kill()
        self.process.wait()
        self._channel.close()
