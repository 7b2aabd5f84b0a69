- id: urlchips-check
  name: urlchips check
  description: Finds broken links without fetching them. With --fix in args, mends those it is sure of.
  entry: urlchips check
  language: python
  types: [text]
  require_serial: true # One process gives one summary.
