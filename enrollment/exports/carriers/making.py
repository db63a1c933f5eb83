"""Making a carrier's file, a few hundred employees at a time."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Max

from enrollment.exports.carriers import files, gaps, x12
from enrollment.exports.carriers.changes import Comparison
from enrollment.exports.carriers.files import NoFile
from enrollment.exports.carriers.members import HOUSEHOLDS, SUBSCRIBER, Address, Household, Member
from enrollment.exports.carriers.parties import Parties
from enrollment.exports.carriers.reading import Reader, address_of
from enrollment.models import CarrierFile, CarrierFilePart
from policy import catalog as catalogs
from policy.directory import ssns
from policy.directory.vault import Vault
from policy.jobs import running
from policy.jobs.work import Stop, Work
from policy.models import Carrier, Employee, Employer, Job
from policy.rules.dates import long_date
from policy.rules.wording import listing

#: An employee's part is their primary key divided by this. Sent files depend on it, so it never changes.
PART_SIZE = 200


def benefits_of(carrier: Carrier) -> set[str]:
    return {*carrier.plans.values_list("offering__benefit__code", flat=True), *carrier.accounts}


@transaction.atomic
def start(
    carrier: Carrier,
    format: str,
    as_of: date,
    *,
    changes_only: bool,
    with_ssns: bool,
    by: str,
    user: User | None = None,
) -> Job:
    carrier, employer = Carrier.objects.select_for_update().get(pk=carrier.pk), Employer.load()
    parties, follows = Parties.of(employer, carrier), files.last_sent(carrier, is_test=carrier.is_test)
    _check(carrier, parties, format, as_of)
    last_number = carrier.files.aggregate(last=Max("number", default=0))["last"]
    file = carrier.files.create(
        number=max(last_number + 1, carrier.first_control_number),
        format=format,
        as_of=as_of,
        changes_only=changes_only,
        with_ssns=with_ssns and employer.keeps_ssns,
        is_test=carrier.is_test,
        parties=parties.to_json(),
        follows=follows,
        since=min(follows.since, as_of) if follows else as_of,
        made_by=by[:200],
    )
    return running.start(Making, str(file), key=str(file.pk), by=user)


def _check(carrier: Carrier, parties: Parties, format: str, as_of: date) -> None:
    catalog, benefits = catalogs.current(), benefits_of(carrier)
    if not benefits and not carrier.files.exclude(sent_at=None).exists():
        raise NoFile(f"No plan names {carrier} as its carrier. Choose the carrier on each of its plans.")
    if all(each.ends_on < as_of for each in catalog.years.values()):
        raise NoFile(f"There is no {catalog.year_of(as_of)} plan year, so nobody is covered on {long_date(as_of)}.")
    if format == CarrierFile.Format.X12:
        if benefits and not benefits & x12.LINES.keys():
            raise NoFile(f"An 834 carries medical, dental, vision and disability, and {carrier} has none. Use CSV.")
        if lacking := list(x12.lacking(parties)):
            raise NoFile(f"An 834 for {carrier} needs {listing(lacking)}.")


def file_of(job: Job) -> CarrierFile:
    return CarrierFile.objects.select_related("carrier").get(pk=job.key)


class Making(Work):
    piece_size = 1
    # A piece ends in one insert that is safe to repeat, so no chat need wait while it reads.
    writes = False

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.file, self.keeps_ssns = file_of(job), Employer.load().keeps_ssns
        self.writer = files.writer_of(self.file)

    def items(self) -> Iterable[int]:
        positions = Employee.objects.annotate(position=F("pk") / PART_SIZE).order_by("position")
        return positions.values_list("position", flat=True).distinct()

    def do(self, items: list[int]) -> None:
        CarrierFilePart.objects.bulk_create(map(self._part, items), ignore_conflicts=True)

    def _part(self, position: int) -> CarrierFilePart:
        file, first = self.file, position * PART_SIZE
        employees = {
            each.employee_id: each for each in Employee.objects.filter(pk__gte=first, pk__lt=first + PART_SIZE)
        }
        kept = ssns.of([each.pk for each in employees.values()]) if self.keeps_ssns else {}
        now = Reader(catalogs.current(), file.carrier, file.as_of).households(list(employees.values()), kept)
        before = CarrierFilePart.objects.filter(file=file.follows_id, position=position).values_list("held").first()
        sent = HOUSEHOLDS.validate_json(zlib.decompress(before[0])) if before and before[0] else {}

        comparison = Comparison(file.as_of, file.since, file.changes_only, self.writer.carries)
        texts, held, counts, named = [], {}, Counter[str](), set[int | None]()
        found: list[gaps.Gap] = []
        # An employee ID that was corrected is ended before its replacement is added.
        for code in sorted(sent | now, key=lambda code: (code in now, code)):
            employee, told, household = employees.get(code), sent.get(code, {}), now.get(code, {})
            notices, holds = comparison.of(told, self._with_ssns_as_sent(household, told))
            if holds:
                held[code] = holds
            home = (
                address_of(employee) if employee else told[SUBSCRIBER].details.address if SUBSCRIBER in told else None
            )
            texts.append(self.writer.household(code, notices, holds, home or Address()))
            counts.update(notice.summary[0] for notice in notices)
            named.update(notice.details.ssn for notice in notices)
            if employee:
                found += self._gaps(employee, household)
        numbers = {each.id: each.number for each in kept.values() if file.with_ssns and each.id in named}
        return CarrierFilePart(
            file=file,
            position=position,
            counts=counts,
            text=zlib.compress("".join(texts).encode()),
            sealed=Vault().seal(json.dumps(numbers)) if numbers else "",
            gaps=found,
            held=zlib.compress(HOUSEHOLDS.dump_json(held)),
        )

    def _with_ssns_as_sent(self, household: Household, told: Household) -> Household:
        """A number that this file cannot give is no change: the carrier keeps the one that it has."""

        def as_sent(key: str, member: Member) -> Member:
            if self.file.with_ssns and member.details.ssn:
                return member
            return member._replace(details=member.details._replace(ssn=told[key].details.ssn if key in told else None))

        return {key: as_sent(key, member) for key, member in household.items()}

    def _gaps(self, employee: Employee, household: Household) -> Iterator[gaps.Gap]:
        """Of everyone still covered, so that a changes file does not let an old blank be forgotten."""
        for who, spans in sorted(household.values(), key=lambda member: member.details.dependent_id or 0):
            if any(self.writer.carries(span.benefit) and span.ends_on >= self.file.as_of for span in spans):
                is_x12 = self.file.format == CarrierFile.Format.X12
                if lacks := list(gaps.lacking(who, has_no_ssn=self.keeps_ssns and not who.ssn, is_x12=is_x12)):
                    relationship = who.relationship.replace("_", " ")
                    yield gaps.Gap(employee.pk, employee.employee_id, who.name, relationship, listing(lacks))

    def finish(self) -> str:
        file = self.file
        if files.is_overtaken(file):
            raise Stop(f"Another file was marked as sent to {file.carrier} meanwhile. Make this one again.")
        counts: Any = file.parts.values_list("counts", flat=True)
        file.counts = sum(map(Counter, counts), Counter[str]())
        if not file.members and not file.changes_only:
            # A carrier could take an empty full file to mean that everyone has left.
            raise Stop(f"{file.carrier} has no members on or after {long_date(file.as_of)}, so there is no file.")
        file.save(update_fields=["counts"])
        files.discard_old_drafts(file.carrier)
        if not file.members:
            return f"Nothing has changed for {file.carrier}."
        return f"It lists {file.members:,} {'member' if file.members == 1 else 'members'}."

    def next_url(self) -> str:
        return self.file.get_absolute_url()
