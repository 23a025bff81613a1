"""Connects to NATS with the configured credentials."""

import logging
import ssl
from typing import Any

import nats.errors
from nats.aio.client import Callback, Client
from nats.js.errors import APIError
from pydantic import SecretStr

from tieout.hosts.bus.settings import Settings
from tieout_contracts.base import Refusal

logger = logging.getLogger(__name__)

FOR_EVER = -1


class BusUnavailable(Exception):
    """The message is a sentence for the user, and holds no address or credential."""


class Connection(Client):
    """nats-py stops reading for good at a subject or header that is not UTF-8, and a submitter chooses both."""

    def _build_message(self, sid: int, subject: bytes, *rest: Any) -> Any:
        return super()._build_message(sid, subject.decode(errors="replace").encode(), *rest)

    async def _process_headers(self, headers: bytes) -> dict[str, str] | None:
        try:
            return await super()._process_headers(headers)
        except ValueError, IndexError:
            return None


async def connect(settings: Settings, *, wait: bool = False, on_close: Callback | None = None) -> Client:
    """A lost server is always reconnected for ever. `wait` also outlasts one that is not there at the start."""
    faults: list[Exception] = []

    async def note(error: Exception) -> None:
        faults[:] = [error]
        logger.log(logging.WARNING if wait else logging.DEBUG, "NATS: %s", describe(error))

    connection = Connection()
    try:
        await connection.connect(
            [url.strip() for url in settings.nats_url.get_secret_value().split(",")],
            error_cb=note,
            closed_cb=on_close,
            max_reconnect_attempts=FOR_EVER if wait else 1,
            reconnect_time_wait=1,
            connect_timeout=10,
            ping_interval=10,
            **credentials(settings),
        )
    except (OSError, ValueError, nats.errors.Error) as error:
        cause = faults[0] if faults else error
        # A server that refuses the credentials may hang up before its reason has been read.
        hung_up = isinstance(cause, ConnectionResetError | BrokenPipeError | nats.errors.UnexpectedEOF)
        reason = "the server hung up, as it does on an Authorization Violation" if hung_up else describe(cause)
        raise BusUnavailable(f"The bus cannot be reached: {reason}.") from error
    connection.options["max_reconnect_attempts"] = FOR_EVER
    return connection


def describe(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "no server is listening at the address in --nats or TIEOUT_NATS_URL"
    if isinstance(error, APIError) and error.description:
        return error.description
    return str(error).removeprefix("nats: ") or type(error).__name__


def credentials(settings: Settings) -> dict[str, Any]:
    def plain(secret: SecretStr | None) -> str | None:
        return secret.get_secret_value() if secret else None

    return {
        "user": settings.nats_user,
        "password": plain(settings.nats_password),
        "token": plain(settings.nats_token),
        "user_credentials": str(settings.nats_creds) if settings.nats_creds else None,
        "tls": tls_context(settings) if settings.nats_tls_ca or settings.nats_tls_cert else None,
    }


def tls_context(settings: Settings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.nats_tls_ca)
        if settings.nats_tls_cert:
            context.load_cert_chain(settings.nats_tls_cert, settings.nats_tls_key)
    except OSError as error:
        raise Refusal(f"The TLS files for NATS cannot be used: {error}.") from error
    return context
