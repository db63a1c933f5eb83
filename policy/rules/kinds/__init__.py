"""The kinds of benefit. All that differs between them is behind `Kind`: see docs/architecture.md to add one."""

from policy.rules.kinds.account import AccountKind
from policy.rules.kinds.amount import AmountKind
from policy.rules.kinds.base import Kind
from policy.rules.kinds.pay import PayKind
from policy.rules.kinds.people import PeopleKind

KINDS: dict[str, Kind] = {kind.code: kind for kind in (PeopleKind(), AmountKind(), PayKind(), AccountKind())}
