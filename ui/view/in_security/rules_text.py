"""The rules of In Security in short, with the house rules that are in force."""

from companion.core.messages import msg
from companion.in_security import moves
from companion.in_security.rules import GOAL, PARTY_STEALS, STASH_TWINS, InSecurity
from ui.view.in_security.wording import FACES, ICONS, TITLES
from ui.view.play.rules import HouseRules, Rule, picture, shown

POOL = Rule(
    msg("The pool and the reserve"),
    msg(
        "Everyone shares six dice. Those in the middle are the pool, and the others lie aside as the "
        "reserve. The game opens with one die rolled as the pool."
    ),
    picture(shown(msg("The pool"), (2, 5)), shown(msg("The reserve"), (0, 0, 0, 0))),
)
LEFTOVERS = Rule(
    msg("Your leftovers pass on"),
    msg(
        "On your turn you Scavenge or Hack, and take one die, which goes to the reserve. The rest "
        "stay as they lie, and are the next player's pool. So choose by what you leave as well as "
        "by what you gain."
    ),
    picture(
        shown(msg("You take the 4"), (2, 4, 5, 5, 6), lit=[1]),
        shown(msg("The next player may take one of these for free"), (2, 5, 5, 6)),
    ),
)
SCAVENGE = Rule(
    msg("Scavenge"), msg("Take a die from the pool as you found it, for free, and use its action.")
)
HACK = Rule(
    TITLES[moves.Hack],
    msg(
        "Pay 1 Secret, add three dice from the reserve (to six at most) and roll the whole pool. "
        "Then take a die and use its action."
    ),
    picture(
        shown(msg("Two dice, and three from the reserve"), (2, 5, 0, 0, 0)),
        shown(msg("All five are rolled"), (2, 4, 5, 5, 6)),
    ),
    icon=ICONS[moves.Hack],
)
LUCKY = Rule(
    TITLES[moves.Lucky],
    msg("If you can neither Hack nor Scavenge, you gain 1 Secret and your turn ends."),
)


def in_force(position: InSecurity) -> HouseRules:
    return HouseRules(position.options, position.goal)


def actions(house: HouseRules) -> dict[type, Rule]:
    """Returns the rule of each action that a die has."""
    options, goal = house.options, house.goal or GOAL
    stash = msg(
        "With a 1. Count the dice that remain in one of two ways, the largest set of "
        "equal ones or the different values, and gain that many Secrets."
    )
    twins = msg(
        "With a 1. Count the dice that remain in one of two ways, all that have a twin (a house "
        "rule) or the different values, and gain that many Secrets."
    )
    party = msg(
        "With a 6. Gain 1, and name a player who loses 1. There is no Scavenging on the next turn."
    )
    steals = msg(
        "With a 6. Take 1 Secret from a player, and gain nothing if they have none (a house rule). "
        "There is no Scavenging on the next turn."
    )
    texts = {
        moves.Stash: twins if STASH_TWINS in options else stash,
        moves.Job: msg(
            "With a 2. You and the player before you gain 1 each, and you discard one more "
            "die if any remains. If you both reach {goal}, the higher Access Level wins.",
            goal=goal,
        ),
        moves.Documents: msg(
            "With a 3 or a 4. Your Access Level is the number of Secrets that you gain."
        ),
        moves.Password: msg("With a 3 or a 4. Go up one Access Level, to 6 at most."),
        moves.Deal: msg("With a 5. From Level 2 up, you may give up a level to gain 3 Secrets."),
        moves.Encrypt: msg(
            "With a 5. Gain 1, and turn one remaining die if you like. A Hack on the next "
            "turn costs 2."
        ),
        moves.Party: steals if PARTY_STEALS in options else party,
    }
    return {kind: Rule(TITLES[kind], text) for kind, text in texts.items()}


def rules(house: HouseRules) -> list[Rule]:
    goal = msg(
        "Reach {goal} Secrets first. Everyone starts on Access Level 1, with two Secrets "
        "fewer than there are players.",
        goal=house.goal or GOAL,
    )
    equal = range(4 if STASH_TWINS in house.options else 2)
    counting = picture(
        shown(msg("Identical dice: {n}", n=len(equal)), (2, 2, 5, 5, 6), lit=equal),
        shown(msg("Different values: {n}", n=3), (2, 2, 5, 5, 6), lit=(0, 2, 4)),
    )
    pictured = (
        rule._replace(
            faces=FACES[kind], icon=ICONS[kind], picture=counting if kind is moves.Stash else ()
        )
        for kind, rule in actions(house).items()
    )
    return [Rule(msg("The goal"), goal), POOL, LEFTOVERS, SCAVENGE, HACK, LUCKY, *pictured]
