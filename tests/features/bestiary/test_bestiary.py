import json

import pytest

from tests.table import KOBOLD, MORWULF, labels

ORC = "AC 6, HD 2, Atks axe (1d6)"


def csv_of(*rows):
    return "a.csv", "\n".join(
        ["name,stats,xp", *(f'{name},"{stats}",{xp}' for name, stats, xp in rows)]
    ).encode()


async def shown(person, name, **options):
    answer = await person.do("bestiary show", name=name, **options)
    assert answer.private
    return answer.text


async def own_xp(person):
    monsters = json.loads(await (await person.do("bestiary export")).file())["monsters"]
    return {monster["name"]: monster["xp"] for monster in monsters}


async def test_a_monster_is_its_gms_alone_in_that_server(table):
    added = await table.gm.do("bestiary add", name="Snarl", stats=f"{ORC}, Spec hates elves")
    assert added.private and "200 XP" in added.text and "on rolls: Spec hates elves" in added.text
    assert "already have" in await table.gm.refused("bestiary add", name="SNARL", stats=ORC)
    assert await table.gm.complete("bestiary show", "name", "snar") == ["Snarl"]
    assert "Snarl" not in await table.player.complete("bestiary show", "name", "snar")
    await table.player.refused("bestiary show", name="Snarl")
    await table.player.refused("bestiary export")
    guild = table.env.create_guild("Another club")
    away = type(table.gm)(table, guild.add_member(table.gm.member.user))
    await away.refused("bestiary show", name="Snarl", channel=table.new_channel("hall", guild))


async def test_starters_say_whose_figures_they_are(table):
    assert "the author's figures" in await shown(table.gm, "kobolds")
    assert "Killroll's own figures" in await shown(table.gm, "kobold", system="classic")
    assert "Killroll's own figures" in await shown(table.gm, "Goblin")
    assert "Delta's D&D Hotspot" in await shown(table.gm, "Giant Scorpion", system="classic")
    assert "is a starter" in await table.gm.refused("bestiary delete", name="Kobold")


async def test_a_gms_entry_shadows_the_starter_of_its_game_until_it_is_deleted(table):
    gm = table.gm
    form = await gm.do("bestiary edit", name="Kobold")
    assert "in place of the starter" in (await gm.submit(form, name="Kobold", stats=MORWULF, xp="30")).text
    assert "a starter" in await shown(gm, "Kobold", system="classic")
    await table.fight(players=0)
    await gm.do("encounter edit", combatant="Kobold", stats="P1/A1/K1; Incap 3", state="dead")
    assert "P15" in await shown(gm, "Kobold")
    await gm.tap("Delete", (await gm.do("bestiary delete", name="kob")).last)
    assert "P14" in await shown(gm, "Kobold")
    assert "30" in (await gm.do("encounter end")).text


async def test_an_edit_survives_a_restart_and_a_stale_or_bad_one_changes_nothing(table):
    gm = table.gm
    await gm.do("bestiary add", name="Snarl", stats=f"{KOBOLD}; 8 XP")
    await gm.do("bestiary add", name="Other", stats=KOBOLD)
    taken, bad, form, stale = [await gm.do("bestiary edit", name="Snarl") for _ in range(4)]
    assert (await gm.submit(taken, name="other", stats=KOBOLD, xp="1")).refused
    assert (await gm.submit(bad, name="Snarl", stats=KOBOLD, xp="lots")).refused
    assert await own_xp(gm) == {"Other": 0, "Snarl": 8}
    await table.restart()
    await gm.submit(form, name="Snarl", stats=KOBOLD, xp="1,200")
    assert "changed or deleted" in (await gm.submit(stale, name="Snarl", stats=KOBOLD, xp="2")).text
    assert await own_xp(gm) == {"Other": 0, "Snarl": 1200}


async def test_an_import_with_bad_rows_saves_nothing_and_names_them_all(table):
    file = csv_of(("Good", KOBOLD, 1), *((f"Bad {number}", "strong", 1) for number in range(30)))
    asked = await table.gm.do("bestiary import", file=file)
    assert asked.private and "Row 3, “Bad 0”: That is not a stat line" in asked.text
    assert "no monsters of your own" in await table.gm.refused("bestiary export")
    listed = (await asked.file()).decode()
    assert len(listed.splitlines()) == 30 and "Row 32, “Bad 29”" in listed


@pytest.mark.parametrize(
    ("choice", "after"),
    [("Overwrite", {"A": 2, "B": 2}), ("Skip these", {"A": 1, "B": 2}), ("Cancel", {"A": 1})],
)
async def test_an_import_asks_before_it_overwrites(table, choice, after):
    gm = table.gm
    await gm.do("bestiary add", name="A", stats=KOBOLD, xp=1)
    question = await gm.do("bestiary import", file=csv_of(("A", KOBOLD, 2), ("B", ORC, 2)))
    assert question.private and await own_xp(gm) == {"A": 1}
    await table.restart()
    await gm.tap(choice, question.last)
    assert await own_xp(gm) == after
    assert not (await table.dump())["payloads"]


async def test_a_name_taken_after_the_question_is_asked_about_too(table):
    gm = table.gm
    await gm.do("bestiary add", name="A", stats=KOBOLD, xp=1)
    file = csv_of(("A", KOBOLD, 2), ("B", KOBOLD, 2))
    replaced, question = [await gm.do("bestiary import", file=file) for _ in range(2)]
    assert (await gm.try_tap("Overwrite", replaced.last)).refused
    await gm.do("bestiary add", name="B", stats=KOBOLD, xp=1)
    again = await gm.tap("Overwrite", question.last)
    assert "A, B" in again.text and await own_xp(gm) == {"A": 1, "B": 1}
    await gm.tap("Overwrite", table.newest(gm))
    assert await own_xp(gm) == {"A": 2, "B": 2}


@pytest.mark.parametrize(
    ("system", "stats"), [("explore", "P{}/A3/K0; Incap 12"), ("classic", "AC 6, hp {}, Atks axe (1d6)")]
)
async def test_two_thousand_monsters_import_page_and_are_the_limit(table, system, stats):
    gm = table.gm
    file = csv_of(*((f"Beast {number:04}", stats.format(number % 40 + 1), number) for number in range(2000)))
    assert "Added 2,000 monsters" in (await gm.do("bestiary import", file=file)).text
    assert await gm.complete("bestiary show", "name", "beast 1999") == ["Beast 1999"]
    assert "limit" in await gm.refused("bestiary add", name="One more", stats=ORC)
    assert "limit" in await gm.refused("bestiary import", file=csv_of(("One more", ORC, 1)))
    page = await gm.do("bestiary list", system=system, page=100)
    assert "Beast 1999" in page.text and labels(page.last) == ["Previous", "Next"]
    assert "Starters: Killroll's own figures" in (await gm.tap("Next", page.last)).text
    form = await gm.do("bestiary edit", name="Beast 0001")
    assert not (await gm.submit(form, name="Renamed", stats=ORC, xp="")).refused
    exported = await (await gm.do("bestiary export")).file()
    await gm.tap("Overwrite", (await gm.do("bestiary import", file=("a.json", exported))).last)
    assert await (await gm.do("bestiary export")).file() == exported
