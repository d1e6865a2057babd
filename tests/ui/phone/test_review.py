from tests.ui.control.test_review import BLUNDER


def test_exploring_a_review_and_trying_the_better_move(serve, join):
    server = serve(BLUNDER)
    phone = join(server)
    phone.tap("Review").shows("Turning points")
    box = phone.top.locator("svg").first.bounding_box()
    phone.touch((box["x"] + box["width"] * 0.74, box["y"] + box["height"] / 2))
    phone.shows("Turn 2, Bo")
    phone.top.get_by_role("slider").fill("4")
    phone.shows("The end")
    phone.tap("Previous").shows("Turn 2, Bo")
    phone.tap("Turn 1, Ada: mistake").shows("Played, -")
    phone.tap("Try from here").shows("Nothing here is saved")
    phone.tap("Classified Documents").shows("Ada wins")
    phone.tap("Stop trying").shows("Bo wins")
