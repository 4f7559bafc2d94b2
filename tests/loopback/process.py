"""A bot in a process of its own."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]


class BotProcess:
    def __init__(self, process, log):
        self._process, self._log = process, log
        self.pid = process.pid

    @classmethod
    async def start(cls, python, module, args, env, log):
        """It runs in the log's folder, so a developer's own settings and database stay out of reach."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("KILLROLL_")}
        home = {"PYTHONPATH": ROOT, "HOME": log.parent, "XDG_DATA_HOME": log.parent}
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                *(python, "-u", "-m", module, *map(str, args)),
                env={name: str(value) for name, value in (inherited | home | env).items()},
                cwd=log.parent,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return cls(process, log)

    @property
    def output(self):
        """Standard output and error, so far."""
        return self._log.read_text(errors="replace")

    @property
    def returncode(self):
        return self._process.returncode

    def children(self):
        """Their process ids. It reads /proc."""
        found = []
        for task in Path(f"/proc/{self.pid}/task").glob("*/children"):
            with suppress(OSError):
                found += map(int, task.read_text().split())
        return found

    async def wait(self, seconds=30):
        """The exit code."""
        return await asyncio.wait_for(self._process.wait(), seconds)

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def terminate(self):
        return await self.stop(signal.SIGTERM)

    async def stop(self, signal_number):
        with suppress(ProcessLookupError):
            self._process.send_signal(signal_number)
        return await self.wait()
