from policy.admin import answers, audit, employees, employer, providers

__all__ = ["answers", "audit", "employees", "employer", "providers"]
