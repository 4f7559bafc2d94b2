"""Options that many commands share."""

from discord.app_commands import Range

Name = Range[str, 1, 200]  # Longer than any name, so that the refusal can say why.
Names = Range[str, 1, 2000]
StatLine = Range[str, 1, 2000]
Rolled = Range[str, 1, 4000]
Measure = Range[str, 1, 60]
Modifier = Range[int, -99, 99]

ROLLED = "Faces from real dice, in order, such as 7 2, 5 6"
