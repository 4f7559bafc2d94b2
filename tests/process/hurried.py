"""The launcher, without the pauses between a tracker's edits."""

import runpy

from bot.features.fight.cog import trackers

trackers.MERGE_SECONDS = 0.01
trackers.RETRY_SECONDS = (0.05, 0.05, 0.05)
if __name__ == "__main__":  # Each worker loads this file too.
    runpy.run_module("tests.loopback.launcher", run_name="__main__")
