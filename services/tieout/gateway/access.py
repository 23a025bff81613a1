"""Who may call the gateway, and how often."""

import ipaddress
import math
import secrets
import time
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import SlidingWindowCounterRateLimiter
from pydantic import ByteSize, PositiveInt, SecretStr

from tieout.hosts.bus.settings import Port, Settings
from tieout.hosts.bus.subjects import TOKEN
from tieout_contracts.base import Refusal

MIN_TOKEN_LENGTH = 16
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class GatewaySettings(Settings):
    gateway_host: str = "127.0.0.1"
    gateway_port: Port = 8080
    gateway_tokens: SecretStr = SecretStr("")
    gateway_max_bytes: ByteSize = ByteSize(100 * 2**20)
    gateway_rate: PositiveInt = 600


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def owners_by_token(listed: str) -> dict[bytes, str]:
    pairs = [pair.strip().partition(":") for pair in listed.split(",") if pair.strip()]
    owners = {token.encode(): owner for owner, _, token in pairs}
    sound = all(TOKEN.fullmatch(owner) and len(token) >= MIN_TOKEN_LENGTH for token, owner in owners.items())
    if not sound or len(owners) < len(pairs):
        raise Refusal(
            "TIEOUT_GATEWAY_TOKENS must be OWNER:TOKEN pairs with commas between them, "
            f"and each token different and at least {MIN_TOKEN_LENGTH} characters long."
        )
    return owners


class Access:
    def __init__(self, settings: GatewaySettings) -> None:
        self.owners, self.local_owner = owners_by_token(settings.gateway_tokens.get_secret_value()), settings.owner
        if not self.owners and not is_loopback(settings.gateway_host):
            raise Refusal(f"The gateway listens on {settings.gateway_host} only with TIEOUT_GATEWAY_TOKENS set.")
        self.rate = RateLimitItemPerMinute(settings.gateway_rate)
        self.limiter = SlidingWindowCounterRateLimiter(MemoryStorage())

    def admit(self, request: Request, bearer: HTTPAuthorizationCredentials | None) -> str:
        """The owner whose runs the caller may see."""
        owner = self._holder_of(bearer) if self.owners else self._local(request)
        if not self.limiter.hit(self.rate, owner):
            wait = math.ceil(self.limiter.get_window_stats(self.rate, owner).reset_time - time.time())
            raise HTTPException(429, f"The limit is {self.rate}.", {"Retry-After": str(max(wait, 1))})
        return owner

    def _holder_of(self, bearer: HTTPAuthorizationCredentials | None) -> str:
        given = bearer.credentials.encode() if bearer else b""
        for token, owner in self.owners.items():
            if secrets.compare_digest(token, given):
                return owner
        raise HTTPException(401, "A valid bearer token is needed.", {"WWW-Authenticate": "Bearer"})

    def _local(self, request: Request) -> str:
        """Any web page can reach loopback through its visitor's browser, by a form or by rebinding its own name."""
        if "origin" in request.headers or not is_loopback(request.url.hostname):
            raise HTTPException(403, "Without tokens, the gateway serves only local programs.")
        return self.local_owner


async def caller(request: Request, bearer: Bearer) -> str:
    access: Access = request.app.state.access
    return access.admit(request, bearer)


Caller = Annotated[str, Depends(caller)]
