"""Follows In Security by what is done with the real dice.

`handling` says what happened between two observations, `pool` which dice may now be the pool,
and `picks` and `rolls` which events would explain that. `successors` puts those together for one
`hypothesis`, and `search` keeps the likeliest hypotheses.
`told` fits in taps and computers' moves, and `evidence` runs the search again after each.
`follower` enters what the explanations agree on, and `display` says what is left for a person.
"""

from companion.in_security.following.follower import InSecurityFollower

__all__ = ["InSecurityFollower"]
