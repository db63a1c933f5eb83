"""What a census would do to people who have coverage, said before it is applied."""

from collections import Counter
from datetime import date
from typing import Any

from policy.directory.census.report import ImportItem, ImportReport
from policy.rules.catalog import PlanYear
from policy.rules.codes import Status
from policy.rules.dates import long_date
from policy.rules.elections import Employee
from policy.rules.eligibility import why_excluded
from policy.rules.money import plain
from policy.rules.refusals import Reason

WARNINGS = {
    "leavers": "Applying this ends coverage for {who}, with the month in which they leave.",
    "cancelled": "Applying this cancels the coverage of {who}, who never started.",
    "deaths": "Applying this records the death of {who}. Their own coverage and deductions stop on that day, and "
    "their family's health coverage ends with the month.",
    "hours": "Applying this ends coverage for {who} with this month, as their hours fall under the least for "
    "benefits. Someone on leave keeps coverage if the file gives that status, or the dates of the leave.",
    "class": "Applying this ends coverage for {who} with this month, as their new class is not eligible for benefits.",
    "leaves": "Applying this puts {who} on unpaid leave: coverage goes on, deductions stop, and premiums are caught up "
    "after the return. Under Leaves, you can mark one as paid or choose another way to pay.",
    "returns": "Applying this undoes the termination of {who}: coverage comes back for the whole gap, and missed "
    "premiums become arrears. For a rehire, give the new hire date instead.",
    "starts": "Applying this moves the hire date of {who}. Coverage that they chose as a new hire moves with it.",
}


class CoverageChanges:
    def __init__(self, report: ImportReport, plan_year: PlanYear | None, today: date) -> None:
        self.report, self.plan_year, self.today = report, plan_year, today
        self.affected: Counter[str] = Counter()

    def note(self, item: ImportItem, old: dict[str, Any], was: Employee, now: Employee) -> None:
        new, left, year = item.values, old["termination_date"], self.plan_year
        if new["deceased"] and not old["deceased"]:
            self._warn("deaths", item, "Has died")
        elif leaves_on := new["termination_date"]:
            if leaves_on < new["hire_date"] and leaves_on != left:
                self._warn("cancelled", item, "Never started")
            elif not left or leaves_on < left:
                self._warn("leavers", item, f"Last day of work is {long_date(leaves_on)}")
        elif year and (refused := why_excluded(year, now)) and not why_excluded(year, was):
            if refused.reason is Reason.TOO_FEW_HOURS:
                self._warn(
                    "hours", item, f"Hours fall from {plain(was.weekly_hours)} to {plain(now.weekly_hours)} a week"
                )
            else:
                self._warn("class", item, "Moves to a class that is not eligible")
        elif new["leave_starts_on"] != old["leave_starts_on"] or old["status"] != new["status"] == Status.LEAVE:
            if not new["leave_is_paid"]:
                self._warn("leaves", item)
        elif left and new["hire_date"] <= left < self.today:
            self._warn("returns", item)
        elif not left and new["hire_date"] != old["hire_date"]:
            self._warn("starts", item)

    def _warn(self, topic: str, item: ImportItem, why_lost: str = "") -> None:
        self.affected[topic] += 1
        who = item.name if self.affected[topic] == 1 else f"{self.affected[topic]:,} people"
        self.report.notes[topic] = WARNINGS[topic].format(who=who)
        if why_lost:
            self.report.losing_coverage.append(f"{item.name}: {why_lost}.")
