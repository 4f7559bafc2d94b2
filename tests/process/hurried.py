"""The launcher, without the pauses between a tracker's edits."""

import runpy

from bot.cogs import trackers

trackers.MERGE_SECONDS = 0.01
trackers.RETRY_SECONDS = (0.05, 0.05, 0.05)
runpy.run_module("tests.loopback.launcher", run_name="__main__")
