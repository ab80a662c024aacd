"""The Django app: rules, solver, storage and the live tables."""
