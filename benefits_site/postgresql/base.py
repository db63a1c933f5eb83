"""Django's PostgreSQL backend, with a pool that recovers from a database restart in one step.

With the stock backend the first requests after a restart time out, which `benchmark resilience` shows.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection, pool = super().get_new_connection(conn_params), self.pool
        if pool is None:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            # The rest are dead too. CONN_HEALTH_CHECKS would find that out one at a time, pausing until it timed out.
            pool.putconn(connection)
            pool.drain()
            return super().get_new_connection(conn_params)
        return connection
