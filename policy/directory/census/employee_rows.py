"""Reading one employee from one row of a census."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from policy.directory import employment
from policy.directory.census import dates, numbers, text_values
from policy.directory.census.classes_and_facts import FACT, ClassesAndFacts
from policy.directory.census.headings import ImportField, Layout, key
from policy.directory.census.problems import FileProblem, quoted
from policy.directory.census.report import ImportItem
from policy.directory.census.rows import FileRow
from policy.rules.codes import Status
from policy.rules.dates import long_date
from policy.rules.money import ZERO, dollars, plain, to_cents

LAYOUT = Layout(
    [
        ImportField(
            "employee_id",
            "Employee ID",
            "Associate ID, Employee #, Employee No, Emp ID, Emp #, Emp No, EID, EE ID, Worker ID, Personnel Number",
            "ID, File Number, Payroll ID, Staff ID, Employee Code",
            required=True,
        ),
        ImportField(
            "first_name",
            "First name",
            "Legal First Name",
            "First, Given Name, Employee First Name, FName",
            required=True,
            stand_in="full_name",
        ),
        ImportField(
            "last_name",
            "Last name",
            "Legal Last Name",
            "Last, Surname, Family Name, Employee Last Name, LName",
            required=True,
            stand_in="full_name",
        ),
        ImportField("full_name", "Full name", "Employee Name, Payroll Name, Legal Name", "Name, Employee, Worker"),
        ImportField(
            "email",
            "Email",
            "Work Email, Work Contact: Work Email, Work Email Address, Business Email",
            "Email Address, Employee Email",
        ),
        ImportField("birth_date", "Birth date", "DOB, Date of Birth, Birthday", required=True),
        ImportField(
            "hire_date",
            "Hire date",
            "Date of Hire, DOH, Date Hired",
            "Start Date, Original Hire Date, Hired",
            required=True,
            stand_in="rehire_date",
            has_default=True,
        ),
        ImportField("rehire_date", "Rehire date", "Hire/Rehire Date, Most Recent Hire Date, Last Hire Date"),
        ImportField(
            "status", "Status", "Position Status, Employment Status, Employee Status", required=True, has_default=True
        ),
        ImportField(
            "termination_date", "Termination date", "Date of Termination, Term Date, Separation Date", has_default=True
        ),
        ImportField(
            "leave_starts_on",
            "Leave start date",
            "Leave Start, Leave Begin Date, LOA Start Date, LOA Start, Leave of Absence Start Date, First Day of Leave",
        ),
        ImportField(
            "leave_ends_on",
            "Leave end date",
            "Leave End, LOA End Date, LOA End, Leave of Absence End Date, Last Day of Leave",
        ),
        ImportField(
            "weekly_hours",
            "Weekly hours",
            "Hours Per Week, Scheduled Weekly Hours, Hours/Week, Hrs/Wk",
            "Standard Hours, Scheduled Hours, Hours",
            required=True,
            has_default=True,
        ),
        ImportField(
            "annual_salary",
            "Annual salary",
            "Annual Base Salary, Annual Pay, Yearly Salary",
            "Salary, Base Salary",
            required=True,
            stand_in="hourly_rate",
            has_default=True,
        ),
        ImportField("hourly_rate", "Hourly rate", "Hourly Pay Rate, Hourly Pay, Hourly Wage", has_default=True),
        ImportField(
            "pay_frequency",
            "Pay frequency",
            "Pay Schedule, Payroll Frequency",
            "Frequency, Pay Cycle, Pay Period",
            required=True,
            has_default=True,
        ),
        ImportField(
            "state",
            "State",
            "Primary Address: State / Territory Code, Home State, State Code",
            "Work State, State/Province",
            has_default=True,
        ),
        ImportField(
            "zip",
            "Home ZIP code",
            "Home ZIP, Home ZIP Code, Primary Address: Zip / Postal Code",
            "ZIP Code, Postal Code, ZIP/Postal Code, ZIP+4",
        ),
        ImportField(
            "class",
            "Class",
            "Benefit Class, Benefits Class, Benefits Eligibility Class, Benefit Group",
            "Employee Class, Class Code",
            has_default=True,
        ),
    ]
)

LEAVE_DATES = ("leave_starts_on", "leave_ends_on")
WEEKS = 52
FEDERAL_MINIMUM_WAGE = Decimal("7.25")
HIGHEST_LIKELY_SALARY = 10_000_000
LONGEST_LIKELY_WEEK = 60
#: Systems that cannot leave a date empty write one of these years.
NO_DATE_YEARS = (1, 1899, 1900, 9999)
IF_RIGHT = "If it is right, enter it on the employee's page first."


class EmployeeReader:
    def __init__(self, row: FileRow, today: date, epoch: date, groups: ClassesAndFacts) -> None:
        self.row, self.today, self.epoch, self.groups = row, today, epoch, groups
        self.doubts: list[tuple[str, FileProblem]] = []

    def item(self) -> ImportItem:
        """An optional field that the file says nothing about is left out, so that it keeps its value on file."""
        row = self.row
        values: dict[str, Any] = {"employee_id": self._employee_id()}
        values["first_name"], values["last_name"] = self._names()
        if row.has("email"):
            values["email"] = row.optional("email", text_values.email) or ""
        values["birth_date"] = self._date("birth_date")
        rehired = row.cell("rehire_date") or not row.has("hire_date")
        values["hire_date"] = self._date("rehire_date" if rehired and row.has("rehire_date") else "hire_date")
        values["status"] = self._status()
        # A later file may say only "Terminated" of someone who has died.
        if (died := text_values.is_deceased(row.cell("status"))) or values["status"] != Status.TERMINATED:
            values["deceased"] = died
        if "termination_date" in row.columns and row.has("termination_date"):
            values["termination_date"] = self._optional_date("termination_date")
        # Systems clear the dates once a leave is over, so blank ones say nothing.
        first, last = (self._optional_date(name) if row.has(name) else None for name in LEAVE_DATES)
        if first:
            values["leave_starts_on"] = first
        if last or (first and row.has("leave_ends_on")):
            values["leave_ends_on"] = last
        values["leave_is_paid"] = key(row.cell("status")) == key("paid leave")
        values["weekly_hours"] = self._hours()
        values["annual_salary"] = self._salary(values["weekly_hours"], values["status"])
        values["pay_frequency"] = row.required("pay_frequency", text_values.pay_frequency)
        if row.has("state"):
            values["state"] = row.optional("state", text_values.state) or ""
        if row.has("zip"):
            values["zip"] = row.optional("zip", text_values.zip_code) or ""
        if row.has("class"):
            values["employee_class"] = row.optional("class", self.groups.class_code) or ""
        stated = (code for code in self.groups.facts if row.has(FACT + code))
        values["facts"] = {code: bool(row.optional(FACT + code, text_values.yes_or_no)) for code in stated}
        return ImportItem(row.number, values, doubts=tuple(self.doubts))

    def _employee_id(self) -> str | None:
        row = self.row
        employee_id = row.required("employee_id", text_values.employee_id)
        if employee_id and employee_id.isdigit() and len(employee_id) >= 7:
            private = (row.at(each) for each in row.report.columns if each.private)
            if employee_id.lstrip("0") in (re.sub(r"\D", "", cell).lstrip("0") for cell in private):
                row.refuse("employee_id", "This ID is the person's Social Security number, which is never imported.")
                return None
        return employee_id

    def _names(self) -> tuple[str | None, str | None]:
        row = self.row
        if "full_name" not in row.columns or {"first_name", "last_name"} <= row.columns.keys():
            return row.required("first_name", text_values.name), row.required("last_name", text_values.name)
        names = row.required("full_name", text_values.full_name)
        if names and "," not in row.cell("full_name"):
            row.report.note("names", f"Names with no comma were read first name first, as in row {row.number}.")
        return names or (None, None)

    def _date(self, name: str) -> date | None:
        row = self.row
        ahead = 0 if name == "birth_date" else employment.YEARS_AHEAD
        day = row.required(name, dates.DateStyle(self.today.year + ahead, self.epoch, row.heading(name)).read)
        text = row.cell(name)
        if day and "dates" not in row.report.notes and (dates.could_be_day_first(text) or dates.SERIAL.fullmatch(text)):
            row.report.note(
                "dates", f"Check one date: {quoted(text)} in row {row.number} was read as {long_date(day)}."
            )
        return day

    def _optional_date(self, name: str) -> date | None:
        if not self.row.cell(name).strip("0/-. :"):
            return None
        day = self._date(name)
        return None if day and day.year in NO_DATE_YEARS else day

    def _status(self) -> str | None:
        row = self.row
        if key(row.cell("status")) == "inactive":
            row.report.note("inactive", f"“Inactive” was read as terminated, not on leave, as in row {row.number}.")
        return row.required("status", text_values.status)

    def _hours(self) -> Decimal | None:
        hours = self.row.required("weekly_hours", numbers.weekly_hours)
        if hours and hours > LONGEST_LIKELY_WEEK:
            self._doubt("weekly_hours", f"{plain(hours)} looks like hours per pay period, not per week.")
        return hours

    def _salary(self, hours: Decimal | None, status: str | None) -> Decimal | None:
        row = self.row
        # Systems write a salary of zero for hourly staff, and a rate of zero for salaried staff.
        salary = row.optional("annual_salary", numbers.salary) if row.cell("annual_salary") else None
        if salary is None and row.cell("annual_salary"):
            return None
        if not salary and (row.cell("hourly_rate") or "hourly_rate" in row.defaults):
            rate = row.optional("hourly_rate", numbers.hourly_rate)
            if rate is None or hours is None:
                return None
            if rate:
                return to_cents(rate * hours * WEEKS)
        if salary is None:
            salary = row.required("annual_salary", numbers.salary)
        if salary is None or hours is None or (salary == ZERO and status != Status.ACTIVE):
            return salary
        if salary > HIGHEST_LIKELY_SALARY:
            self._doubt("annual_salary", f"This is over {dollars(Decimal(HIGHEST_LIKELY_SALARY))} a year.")
        elif salary < FEDERAL_MINIMUM_WAGE * (hours or bool(salary)) * WEEKS:
            self._doubt(
                "annual_salary",
                f"{dollars(salary)} a year is under the minimum wage for {plain(hours)} hours a week, so it looks "
                "like pay per paycheck or per hour.",
            )
        return salary

    def _doubt(self, name: str, message: str) -> None:
        self.doubts.append((name, self.row.problem(name, f"{message} {IF_RIGHT}")))
