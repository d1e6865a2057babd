from companion.core import record
from tests.ui.control.test_group import won_by


def test_statistics_the_roster_and_a_rematch_with_other_seats(serve, join):
    server = serve()
    controller = server.sessions.controller
    for read in map(record.parse, (won_by("Di", "Bo"), won_by("Ada", "Bo", "Cy"))):
        server.sessions.call(lambda read=read: controller.begin(read.start, read.events)).result()
    phone = join(server, "GM").tap("Statistics", "Everyone", "Bo")
    phone.shows("Bo won 0 and Ada won 1, in 1 game together")
    phone.tap("Close", "Menu", "Saved games", "Players", "Di")
    phone.top.get_by_label("Name").fill("Dee")
    phone.tap("Rename").shows("Di is now Dee.")
    phone.tap("Close", "Rematch with changes", "Bo", "Dee")
    phone.tap(phone.top.get_by_label("Up", exact=True).last, "Start")
    names = server.sessions.call(lambda: controller.current.table.position.names).result()
    assert names == ["Ada", "Dee", "Cy"]
