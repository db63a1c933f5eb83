"""Django's SMTP back end, with patience at the one moment when giving up can send a message twice."""

import smtplib
from typing import Any

from django.core.mail.backends import smtp

SEND_THE_TEXT = 354
CONFIRMATION_SECONDS = 60


class Unconfirmed(smtplib.SMTPException):
    """The server was given the whole message, and never said whether it would deliver it."""


class PatientSMTP(smtplib.SMTP):
    _last_code = 0

    def getreply(self) -> tuple[int, bytes]:
        awaits_confirmation, self._last_code = self._last_code == SEND_THE_TEXT, 0
        if self.sock:
            self.sock.settimeout(CONFIRMATION_SECONDS if awaits_confirmation else self.timeout)
        try:
            self._last_code, text = super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            if awaits_confirmation and isinstance(error.__context__, TimeoutError):
                raise Unconfirmed from error
            raise
        return self._last_code, text


class PatientSMTPOverSSL(PatientSMTP, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        return PatientSMTPOverSSL if self.use_ssl else PatientSMTP
