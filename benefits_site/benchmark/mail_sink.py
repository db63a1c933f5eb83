"""A mail server on loopback that accepts everything, and notes when."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email import message_from_bytes
from socketserver import StreamRequestHandler, ThreadingTCPServer


class MailSink(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Session)
        #: For each recipient and subject, the times at which a copy was accepted.
        self.copies: dict[tuple[str, str], list[float]] = {}
        self.url = f"smtp://127.0.0.1:{self.server_address[1]}"


class _Session(StreamRequestHandler):
    server: MailSink

    def handle(self) -> None:
        with suppress(ConnectionError):
            self.wfile.write(b"220 Ready\r\n")
            for command in self.rfile:
                if command.upper().startswith(b"DATA"):
                    self.wfile.write(b"354 Go on\r\n")
                    self._accept()
                self.wfile.write(b"250 OK\r\n")

    def _accept(self) -> None:
        lines = []
        while (line := self.rfile.readline()) != b".\r\n":
            if not line:
                raise ConnectionError
            lines.append(line)
        message = message_from_bytes(b"".join(lines))
        self.server.copies.setdefault((message["To"], message["Subject"]), []).append(time.monotonic())


@contextmanager
def mail_sink() -> Iterator[MailSink]:
    with MailSink() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
