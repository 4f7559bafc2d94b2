"""A classic party of four, for the tests of powers."""

FIRST_LEVEL = {
    "Bron": "Fighter 1, AC 4, hp 12, Atks sword (1d8) or bow (1d6)",
    "Odo": "Cleric 1, AC 4, hp 6, Atks mace (1d6)",
    "Mira": "Wizard 1, AC 9, hp 3, Atks dagger (1d4), Spells: Sleep",
    "Pip": "Thief 1, AC 7, hp 4, Atks dagger (1d4)",
}


async def gather(table, **lines):
    """Starts a classic fight with a character for each player in turn. Round 1 has not begun."""
    await table.gm.do("settings", system="classic")
    await table.gm.do("encounter start")
    for player, (name, line) in zip(table.players, (lines or FIRST_LEVEL).items(), strict=False):
        await player.do("sheet create", name=name, stats=line)
        await player.do("encounter join")


async def effects(person):
    return {name: [e["name"] for e in c["effects"]] for name, c in (await person.combatants()).items()}


async def states(person):
    return {name: combatant["state"] for name, combatant in (await person.combatants()).items()}
