"""Choosing who makes a run, and editing a saved Hacker."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.errors import GameError
from companion.core.messages import Message, dice_count, msg, verbatim
from companion.intrusion.library import Character
from companion.intrusion.system import MOST_DICE
from companion.intrusion.team import Team, TeamMember
from ui.commands.systems import (
    CountTrait,
    DeleteHacker,
    EditHacker,
    PickHacker,
    SaveHacker,
    SetGuestPool,
    SetSituation,
    SetTraitDice,
)
from ui.view.blocks import (
    Block,
    Box,
    Button,
    Dialog,
    Field,
    Text,
    aside,
    blocks,
    flow,
    panel,
    row,
    stepper,
)
from ui.view.intrusion import naming

WHO = msg("Who is hacking?")
GUEST = msg("Hacker")
TYPED = "hackers"  # the name of the field for Hackers who are not saved
MOST_TRAITS = 12
POOLS, BONUSES = range(1, MOST_DICE + 1), range(-MOST_DICE, MOST_DICE + 1)


def summary(team: Team) -> Message:
    """Returns who is hacking with how many dice, or else why that is not clear."""
    try:
        hackers = team.hackers()
    except GameError as error:
        return error.message
    names = tuple(hacker.name for hacker in hackers) if team.named else GUEST
    return msg("{name} ({dice})", name=names, dice=dice_count(team.pool or 0))


def _in_this_run(member: TeamMember) -> Box:
    (name, pool), traits = member.hacker, member.character.traits
    rolls = msg("{name} rolls {dice} in this run", name=name, dice=dice_count(pool))
    edit = Button(msg("Edit {name}", name=name), EditHacker(name), icon="pencil-simple", quiet=True)
    counted = (
        Button(
            verbatim(f"{trait} {dice}") if trait else dice_count(dice),
            CountTrait(name, at, at in member.left_out),
            selected=at not in member.left_out,
        )
        for at, (trait, dice) in enumerate(traits)
    )
    situation = msg("Dice for the situation")
    return panel(
        row(Text(rolls, "strong", "action", grow=1), edit),
        flow(counted) if traits[1:] else None,
        stepper(situation, member.situation, BONUSES, partial(SetSituation, name)),
        padding=(12, 6),
        gap=4,
    )


def choosing(team: Team, saved: Sequence[Character]) -> Iterator[Block]:
    """Yields the saved Hackers to tick, and the ways to name others or just a number of dice."""

    def tick(character: Character) -> Button:
        chosen = team.member(character.name) is not None
        label = naming.with_pools([character.hacker])
        return Button(label, PickHacker(character.name, not chosen), selected=chosen)

    if saved[1:]:
        yield aside(msg("Pick one or several. Their pools add up."))
    yield flow(map(tick, saved), Button(msg("New Hacker"), EditHacker(), icon="user-plus"))
    yield from map(_in_this_run, team.members)
    label = msg("Hackers and their pools")
    yield Field(TYPED, label, team.typed, msg("Like this: Acid 12, Burn 9"))
    if not team.named:
        pool = stepper(msg("Or just a pool of"), team.guest_pool, POOLS, SetGuestPool)
        yield panel(pool, padding=(12, 6))


def editor(character: Character, saved: bool) -> Dialog:
    """Returns the form for a saved Hacker: a name, and one number or traits that add up."""

    def trait(at: int, dice: int) -> Box:
        hint = msg("Trait") if at else msg("Whole pool")
        name = Field(f"trait {at}", msg("Trait {n}", n=at + 1), hint=hint, labelled=False, grow=1)
        count = stepper(msg("Dice"), dice, BONUSES, partial(SetTraitDice, at)).blocks[1:]
        remove = SetTraitDice(at, None) if character.traits[1:] else None
        return row(name, count, Button(msg("Remove"), remove, icon="trash", quiet=True), gap=2)

    count = len(character.traits)
    add = SetTraitDice(count, 1) if count < MOST_TRAITS else None
    total = msg("Pool: {dice}", dice=dice_count(character.hacker.pool))
    pool = Text(total, "strong", align="right", grow=1)
    parts = blocks(
        Field("name", msg("Name")),
        aside(msg("Give the whole pool, or traits that add up to it, such as Cunning 4.")),
        (trait(at, dice) for at, (_, dice) in enumerate(character.traits)),
        row(Button(msg("Add a trait"), add, icon="plus", repeats=True), pool),
    )
    delete = Button(msg("Delete"), DeleteHacker(), tone="danger") if saved else None
    save = Button(msg("Save"), SaveHacker(), solid=True, grow=1)
    return Dialog(
        msg("Edit the Hacker") if saved else msg("New Hacker"), parts, blocks(delete, save)
    )
