"""A MkDocs hook for what the manual takes from outside docs/: links to source files, and the icon."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

_ROOT = Path(__file__).resolve().parents[2]
_LINK_UPWARDS = re.compile(r"\[(?P<label>[^\]]+)\]\((?P<path>\.\./[^)#]+)\)")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    files.append(File.generated(config, "icon.svg", abs_src_path=str(_ROOT / "static/icons/icon.svg")))
    return files


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """The site has no source files. So link to the repository, or else keep only the label."""

    def replace(link: re.Match[str]) -> str:
        target = (_ROOT / "docs" / page.file.src_uri).parent.joinpath(link["path"]).resolve()
        if target.is_relative_to(_ROOT / "docs"):
            return link[0]
        if not (source := config.extra["source_url"]):
            return link["label"]
        return f"[{link['label']}]({source}{target.relative_to(_ROOT).as_posix()})"

    return _LINK_UPWARDS.sub(replace, markdown)
