"""ministack on loopback with IAM enforced, and the environment that points every AWS tool at it."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import boto3

REGION = "eu-west-1"
T = TypeVar("T")


def eventually(what: str, probe: Callable[[], T | None], seconds: float = 90) -> T:
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"after {seconds} s, still waiting until {what}"
        time.sleep(0.3)
    return found


def free_port() -> int:
    """Leaves the port in TIME_WAIT, so that no other test is given it before its server starts."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
        return address[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Emulator:
    port: int
    environment: dict[str, str]
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def client(self, service: str, region: str = REGION) -> Any:
        session = boto3.Session("test", "test", region_name=region)
        return session.client(service, endpoint_url=self.url)


@contextmanager
def running(directory: Path) -> Iterator[Emulator]:
    port = free_port()
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(directory),
        "TMPDIR": str(directory),
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": REGION,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    # Its defaults bind every interface, leave IAM off and look for Docker.
    settings = {
        "AUTH": "true",
        "BIND_HOST": "127.0.0.1",
        "GATEWAY_PORT": str(port),
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "DOCKER_HOST": f"unix://{directory}/no-docker",
    }
    with (directory / "ministack.log").open("w") as log:
        process = subprocess.Popen(
            ["ministack"],
            env=environment | settings,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        eventually("ministack listens", lambda: is_listening(port))
        yield Emulator(port, environment, process.pid)
    finally:
        # The whole group, because the functions are its children.
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
