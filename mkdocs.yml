# The manual. `make docs` builds it into _site/manual/, and then puts the tool into _site/.
site_name: urlchips manual
site_description: How to encode, decode, clean, compare and repair links with urlchips.
site_url: !ENV MANUAL_URL
site_dir: _site/manual
exclude_docs: |
  /theme/
  /screenshot.png

nav:
  - Overview: index.md
  - tour.md
  - install.md
  - Jobs:
      - clean.md
      - encode.md
      - inspect.md
      - compare.md
      - campaigns.md
      - secrets.md
      - requests.md
      - lists.md
      - crawls.md
      - redirects.md
      - check.md
      - languages.md
      - scripts.md
      - embedding.md
      - hosting.md
  - Reference:
      - reference/commands.md
      - reference/json.md
      - reference/api.md
      - findings.md
      - reference/limits.md
      - reference/versions.md
      - reference/page.md
      - reference/widgets.md
      - reference/encoding.md
      - reference/encoders.md
      - reference/cleaning.md
      - reference/repair.md
      - reference/editing.md
      - reference/comparing.md
      - reference/secrets.md
      - reference/formats.md
      - reference/tables.md
      - reference/requests.md
      - reference/redirects.md
      - performance.md
  - Contributing:
      - development.md
      - extending.md
      - architecture.md

# Like the tool, the manual asks no other host for anything. So there are no web fonts, and there is
# no repo_url, for which the theme would ask GitHub.
theme:
  name: material
  custom_dir: docs/theme/overrides
  font: false
  logo: icon.svg
  favicon: icon.svg
  features: [navigation.sections, navigation.footer, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
extra_css: [manual.css]

extra:
  generator: false
  source_url: !ENV [SOURCE_URL, ""] # where the repository's files can be read
  tabs: # the tool's page that "Open the tool" leads to, if it isn't the first
    clean.md: clean/
    secrets.md: clean/
    inspect.md: inspect/
    campaigns.md: inspect/
    requests.md: inspect/
    compare.md: compare/
    lists.md: list/
    crawls.md: list/
    redirects.md: list/

hooks: [docs/theme/repository.py]

plugins:
  - search
  - urlchips:
      site: ..
  - mkdocstrings:
      handlers:
        python:
          paths: [pysrc]
          options:
            heading_level: 3
            docstring_options: {warn_missing_types: false}
            show_root_heading: true
            show_root_full_path: false
            show_bases: false
            show_source: false
            show_labels: false
            show_signature_annotations: true
            separate_signature: true
            line_length: 72
            docstring_section_style: list
            filters: ["!^_"]

markdown_extensions:
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
