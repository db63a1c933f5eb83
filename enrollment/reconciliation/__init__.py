"""The audit: payroll's register or a carrier's bill, set against our own figures. It changes no coverage or run."""
