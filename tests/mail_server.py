"""A real SMTP server on loopback, which misbehaves as it is told to."""

import asyncio
import socket
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

DROP, STALL = "drop", "stall"
STALL_SECONDS = 0.3


class MailServer:
    def __init__(self):
        self.received = []
        #: For each stage, what to do the next times that it is reached: a reply, DROP or STALL.
        self.faults = {"MAIL": [], "RCPT": [], "DATA": []}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")

    async def _fault(self, stage, server):
        fault = self.faults[stage].pop(0) if self.faults[stage] else None
        if fault == STALL:
            return await asyncio.sleep(STALL_SECONDS)
        if fault == DROP:
            server.transport.abort()
            return "421 Gone"
        return fault

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return await self._fault("MAIL", server) or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return await self._fault("RCPT", server) or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if refusal := await self._fault("DATA", server):
            return refusal
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
