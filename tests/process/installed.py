"""Installs Killroll outside the checkout, and runs a fight on it: `python -m tests.process.installed`

It tries a wheel and then a git URL, both of the last commit. It needs a package index.
"""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.loopback.process import ROOT
from tests.process.club import open_club


async def fight(python, launchers):
    """On a new database in the default place, with nothing of the checkout on the path."""
    async with open_club("", python=python) as club:
        bot = await club.discord.start_bot("run", env={"PYTHONPATH": launchers}, module="launcher")
        channel = club.discord.add_channel()
        await club.do(channel, "encounter start")
        await club.do(channel, "encounter add", name="Kobold", count=2)
        await club.do(channel, "encounter next")
        await club.do(channel, "attack", attacker="Kobold 1", target="Kobold 2")
        await club.do(channel, "encounter end")
        await club.do(channel, "help")
        assert (await club.do(channel, "odds dice", dice="3d6")).message.files
        assert await bot.terminate() == 0 and "Migrated" in bot.output, bot.output


def main(folder):
    def run(*command):
        subprocess.run(command, cwd=folder, check=True)

    pip = (folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check")
    run(sys.executable, "-m", "venv", "venv")
    run("git", "clone", "--quiet", ROOT, "clone")
    run(*pip, "wheel", "--no-deps", "./clone")
    shutil.copy(ROOT / "tests/loopback/launcher.py", folder)
    for source in (*folder.glob("*.whl"), f"git+{ROOT.as_uri()}"):
        run(*pip, "install", "-c", ROOT / "constraints.txt", source)
        run(folder / "venv/bin/killroll", "--version")
        asyncio.run(fight(folder / "venv/bin/python", folder))
        run(*pip, "uninstall", "--yes", "killroll")
        print(f"Ran a fight from {source}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="killroll-") as folder:
        main(Path(folder))
