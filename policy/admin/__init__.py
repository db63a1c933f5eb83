from policy.admin import answers, audit, calendars, ceilings, employees, employer, plan_years, plans, providers

__all__ = ["answers", "audit", "calendars", "ceilings", "employees", "employer", "plan_years", "plans", "providers"]
