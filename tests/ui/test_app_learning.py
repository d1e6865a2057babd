"""The rules and the guided game in the app."""


def test_the_rules_open_from_home_and_a_form_and_a_guided_game_starts(open_app):
    app = open_app()
    for text in ("Rules", "In Security"):
        app.tap(text)
    assert app.shows("Your leftovers pass on")
    for text in ("Close", "In Security", "Private Stash counts every die that has a twin", "Rules"):
        app.tap(text)
    assert app.shows("Identical dice: 4")
    for text in ("Close", "Back", "Intrusion", "Rules"):
        app.tap(text)
    assert app.shows("Rules of Intrusion")
    for text in ("Close", "Back", "Learn to play", "Intrusion", "Roll virtually"):
        app.tap(text)
    assert app.shows("A Firewall takes one number")
