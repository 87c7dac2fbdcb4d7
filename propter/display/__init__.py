"""Replies, documents and tables as HTML that needs no script: for notebooks, and for reports."""

from propter.display.documents import document_html
from propter.display.replies import reply_html, report_html
from propter.display.tables import table_html

__all__ = ["document_html", "reply_html", "report_html", "table_html"]
