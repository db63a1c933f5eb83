"""Reading one employee from one row of a census."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from policy.directory import employment
from policy.directory.census import dates, names, text_values
from policy.directory.census.classes_and_facts import FACT, ClassesAndFacts
from policy.directory.census.headings import SSN_FIELD, ImportField, Layout, key
from policy.directory.census.pay import PayReader
from policy.directory.census.problems import quoted
from policy.directory.census.report import ImportItem
from policy.directory.census.rows import FileRow
from policy.rules.codes import Status
from policy.rules.dates import long_date

LAYOUT = Layout(
    [
        ImportField(
            "employee_id",
            "Employee ID",
            "Associate ID, Employee #, Employee No, Emp ID, Emp #, Emp No, EID, EE ID, Worker ID, Personnel Number",
            "ID, File Number, Payroll ID, Staff ID, Employee Code, Gusto Employee ID, Person Number",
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
            "Work Email, Email Work, Work Contact: Work Email, Work Email Address, Business Email",
            "Email Address, Employee Email, Company Email, Primary Work Email",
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
            "termination_date",
            "Termination date",
            "Date of Termination, Term Date, Separation Date",
            "Exit Date, Date of Exit, DOT, Date Terminated, Employment End Date",
            has_default=True,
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
            "Hours Per Week, Scheduled Weekly Hours, Standard Hours Per Week, Hours/Week, Hrs/Wk",
            "Standard Hours, Scheduled Hours, Hours",
            required=True,
            stand_in="period_hours",
            has_default=True,
        ),
        ImportField(
            "period_hours",
            "Hours per pay period",
            "Hours Per Pay Period, Standard Hours Per Pay Period",
            "Hours Per Period, Pay Period Hours",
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
        ImportField("pay_rate", "Pay rate", "", "Compensation Rate, Rate of Pay"),
        ImportField(
            "pay_per", "Paid per", "Paid Per", "Pay Rate Unit, Pay Unit, Compensation Unit, Per", has_default=True
        ),
        ImportField("pay_type", "Pay type", "Salary/Hourly, Hourly/Salary, Pay Rate Type", "Compensation Type"),
        ImportField(
            "pay_frequency",
            "Pay frequency",
            "Pay Schedule, Payroll Frequency",
            "Frequency, Pay Cycle, Pay Period",
            required=True,
            has_default=True,
        ),
        ImportField("sex", "Sex", "Legal Sex, Gender for Insurance Coverage", "Gender, Legal Gender"),
        ImportField(
            "address_1",
            "Street address",
            "Address Line 1, Home Address 1, Home Address Line 1, Primary Address: Address Line 1",
            "Address, Street, Street 1, Street Address, Street Address 1, Home Address",
        ),
        ImportField(
            "address_2",
            "Apartment or unit",
            "Address Line 2, Home Address 2, Home Address Line 2, Primary Address: Address Line 2",
            "Street 2, Street Address 2, Apt, Apartment",
        ),
        ImportField("city", "City", "Home City, Primary Address: City", "Town, City/Town"),
        ImportField(
            "state",
            "State",
            "Primary Address: State / Territory Code, Home State, State Code",
            "Work State, State/Province, Province/State",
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
        ImportField(
            "relationship", "Relationship, to skip dependents", "", "Relation, Relationship to Employee, Member Type"
        ),
    ]
)
SSN = ImportField(
    SSN_FIELD,
    "Social Security number",
    "Social Security Number, Social Security No, Employee SSN, Tax ID (SSN), SS#",
    "Social Security, Social, Tax ID, National ID",
)

LEAVE_DATES = ("leave_starts_on", "leave_ends_on")
DATES = ("birth_date", "hire_date", "rehire_date", "termination_date", *LEAVE_DATES)
ROW_NOTES = {
    "damaged": "These names seem to have lost a letter before the file came. Check them, or export the file again",
    "one name": "Read as someone with one name",
    "extras": "Credentials and notes were left out of names",
    "no date": "A date that systems write for “none”, such as 4712-12-31, was read as blank",
}


class EmployeeReader:
    """Reads the rows of one file, in turn."""

    row: FileRow

    def __init__(self, today: date, epoch: date, groups: ClassesAndFacts, date_headings: dict[str, str]) -> None:
        self.today, self.epoch, self.groups, self.date_headings = today, epoch, groups, date_headings
        self.day_first = next(filter(dates.DAY_FIRST_HEADING.search, date_headings.values()), "")
        self.asked_the_order: set[str] = set()
        #: Row numbers, by the topics of `ROW_NOTES`.
        self.noted: dict[str, list[int]] = defaultdict(list)
        self.texts: dict[str, Callable[[str], str]] = {
            "email": text_values.email,
            "sex": text_values.sex,
            **dict.fromkeys(("address_1", "address_2", "city"), text_values.address_line),
            "state": text_values.state,
            "zip": text_values.zip_code,
            "class": groups.class_code,
        }

    def item(self, row: FileRow) -> ImportItem:
        """An optional field that is blank, or not in the file, is left out, so that it keeps its value on file."""
        self.row = row
        values: dict[str, Any] = {"employee_id": self._employee_id()}
        values["first_name"], values["last_name"] = self._names()
        values["birth_date"] = self._date("birth_date")
        if row.has("hire_date"):
            values["hire_date"] = self._optional_date("rehire_date") or self._date("hire_date")
        else:
            values["hire_date"] = self._date("rehire_date" if row.has("rehire_date") else "hire_date")
        values["status"] = self._status()
        # A later file may say only "Terminated" of someone who has died.
        if (died := text_values.is_deceased(row.cell("status"))) or values["status"] != Status.TERMINATED:
            values["deceased"] = died
        if "termination_date" in row.columns and row.has("termination_date"):
            values["termination_date"] = self._optional_date("termination_date")
        # Systems clear the dates once a leave is over, so blank ones say nothing.
        first, last = map(self._optional_date, LEAVE_DATES)
        if first:
            values["leave_starts_on"] = first
        if last or (first and row.has("leave_ends_on")):
            values["leave_ends_on"] = last
        values["leave_is_paid"] = key(row.cell("status")) == key("paid leave")
        pay = PayReader(row, values["status"])
        values |= pay.values()
        for name, parse in self.texts.items():
            if text := row.optional(name, parse):
                values["employee_class" if name == "class" else name] = text
        if "address_1" in values and row.has("address_2"):
            values.setdefault("address_2", "")
        stated = (code for code in self.groups.facts if row.has(FACT + code))
        values["facts"] = {code: bool(row.optional(FACT + code, text_values.yes_or_no)) for code in stated}
        return ImportItem(row.number, values, doubts=tuple(pay.doubts))

    def _note(self, topic: str) -> None:
        if self.row.number not in self.noted[topic][-1:]:
            self.noted[topic].append(self.row.number)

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
        first: str | None
        last: str | None
        if "full_name" not in row.columns or {"first_name", "last_name"} <= row.columns.keys():
            given = [x for x in ("first_name", "last_name") if row.cell(x).lower() not in {"", *names.NO_NAME}]
            first, last, *_ = *(row.required(each, names.one_part) for each in given or ["first_name"]), "", ""
        else:
            given = ["full_name"]
            first, last = row.required("full_name", names.full_name) or (None, None)
            if last and not row.cell("full_name").startswith(last.split()[0]):
                row.report.note("names", f"Names with no comma were read first name first, as in row {row.number}.")
        cells = [row.cell(each) for each in given]
        if first and last == "":
            self._note("one name")
        if any(map(names.looks_damaged, cells)):
            self._note("damaged")
        if any(map(names.REMARK.search, cells)) or any(map(names.has_credentials, cells)):
            self._note("extras")
        return first, last

    def _date(self, name: str) -> date | None:
        row, heading = self.row, self.date_headings.get(name, "")
        ahead = 0 if name == "birth_date" else employment.YEARS_AHEAD
        day = row.required(name, dates.DateStyle(self.today.year + ahead, self.epoch, heading).read)
        text = row.cell(name)
        if day and self.day_first and not dates.states_the_order(heading) and dates.could_be_day_first(text):
            row.ok = False
            if name not in self.asked_the_order:
                self.asked_the_order.add(name)
                why = f"{quoted(text)} could have the day first, as the dates under “{self.day_first}” do."
                row.refuse(name, f"{why} {dates.SAY_THE_ORDER}")
        elif (
            day and "dates" not in row.report.notes and (dates.could_be_day_first(text) or dates.SERIAL.fullmatch(text))
        ):
            row.report.note(
                "dates", f"Check one date: {quoted(text)} in row {row.number} was read as {long_date(day)}."
            )
        return day

    def _optional_date(self, name: str) -> date | None:
        if not self.row.cell(name).strip("0/-. :"):
            return None
        day = self._date(name)
        if day and dates.is_no_date(day):
            self._note("no date")
            return None
        return day

    def _status(self) -> str | None:
        row = self.row
        if key(row.cell("status")) == "inactive":
            row.report.note("inactive", f"“Inactive” was read as terminated, not on leave, as in row {row.number}.")
        return row.required("status", text_values.status)
