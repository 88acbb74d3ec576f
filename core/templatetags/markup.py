"""The pieces of HTML that many pages have. Every template has these tags without loading them.

An address is written as for `{% url %}`, or is an object with `get_absolute_url`. Its keyword arguments
make the query. Without an address, a link leads to the object that is its label.
"""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.forms.utils import flatatt
from django.shortcuts import resolve_url
from django.template.defaultfilters import stringfilter
from django.template.defaulttags import CsrfTokenNode
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from core.names import one_full_stop

register = template.Library()
register.filter(stringfilter(one_full_stop), is_safe=True)


def _url(to: Any, *args: Any, **query: Any) -> str:
    return resolve_url(to, *args) + (f"?{urlencode(query, safe='/')}" if query else "")


@register.simple_tag
def script(path: str) -> str:
    return format_html('<script type="module" src="{}"></script>', static(path))


@register.simple_tag
def stylesheet(path: str) -> str:
    return format_html('<link rel="stylesheet" href="{}">', static(path))


@register.simple_tag
def back_link(label: Any, *address: Any, **query: Any) -> str:
    return format_html('<a class="back" href="{}">{}</a>', _url(*address or [label], **query), label)


@register.simple_tag
def button_link(label: Any, *address: Any, **query: Any) -> str:
    classes = f"button {query.pop('class', '')}".strip()
    return format_html('<a class="{}" href="{}">{}</a>', classes, _url(*address or [label], **query), label)


@register.simple_tag(takes_context=True)
def tab_link(context: template.Context, tab: str, label: str, *address: Any) -> str:
    """The view names its own tab in `tab`."""
    current = {"aria-current": "page" if context.get("tab") == tab else None}
    return format_html('<a href="{}"{}>{}</a>', _url(*address), flatatt(current), label)


@register.simple_tag
def link_row(label: Any, *address: Any, **query: Any) -> str:
    return format_html('<li><a href="{}">{}</a></li>', _url(*address or [label], **query), label)


@register.simple_block_tag
def detail_row(content: str, *address: Any, **query: Any) -> str:
    """A `link_row` whose label is markup, such as a name with small print below it."""
    return format_html('<li><a href="{}"><span>{}</span></a></li>', _url(*address, **query), content)


@register.simple_block_tag(takes_context=True)
def post_form(context: template.Context, content: str, *address: Any, **query: Any) -> str:
    """Without an address it posts to its own page. Only the server checks the fields."""
    attributes = {"class": query.pop("class", None), "action": _url(*address, **query) if address else None}
    token = CsrfTokenNode().render(context)
    return format_html('<form method="post"{} novalidate>{}{}</form>', flatatt(attributes), token, content)


@register.simple_tag
def confirm_button(label: str, question: str, *address: Any, **attributes: Any) -> str:
    """A button that asks before it acts. It is red, unless it is given a `class`."""
    action = _url(*address) if address else None
    attributes = {"class": "quiet danger", "formaction": action, "data-confirm": question} | attributes
    return format_html("<button{}>{}</button>", flatatt(attributes), label)


@register.simple_block_tag
def card(content: str, heading: Any, **attributes: Any) -> str:
    attributes["class"] = f"card {attributes.get('class', '')}".strip()
    return format_html("<section{}><h2>{}</h2>{}</section>", flatatt(attributes), heading, content)


@register.simple_tag
def table_head(*headings: str, left: int) -> str:
    """The column with the number `left` holds names, and the others hold figures."""
    cells = ((flatatt({"class": "left" if n == left else None}), each) for n, each in enumerate(headings, 1))
    return format_html("<thead><tr>{}</tr></thead>", format_html_join("", '<th scope="col"{}>{}</th>', cells))


@register.simple_tag
def figure_row(label: Any, figure: Any, *, total: bool = False) -> str:
    if total:
        label, figure = format_html("<b>{}</b>", label), format_html("<b>{}</b>", figure)
    look = flatatt({"class": "first" if total else None})
    return format_html('<tr{}><th scope="row" class="left">{}</th><td>{}</td></tr>', look, label, figure)


@register.simple_block_tag
def capture(content: str) -> str:
    """With `as NAME`, this keeps what it encloses in a variable."""
    return content
