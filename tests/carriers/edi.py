"""Runs `export_carrier`, and reads an 834 as a carrier would. Every 834 goes through pyx12 on the way."""

import csv
import io
from dataclasses import dataclass, field
from datetime import date
from unittest.mock import patch

from django.core.management import call_command
from pyx12 import map_if, x12n_document
from pyx12.params import params

# pyx12 would parse its maps again for each file.
_maps, _load_map = {}, map_if.load_map_file


def _cached_map(name, *rest):
    return _maps.get(name) or _maps.setdefault(name, _load_map(name, *rest))


def check_syntax(text):
    answer = io.StringIO()
    with patch.object(map_if, "load_map_file", _cached_map):
        assert x12n_document.x12n_document(params(), io.StringIO(text), answer, None), answer.getvalue() + text
    assert "*~" not in text
    assert text == text.upper()


def run(*options, format="834", carrier="NATIONAL"):
    out, err = io.StringIO(), io.StringIO()
    call_command("export_carrier", "--carrier", carrier, "--format", format, *options, stdout=out, stderr=err)
    if format == "834" and out.getvalue():
        check_syntax(out.getvalue())
    return out.getvalue(), err.getvalue()


def send(*options):
    """The members of a changes file, which is marked as sent."""
    return members(run("--changes", "--mark-sent", *options)[0])


def rows(*options):
    return list(csv.DictReader(io.StringIO(run(*options, format="csv")[0])))


@dataclass
class Loop:
    """A member, or one of their plans."""

    segments: list = field(default_factory=list)
    plans: list = field(default_factory=list)

    def find(self, start):
        """The rest of the segment that begins so."""
        return next((each.removeprefix(start) for each in self.segments if each.startswith(start)), None)

    def date(self, qualifier):
        return (found := self.find(f"DTP*{qualifier}*D8*")) and date.fromisoformat(found)

    @property
    def head(self):
        return self.segments[0].split("*")

    @property
    def action(self):
        return "*".join(self.head[1:5])

    @property
    def coverage(self):
        return [" ".join(plan.segments).replace("DTP*", "").replace("*D8*", ":") for plan in self.plans]


def members(text):
    found, loop = [], None
    for segment in text.split("~\n"):
        if segment.startswith("INS*"):
            found.append(loop := Loop())
        elif segment.startswith("HD*"):
            found[-1].plans.append(loop := Loop())
        elif segment.startswith("SE*"):
            loop = None
        if loop:
            loop.segments.append(segment)
    return found


@dataclass
class Cover:
    plan: str
    last_day: date
    tiers: dict


class ModelCarrier:
    """Loads changes files, and refuses any that contradicts what it holds."""

    def __init__(self):
        self.people, self.covers = {}, {}

    def load(self, changes):
        for member in changes:
            who = member.find("REF*0F*"), member.find("REF*23*")
            if member.head[3] != "021":
                assert who in self.people
            if old_name := member.find("NM1*70*"):
                assert old_name == self.people[who][0]
            self.people[who] = details(member)
            for plan in member.plans:
                self._load(who, plan)
            if last_day := member.date("357"):
                assert who[1] is None
                assert not any(plan.date("349") for plan in member.plans)
                for (other, _, _), cover in self.covers.items():
                    cover.last_day = min(cover.last_day, last_day) if other[0] == who[0] else cover.last_day
        for (who, line, first), cover in self.covers.items():
            later = [day for other, kind, day in self.covers if (other, kind) == (who, line) and day > first]
            assert cover.last_day < min(later, default=date.max) or not later

    def _load(self, who, plan):
        _, action, _, line, code, tier = [*plan.head, ""][:6]
        first, last = plan.date("348"), plan.date("349") or date.max
        assert bool(tier) == (who[1] is None)
        if action == "021":
            assert (who, line, first) not in self.covers
            self.covers[who, line, first] = Cover(code, last, {first: tier})
            return
        cover = self.covers[who, line, first]
        if action == "001":
            since = plan.date("303") or first
            cover.plan, cover.tiers = code, {day: x for day, x in cover.tiers.items() if day < since} | {since: tier}
            return
        assert last > cover.last_day if action == "025" else last <= cover.last_day
        cover.last_day, cover.tiers = last, {day: x for day, x in cover.tiers.items() if day <= last}
        if last < first:
            del self.covers[who, line, first]

    def members_on(self, day):
        return {
            (who, line, first): (self.people[who], cover.plan, cover.last_day, _from(day, cover.tiers))
            for (who, line, first), cover in self.covers.items()
            if cover.last_day >= day
        }


def details(member):
    return member.find("NM1*IL*"), member.find("DMG*"), member.find("N3*")


def listed_on(day, full):
    """A full file's members, in the form of `ModelCarrier.members_on`."""
    found = {}
    for member in full:
        for plan in (each for each in member.plans if (each.date("349") or date.max) >= day):
            key = (member.find("REF*0F*"), member.find("REF*23*")), plan.head[3], plan.date("348")
            entry = found.setdefault(key, (details(member), plan.head[4], plan.date("349") or date.max, {}))
            entry[3][plan.date("303") or plan.date("348")] = [*plan.head, ""][5]
    return {key: (*entry[:3], _from(day, entry[3])) for key, entry in found.items()}


def _from(day, tiers):
    """The tier on that day, and each change to it afterward."""
    steps = []
    for since, tier in sorted(tiers.items()):
        if since <= day:
            steps = [(day, tier)]
        elif not steps or steps[-1][1] != tier:
            steps.append((since, tier))
    return steps
