"""Findings and their fixes. Each check is one record, in its family's module. `suites` runs them."""
