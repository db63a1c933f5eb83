"""Logs say what failed and where in the code, and never whose data it was."""

import logging
import traceback
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A copy, because a record keeps the text that any other handler's formatter made of its exception.
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            record.msg, record.args = _request_summary(record, request), ()
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        """An exception's message often quotes the value that caused it, so only its type and frames are shown."""
        lines: list[str] = []
        error, seen = ei[1], set()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            name = f"{type(error).__module__}.{type(error).__qualname__}"
            if isinstance(error, OperationalError | InterfaceError):
                # These describe the server, and there is one for each request in an outage.
                lines.append(f"{name}: {''.join(str(error).splitlines()[:1])}")
                break
            lines += [f"{name}, raised at:", "".join(traceback.format_tb(error.__traceback__)).rstrip()]
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\n".join(lines)


def _request_summary(record: logging.LogRecord, request: HttpRequest) -> str:
    """A path may hold an ID, or anything that a visitor typed. Its pattern does not."""
    route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
    return f"{getattr(record, 'status_code', '')} {request.method} {route}".strip()
