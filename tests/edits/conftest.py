from tests.payroll.conftest import desk, enrolled

__all__ = ["desk", "enrolled"]
