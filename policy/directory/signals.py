from django.dispatch import Signal

#: The facts about an employee that coverage and deductions follow.
EMPLOYMENT_FIELDS = frozenset(
    {"status", "hire_date", "termination_date", "deceased", "weekly_hours", "annual_salary", "pay_frequency"}
    | {"employee_class", "state", "zip", "facts", "leave_starts_on", "leave_ends_on"}
)

#: Sent with `employee_ids`, the primary keys of people whose EMPLOYMENT_FIELDS HR changed, inside the transaction
#: that changed them. An import writes in bulk and sends no `post_save`, so this is the one way to hear of both.
employment_changed = Signal()

#: Sent in the same way, with `old_addresses`: the email address that each person had, by their primary key.
address_changed = Signal()
