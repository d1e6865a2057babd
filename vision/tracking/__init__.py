"""Follows dice from frame to frame, and reports what has happened to each once they rest.

`tracker` runs these stages, each of which returns a value:

1. `moments`: which frames to examine, and where their `motion` is.
2. `covers`: where hands, sleeves and cups are, and where new dice may be.
3. `detection`: the dice in those places.
4. `tracks`: which die is which, and for how long each has lain still, by its `looks`.
5. `readings`: the value of each die that lies still.
6. `changes`: the chance that each new die was thrown, from its `features`.
7. `reporter`: the report, once there is no reason left for `waiting`.

Every number that they decide by is in `thresholds`.
"""
