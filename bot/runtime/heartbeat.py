"""A file that the running bot keeps fresh while it has both Discord and its database."""

import hashlib
import time

from platformdirs import user_cache_path

from bot.runtime.config import Config

BEAT_SECONDS = 10
STALE_AFTER_SECONDS = 4 * BEAT_SECONDS


class Heartbeat:
    """Processes with the same database and shards share one."""

    def __init__(self, config: Config) -> None:
        name = hashlib.sha256(f"{config.database()} {config.shard_ids}".encode()).hexdigest()[:16]
        self._file = user_cache_path("killroll", appauthor=False) / f"alive-{name}"

    def beat(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.touch()

    def stop(self) -> None:
        self._file.unlink(missing_ok=True)

    def is_fresh(self) -> bool:
        try:
            return time.time() - self._file.stat().st_mtime < STALE_AFTER_SECONDS
        except FileNotFoundError:
            return False
