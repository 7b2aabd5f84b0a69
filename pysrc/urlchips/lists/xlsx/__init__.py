"""The format of Excel workbooks (ECMA-376, part 1).

openpyxl writes new workbooks, and only `fresh` imports it. It won't do for a user's own: when it streams, it
sees no hyperlinks and pads rows without limit, and when it saves, it drops shapes and the values of formulas.
"""
