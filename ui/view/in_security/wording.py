"""In Security in words: the prompt, and each action with its name, its icon and its effect."""

from collections.abc import Sequence

from companion.core.messages import Message, dice_count, joined, msg, plural, spaced, verbatim
from companion.in_security import moves, stored_names
from companion.in_security.moves import Move
from companion.in_security.rules import (
    GOAL,
    PARTY_STEALS,
    STASH_TWINS,
    Effect,
    InSecurity,
    Phase,
    Player,
    Strength,
)
from companion.storage.table import Step
from ui.view.blocks import pictured, tinted
from ui.view.theme import Tone

TITLES: dict[type, Message] = {
    moves.Hack: msg("Hack"),
    moves.Lucky: msg("Lucky"),
    **{getattr(moves, name): title for name, title in stored_names.ACTIONS.items()},
}
ICONS: dict[type, str] = {  # in the order of the mat
    moves.Hack: "terminal",
    moves.Stash: "vault",
    moves.Job: "handshake",
    moves.Documents: "files",
    moves.Password: "key",
    moves.Deal: "door",
    moves.Encrypt: "lock-key",
    moves.Party: "champagne",
}
FACES: dict[type, tuple[int, ...]] = {
    moves.Stash: (1,),
    moves.Job: (2,),
    moves.Documents: (3, 4),
    moves.Password: (3, 4),
    moves.Deal: (5,),
    moves.Encrypt: (5,),
    moves.Party: (6,),
}
HOUSE_RULES = {
    PARTY_STEALS: msg("Office Party gains only what its target loses"),
    STASH_TWINS: msg("Private Stash counts every die that has a twin"),
}
EFFECTS = {
    None: msg("Nothing is in force"),
    Effect.ENCRYPTION: msg("Encryption: this Hack costs 2"),
    Effect.PARTY: msg("Office Party: no Scavenging this turn"),
}
STRENGTHS = {
    None: msg("Person"),
    Strength.EASY: msg("Easy computer"),
    Strength.STEADY: msg("Steady computer"),
    Strength.HARD: msg("Hard computer"),
}


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")


def secrets_changed(before: InSecurity, after: InSecurity) -> dict[int, int]:
    """Returns what a move has gained or lost each seat whose Secrets it changes."""
    pairs = enumerate(zip(before.players, after.players, strict=True))
    return {at: new.secrets - old.secrets for at, (old, new) in pairs if new.secrets != old.secrets}


def _secrets(change: int) -> Message:
    return plural("{change} Secret", "{change} Secrets", abs(change), change=signed(change))


def label_of(move: Move) -> Message:
    """Returns what tells this move from the others of its action."""
    match move:
        case moves.Stash(identical):
            return msg("Identical dice") if identical else msg("Different values")
        case moves.Job(removed) if removed:
            return msg("Remove a {die}", die=removed)
        case moves.Documents(face) | moves.Password(face):
            return msg("Take the {die}", die=face)
        case moves.Deal(trade):
            return msg("Trade a level") if trade else msg("Decline the trade")
        case moves.Encrypt(turned):
            return (
                msg("Turn a {old} to {new}", old=turned[0], new=turned[1])
                if turned
                else msg("Turn no die")
            )
        case moves.Party(target):
            return verbatim(target)
    return TITLES[type(move)]


def name_of(move: Move) -> Message:
    title, label = TITLES[type(move)], label_of(move)
    if isinstance(move, moves.Documents | moves.Password):
        return msg("{action} with the {die}", action=title, die=move.face)
    if move in (moves.Deal(), moves.Encrypt()):
        return title
    return title if title == label else msg("{action}: {choice}", action=title, choice=label)


