"""Follows In Security by what is done with the real dice.

Each report of the camera goes through these stages, and each stage returns a value:

1. `handling`: what has changed on the table, whatever it means.
2. `pool`: which real dice may now be the pool.
3. `picks` and `rolls`: which legal events would make that pool. Each answer is an `explanation`.
4. `taps`: those explanations, with the events that people and computers have played.
5. `search`: the cheapest explanations, which are kept for the next report.
6. `follower` enters the events that they share, and `display` says what is left for a person.

Every number that they decide by is in `costs`.
"""

from companion.in_security.following.costs import Costs
from companion.in_security.following.follower import InSecurityFollower

__all__ = ["Costs", "InSecurityFollower"]
