"""An OpenAI-compatible endpoint on loopback, for tests that go through the real clients.

    with Endpoint({"steps": [], "say": "Hello!"}, Reply(status=429), HANG) as endpoint:
        agent = Agent(bot, model=endpoint.model())

Replies are given in order and the last one repeats. A dict is sent as JSON content and a string as it is.
A function is called with the `Received` request and returns any of these.

With a `host` from hosts.py it refuses what that host refuses. `thinking` is the tokens that its model spends
before each answer, out of the same cap.
"""

import json
import math
import select
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sapwood.llm import Model
from tests.llm import hosts

HANG = object()


@dataclass
class Reply:
    content: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: object = None
    finish_reason: str = "stop"


@dataclass
class Received:
    headers: dict
    body: dict
    refused: bool = False

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def role(self):
        name = self.body["response_format"]["json_schema"]["name"]
        return {"Plan": "plan", "Reflection": "reflect", "Remark": "chat"}.get(name, "ask")


class Endpoint(ThreadingHTTPServer):
    daemon_threads = False

    def __init__(self, *replies, host=None, thinking=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = list(replies)
        self.host = host
        self.thinking = thinking
        self.requests = []
        self.asked = threading.Event()
        self.hung_up = threading.Event()
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self._thread = threading.Thread(target=self.serve_forever, args=(0.02,))

    def model(self, **options):
        return Model("mock", base_url=self.url, **{"ledger": None, **options})

    def reply_to(self, request):
        body = request.body
        if refusal := self.host and self.host(body):
            request.refused = True
            return Reply(status=400, body=refusal)
        while self.host is hosts.ollama and hosts.prompt_tokens(body) > hosts.SMALL_CONTEXT:
            del body["messages"][1]
        if body.get("reasoning_effort") != "none" and self.thinking >= (hosts.cap(body) or math.inf):
            return Reply("", finish_reason="length")
        return self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        self._thread.join()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Received({name.lower(): value for name, value in self.headers.items()}, body)
        endpoint.requests.append(request)
        endpoint.asked.set()
        reply = endpoint.reply_to(request)
        reply = reply(request) if callable(reply) else reply
        if reply is HANG:
            self._hang()
        elif isinstance(reply, Reply):
            self._send(reply)
        else:
            self._send(Reply(reply if isinstance(reply, str) else json.dumps(reply)))

    def _hang(self):
        while not self.server.closing.is_set():
            if select.select([self.connection], [], [], 0.05)[0]:
                self.server.hung_up.set()
                return

    def _send(self, reply):
        body = reply.body
        if body is None:
            body = _completion(reply) if reply.status == 200 else {"error": {"message": reply.content}}
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": str(len(data)), **reply.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _completion(reply):
    message = {"role": "assistant", "content": reply.content}
    return {
        "id": "completion",
        "object": "chat.completion",
        "created": 0,
        "model": "mock",
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
    }