def short_effect(position: InSecurity, choices: Sequence[Move]) -> Message:
    """Returns in a few signs what one action does, by whichever of its choices gains the most."""
    best = max(choices, key=lambda move: position.after(move).players[position.turn].secrets)
    after = position.after(best)
    if after.winners:
        return msg("Wins the game") if after.winners == (position.turn,) else winners(after)
    changes = secrets_changed(position, after)
    gain, level = changes.pop(position.turn, 0), after.players[position.turn].access
    rest = [verbatim(f"{after.names[seat]} {signed(n)}") for seat, n in changes.items()]
    if isinstance(best, moves.Party) and len(choices) > 1:
        rest = [msg("a rival −1")]
    elif isinstance(best, moves.Hack):
        rest = [msg("roll {n}", n=after.dice_wanted)]
    elif isinstance(best, moves.Encrypt):
        rest = [msg("next Hack 2")]
    elif level != position.player.access:
        rest = [msg("Access {level}", level=level)]
    if gain and rest:
        return joined(signed(gain), rest[0])
    return rest[0] if rest else _secrets(gain) if gain else msg("No gain")


def why_not(position: InSecurity, kind: type) -> Message | None:
    """Returns why an action cannot be taken now, or None if it can."""
    if position.dice_wanted:
        return msg("The dice must be rolled first.")
    if kind is moves.Hack:
        return position.why_no_hack()
    faces = FACES[kind]
    if reason := position.why_no_pick():
        return reason
    if set(faces) & set(position.pool):
        return None
    one = msg("There is no {die} in the pool.", die=faces[0])
    return one if len(faces) == 1 else msg("There is no 3 or 4 in the pool.")


def winners(position: InSecurity) -> Message:
    names = tuple(position.players[seat].name for seat in position.winners)
    return plural("{names} wins", "{names} share the win", len(names), names=names)


def prompt(position: InSecurity, tone: Tone | None = None) -> Message:
    """Returns who is to do what. With a `tone`, their name is in that colour."""
    name = tinted(position.player.name, tone) if tone else position.player.name
    if position.winners:
        return winners(position)
    if position.phase is Phase.OPENING:
        return msg("{name}, roll one die to begin", name=name)
    if position.dice_wanted:
        return msg("{name}, roll {dice}", name=name, dice=dice_count(position.dice_wanted))
    return {
        (True, True): msg("{name}, take a die or Hack", name=name),
        (True, False): msg("{name}, take a die", name=name),
        (False, True): msg("{name}, you must Hack", name=name),
        (False, False): msg("{name}, you are Lucky", name=name),
    }[not position.why_no_pick(), not position.why_no_hack()]


def whose_turn(position: InSecurity, tone: Tone | None = None) -> Message:
    name = position.player.name
    return msg("{name}’s turn", name=tinted(name, tone) if tone else name)


def advice_mark(tone: Tone) -> Message:
    return pictured(msg("Advice"), "lightbulb", tone)


def turns_played(steps: Sequence[Step]) -> int:
    return sum(isinstance(step.event, moves.Action | moves.Lucky) for step in steps)


def standing_of(player: Player) -> Message:
    return plural(
        "{n} Secret, Access Level {level}",
        "{n} Secrets, Access Level {level}",
        player.secrets,
        level=player.access,
    )


def pool_line(position: InSecurity) -> Message:
    return msg("Pool: {dice}", dice=spaced(position.pool) or msg("empty"))


def standing(position: InSecurity) -> list[Message]:
    """Returns the scores, the pool and whose turn it is."""
    lines = [
        plural(
            "{name}: {n} Secret, Access Level {level}",
            "{name}: {n} Secrets, Access Level {level}",
            p.secrets,
            name=p.name,
            level=p.access,
        )
        for p in position.players
    ]
    lines.append(pool_line(position))
    lines += [EFFECTS[position.effect]] if position.effect else []
    return [*lines, prompt(position)]


def describe(position: InSecurity) -> list[Message]:
    """Returns the position in a few lines, for a terminal."""
    lines = standing(position)
    if position.goal != GOAL:
        lines.insert(0, msg("The winning score is {goal}.", goal=position.goal))
    if position.legal():
        lines.append(msg("Legal: {moves}", moves=tuple(position.legal())))
    return lines
