"""What an operator sets, as TIEOUT_ variables. docs/configuration.md explains each."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import ByteSize, Field, FilePath, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from tieout.hosts.runtime import DEFAULT_DEADLINE_SECONDS
from tieout_contracts.base import Refusal, RunId

Owner = RunId
"""Who submitted a run. Like a run_id, it is one token of a subject."""
Port = Annotated[int, Field(ge=1, le=65535)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TIEOUT_", env_ignore_empty=True, frozen=True)

    nats_url: SecretStr = SecretStr("nats://127.0.0.1:4222")
    nats_user: str | None = None
    nats_password: SecretStr | None = None
    nats_token: SecretStr | None = None
    nats_creds: FilePath | None = None
    nats_tls_ca: FilePath | None = None
    nats_tls_cert: FilePath | None = None
    nats_tls_key: Path | None = None

    owner: Owner = "default"
    patience: PositiveFloat = 3600
    bus_timeout: PositiveFloat = 60

    provision: bool = True
    replicas: int = Field(default=1, ge=1, le=5)
    retention_days: PositiveFloat = 7
    intake_bytes: ByteSize = ByteSize(4 * 2**30)
    ack_wait: float = Field(default=30, ge=3)

    deadline: PositiveFloat = DEFAULT_DEADLINE_SECONDS
    concurrency: PositiveInt = 4
    backoff: PositiveFloat = 1
    drain: PositiveFloat = 25
    allow_claude: bool = False
    health_host: str = "127.0.0.1"
    health_port: Port | None = None

    @classmethod
    def read(cls, **given: Any) -> Self:
        """The environment's settings, under those of `given` that are not null."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            faults = (f"TIEOUT_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
            raise Refusal(f"A setting is not valid. {'; '.join(faults)}.") from None
