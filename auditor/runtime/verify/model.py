"""A model that makes a fixed list of tool calls and then ends its turn, served on loopback."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from auditor.runtime.verify.drivers.base import Declared, Driver, Json, ScriptedCall


class ScriptedModel:
    def __init__(self, driver: Driver, calls: Sequence[ScriptedCall], before_ending: Callable[[], None]) -> None:
        self._driver, self._calls, self._before_ending = driver, calls, before_ending
        self.tools: Mapping[str, Declared] = {}
        self.results: Sequence[str] = ()
        self.calls_made = 0

    def answer(self, request: Json) -> str:
        """The next call follows from the results in the request, not from a count: agents retry and ask on the side."""
        turn = self._driver.turn(request)
        if not turn.tools:
            return self._driver.reply(request, None)
        self.tools, self.results = self.tools or turn.tools, turn.results
        if len(turn.results) >= len(self._calls):
            self._before_ending()
            return self._driver.reply(request, None)
        self.calls_made = len(turn.results) + 1
        return self._driver.reply(request, self._calls[len(turn.results)])

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Serve on a free loopback port, and yield the address."""
        answer = self.answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                try:
                    body = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"])))).encode()
                except (ValueError, LookupError, TypeError, AttributeError) as error:
                    self.send_error(400, explain=f"the scripted model cannot read this request: {error!r}")
                    return
                with suppress(ConnectionError):  # the agent need not wait for a side request
                    self.send_response(200)
                    self.send_header("Content-Type", "text/event-stream")
                    self.send_header("Content-Length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, format: str, *args: object) -> None:
                """Stay quiet: stderr is for the run's own failure."""

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()
