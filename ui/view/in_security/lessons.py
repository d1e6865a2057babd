"""The guided first game of In Security: a short race against the easy computer."""

from collections.abc import Callable, Iterator

from companion.core.messages import Message, msg
from companion.in_security import moves
from companion.in_security.rules import GOAL, Effect, InSecurity, Phase, Strength
from ui.view.in_security import rules_text
from ui.view.in_security.telling import drawn
from ui.view.in_security.wording import FACES, TITLES
from ui.view.play.guide import NOT_KEPT, ROLLING, Guide, Lesson

FIRST_SECRETS, SHORT_GOAL = 2, 9
LEVELS = Lesson(
    msg("Now or later"),
    msg(
        "A 3 or a 4 has two uses. Classified Documents gains as many Secrets as your Access Level, "
        "the small die by your score. Password Database raises that level for later."
    ),
)
MISTAKES = Lesson(
    msg("Nothing is lost by a slip"),
    msg(
        "Undo takes any move back. If the app and the table disagree, tap a player or open the menu."
    ),
)


def _their_turn(position: InSecurity) -> Iterator[Lesson]:
    name = position.player.name
    if position.phase is Phase.TURN and not position.why_no_pick():
        passing = msg(
            "The die that you took goes to the reserve. The others stay as they lie, and {name} may "
            "take one for free. So what you leave matters as much as what you take.",
            name=name,
        )
        yield Lesson(rules_text.LEFTOVERS.title, passing)
    yield Lesson(
        msg("{name} plays by the same rules", name=name),
        msg("Watch which die it takes. With real dice, then make your pool match the screen's."),
    )


def _turn(position: InSecurity) -> Iterator[Lesson]:
    """Yields what there is to say before a Hack or a Scavenge."""
    if position.legal() == [moves.Lucky()]:
        yield Lesson(rules_text.LUCKY.title, rules_text.LUCKY.text)
    if position.effect is Effect.PARTY:
        yield Lesson(
            msg("After an Office Party"),
            msg("The last player took a 6, so for this one turn you cannot Scavenge."),
        )
    elif position.pool:
        yield Lesson(
            msg("Scavenge or Hack"),
            msg(
                "You were left {pool}. Scavenge: take one of these for free. Or Hack: pay, add three "
                "dice from the reserve, and roll them all.",
                pool=drawn(position.pool),
            ),
        )
    else:
        yield Lesson(
            msg("First to {goal} Secrets wins", goal=position.goal),
            msg(
                "You are {name}. You gain Secrets by taking dice from a shared pool. It is empty, so "
                "tap Hack: that costs 1 Secret, and rolls three dice.",
                name=position.player.name,
            ),
        )
    if position.effect is Effect.ENCRYPTION:
        yield Lesson(
            msg("After an Encryption"),
            msg("The last player encrypted with a 5, so for this one turn a Hack costs 2."),
        )


def _picking(position: InSecurity) -> Iterator[Lesson]:
    """Yields what there is to say of the dice that can be taken."""
    rival = position.players[position.following]
    if position.phase is Phase.PICKING:
        yield Lesson(
            msg("Take one die"),
            msg("Each face has its own action, and the mat shows what it would gain. Tap one."),
        )
    if len(position.pool) > 1 and rival.secrets >= position.goal - 2:
        yield Lesson(
            msg("Mind what you leave"),
            msg(
                "{name} is close to winning, and gets your leftovers. Take the die that would help "
                "it most, or use an Office Party so that it cannot Scavenge.",
                name=rival.name,
            ),
        )
    if {3, 4} & set(position.pool):
        yield LEVELS
    rules = rules_text.actions(rules_text.in_force(position))
    deal = [moves.Deal] if position.player.access > 1 else []
    for kind in (moves.Stash, moves.Party, moves.Job, moves.Encrypt, *deal):
        if FACES[kind][0] in position.pool:
            yield Lesson(TITLES[kind], rules[kind].text)


class InSecurityGuide(Guide[InSecurity]):
    def start(self, words: Callable[[Message], str]) -> InSecurity:
        return InSecurity.start(
            [words(msg("Rookie")), words(msg("Robot"))],
            secrets=[FIRST_SECRETS] * 2,
            pool=(),
            computers=[(1, Strength.EASY)],
            goal=SHORT_GOAL,
        )

    def lessons(self, position: InSecurity) -> Iterator[Lesson]:
        if position.winners:
            ending = msg(
                "A full game goes to {goal} Secrets, and opens with one die as the pool. The menu has "
                "all the rules. {not_kept}",
                goal=GOAL,
                not_kept=NOT_KEPT,
            )
            yield Lesson(msg("That is the whole game"), ending)
        elif position.turn in dict(position.computers):
            yield from _their_turn(position)
        elif position.dice_wanted:
            shared = msg(
                "The dice in play are the pool, and the rest of the six are the reserve. {rolling}",
                rolling=ROLLING,
            )
            yield Lesson(rules_text.POOL.title, shared)
            yield Lesson(msg("Roll the whole pool"), ROLLING)
        else:
            yield from _turn(position) if position.phase is Phase.TURN else ()
            yield from () if position.why_no_pick() else _picking(position)
            yield MISTAKES
            goal = msg(
                "Take Secrets, and leave little. The first to {goal} wins.", goal=position.goal
            )
            yield Lesson(msg("Play on"), goal)
