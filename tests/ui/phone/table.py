"""A Controller that serves phones, and phones that reach it with neither a browser nor HTTP."""

import json

from tests.ui.control.harness import Host, Screen
from ui.commands.phones import ChooseRole
from ui.phone import wire
from ui.phone.guard import Entrance
from ui.phone.hosting import Hosting


class Table:
    def __init__(self, folder):
        self._folder = folder
        self._start()

    def _start(self):
        self.host = Host(self._folder)
        self.controller, self.hosting = self.host.controller, Hosting(self.host.controller)
        self.hosting.start("127.0.0.1", port=0, roams=False)

    def close(self):
        self.hosting.stop()
        self.controller.stop()
        assert [fault.read_text() for fault in self._folder.glob("last-fault.txt")] == []

    def restart(self):
        self.close()
        self._start()

    def app(self):
        return self.host.screen(kind="app")

    def phone(self, kind="table", name="", run="", **report):
        """Lets a phone in and gives it a role. With no kind it has yet to choose one."""
        entrance = Entrance(kind == "host", run)
        phone = Guest(self, self.hosting.server.sessions.register(entrance), entrance, **report)
        if kind and not (entrance.host or run):
            phone.send(ChooseRole(kind, name))
        return phone


class Guest(Screen):
    """A phone's session. It keeps every message that it is sent, as its stream would get them."""

    def __init__(self, table, code, entrance, **report):
        self._table, self.code, self._entrance, self.heard = table, code, entrance, []
        self.connect(**report)

    def connect(self, **report):
        self._sessions, self.ended = self._table.hosting.server.sessions, False
        self.session = self._sessions.admit(self.code, self._entrance)
        super().__init__(self.session.device, (360, 640))
        self._sessions.listen(self.session, wire.read_report(json.dumps(report)), self)
        return self

    def disconnect(self):
        self._sessions.unlisten(self.code, self)

    def __call__(self, message):
        self.heard.append(message)

    def end(self):
        self.ended = True

    @property
    def message(self):
        self._table.host.wait(0.1)
        return json.loads(self.heard[-1])

    def request(self, command, data=b"", **more):
        """Sends a command as the page does, and says whether it was done."""
        sent = {"command": command, "stamp": self.message["scene"]["stamp"], **more}
        return self.session.send(wire.read_request(wire.to_json(sent)), data)


def found_in(value, key):
    """Yields what every object in some JSON has under this key."""
    if isinstance(value, dict) and key in value:
        yield value[key]
    for item in value.values() if isinstance(value, dict) else value:
        yield from found_in(item, key) if isinstance(item, dict | list) else ()
