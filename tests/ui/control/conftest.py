import pytest

from tests.ui.control.harness import Host


@pytest.fixture
def open_host(tmp_path):
    """Starts a Controller on one data folder, stopping the last one first."""
    hosts = []

    def start():
        if hosts:
            hosts.pop().controller.stop()
        hosts.append(Host(tmp_path))
        return hosts[0]

    yield start
    for host in hosts:
        host.controller.stop()


@pytest.fixture
def host(open_host):
    return open_host()
