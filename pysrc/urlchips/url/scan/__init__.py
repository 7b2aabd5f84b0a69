"""Where a link stands in a text, and how much a text looks like one. Nothing else decides either.

`starts` and `ends` are the scanner, and `marks` is its table. `pasted` asks it which part of an input is
the link, and `parameters` where a query stops. `likeness` is the grade.
"""
