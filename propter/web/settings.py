"""How a server is set up. `--help` shows these defaults, so nothing heavy is imported here."""

from dataclasses import dataclass

LONGEST_BODY = 2**20  # bytes
LONGEST_URL = 2**16
BODY_SECONDS = 30
MOST_WAITING = 32  # requests in each queue
MOST_CONNECTIONS = 256


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    allowed_hosts: tuple[str, ...] = ()
    allow_writing: bool = False
    timeout: float = 30
    max_memory: int = 1024  # megabytes
    max_result: int = 64
    max_queries: int = 4
