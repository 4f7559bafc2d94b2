"""The launcher, for a bot that is killed just after a deletion's first commit."""

import os
import runpy
import signal

from bot.store import personal

personal.fights_of = lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
runpy.run_module("tests.loopback.launcher", run_name="__main__")
