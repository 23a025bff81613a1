import pytest
from docker.errors import DockerException
from hypothesis import settings
from testcontainers.community.nats import NatsContainer

from support.claude import MessagesServer
from support.processes import local_nats

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_ambient_services(monkeypatch):
    for name in ("TIEOUT_NATS_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def nats_url(tmp_path_factory):
    """A fresh JetStream server: a container where there is a Docker engine, else a local process."""
    try:
        container = NatsContainer("nats:2.11", jetstream=True)
    except DockerException:
        with local_nats(tmp_path_factory.mktemp("nats")) as url:
            yield url
    else:
        with container:
            yield container.nats_uri()


@pytest.fixture
def claude(monkeypatch):
    with MessagesServer() as server:
        monkeypatch.setenv("ANTHROPIC_API_KEY", "test-key")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        yield server
