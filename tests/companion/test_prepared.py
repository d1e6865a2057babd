"""Names, rewards, notes and campaigns, and a Backtrace for each Hacker."""

from dataclasses import replace

import pytest

from companion.core import record
from companion.core.errors import Illegal, Malformed
from companion.intrusion.library import Library, SystemDraft
from companion.intrusion.prepared import PreparedSystem, read_prepared
from companion.intrusion.system import Firewall, Kernel, System
from companion.storage.journal import Journal
from companion.storage.table import Table

VAULT = System(
    (Kernel(1, 2, name="**Core** | CPU 3"),),
    (Firewall(1, 10, name="Black ICE: 黑冰"),),
    "Vault",
    "500 credits\n\nFirewall #2 Encryption: 3",
)
PREPARED = PreparedSystem(VAULT, "管理員是內鬼，別說。\n\n# roll 3\nKernel CPU: 9", "Neon Nights")
PLAIN = "Kernel CPU: 1\nKernel Memory: 2\nFirewall Encryption: 1\nFirewall Authentication: 10\n"
LOCKED = f"Hackers: Acid 1, Agent 47 1\n{PLAIN}roll 1 1\npass\n"


def test_a_saved_system_and_a_draft_come_back_whole():
    library = Library(Journal(None))
    library.save_system(PREPARED)
    assert library.prepared() == [PREPARED]
    broken = replace(VAULT, name="", kernels=(Kernel(1, 2, video_card=5, storage=((8, 3),)),))
    library.keep_draft("a", draft := SystemDraft(replace(PREPARED, system=broken), "Vault"))
    assert library.drafts() == {"a": draft}
    library.keep_draft("a", None)
    assert library.drafts() == {}


def test_a_run_keeps_names_and_reward_but_never_the_notes():
    text = f"Hackers: Acid 1\n{PREPARED.stat_block()}"
    table = Table.begin(Journal(None), record.parse(text).start)
    assert Table.resume(table.journal, table.id).start.system == VAULT
    assert "Format: 2" in table.record()
    assert "內鬼" not in table.record() + repr(table.start)
    assert record.summary(table.position)["reward"] is None
    cracked = record.parse(f"{text}roll 10\nplace 1:10").position
    assert record.summary(cracked)["reward"] == VAULT.reward


def test_a_reward_above_the_ratings_is_no_title():
    system = record.parse(f"Reward: The Heist\n{PLAIN}").start.system
    assert (system.name, system.reward) == ("", "The Heist")


def test_pasted_notes_never_become_the_name_or_an_error():
    text = f"Notes: a mole\n{PLAIN}**Reward:** a key\n## GM notes\nHe lies.\n\n- Often."
    prepared = read_prepared(text)[0]
    assert (prepared.system.name, prepared.system.reward) == ("", "a key")
    assert prepared.notes == "a mole\n\nHe lies.\n\n- Often."
    with pytest.raises(Illegal, match="length of the notes"):
        read_prepared(f"{PLAIN}Notes: {'x' * 10_001}")


@pytest.mark.parametrize(
    ("search", "found"), [("", True), ("NEON ice", True), ("內鬼", True), ("neon door", False)]
)
def test_a_search_needs_every_word_somewhere(search, found):
    assert PREPARED.matches(search) == found


def test_each_hacker_reports_their_own_backtrace():
    half = record.parse(f"{LOCKED}backtrace agent 47 0")
    assert (half.position.awaiting, half.position.unreported) == ("backtrace", ["Acid"])
    text = record.write(half.start, half.events)
    assert ("Format: 2" in text, text.splitlines()[-1]) == (True, "backtrace Agent 47 0")
    end = record.summary(record.parse(f"{text}backtrace Acid 3").position)
    assert (end["awaiting"], end["tiers_rolled"], end["tier_rolled"]) == (None, [3, 0], 0)
    with pytest.raises(Illegal, match="reported a Tier already"):
        record.parse(f"{text}backtrace Agent 47 5")
    with pytest.raises(Malformed, match="Acid, Agent 47"):
        record.parse(f"{text}backtrace Burn 5")


def test_one_tier_for_all_hackers_keeps_its_meaning_and_format():
    read = record.parse(f"{LOCKED}backtrace 2")
    assert (read.position.awaiting, read.position.tier_rolled) == (None, 2)
    assert "Format: 1" in record.write(read.start, read.events)
