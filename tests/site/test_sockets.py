import select
import socket
import sys
from contextlib import ExitStack

import pytest
from django.core.management.base import CommandError

from benefits_site import server


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux deals connections out")
def test_each_web_process_gets_connections_and_a_second_server_is_refused():
    with ExitStack() as stack:
        listeners = [stack.enter_context(each) for [each] in server._one_set_each(server._listen("127.0.0.1", 0), 2)]
        address = listeners[0].getsockname()
        for _ in range(40):
            stack.enter_context(socket.create_connection(address))

        assert listeners[0] is not listeners[1]
        assert select.select(listeners, [], [], 0)[0] == listeners
        with pytest.raises(CommandError, match="in use"):
            server._listen(*address)
