"""Workbooks for tests, and what urlchips makes of a table."""

import io
import zipfile

import openpyxl

from urlchips.lists.pipeline import collect, work
from urlchips.lists.write import writers
from urlchips.operations import steps


def as_bytes(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


SHEET = "xl/worksheets/sheet1.xml"


def with_xml(rows, before="", after=""):
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    xml = f'<worksheet xmlns="{space}">{before}<sheetData>{rows}</sheetData>{after}</worksheet>'
    return packed(parts(as_bytes(book_of(Links=[]))) | {SHEET: xml.encode()})


def text_cell(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def saved(table, rows, name, *options, **flags):
    rows, out = list(rows), io.BytesIO()
    with writers.writing(
        table._replace(rows=[row.cells for row in rows]), out, name, *options, **flags
    ) as writer:
        collect(rows, writer)
    return out.getvalue()


def cleaned(table, name, **options):
    return saved(table, work(table, steps(["clean"], {})), name, **options)


def opened(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)
