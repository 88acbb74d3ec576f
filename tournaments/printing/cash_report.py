"""A year's cash report: its summary for the annual meeting, and the whole book for the auditors."""

from textwrap import wrap

from django.utils import timezone
from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import CondPageBreak, Flowable, PageBreak, Spacer

from tournaments.cash.report import CashReport, CategoryTotal
from tournaments.common.wording import euro, short_date
from tournaments.models import CashEntry
from tournaments.printing.paper import GREY, WIDTH, Drawing, Heading, Listing, note, subheading, write

_TICK = "☐"
_LETTERS = 48  # of a purpose on one line


def summary(report: CashReport) -> list[Flowable]:
    """Returns the accounts and the categories. It names no member, so it can be handed round."""
    state = _("Provisional: the year is not closed.")
    if report.closing:
        state = _("Closed on %(day)s") % {"day": short_date(timezone.localdate(report.closing.created))}
    head = ["", *CashEntry.Account.labels, _("In all")]
    rows = [[label, *map(euro, amounts)] for label, amounts in report.summary]
    story: list[Flowable] = [
        Heading(_("Cash report %(year)s") % {"year": report.year}, report.club.name, state),
        Listing(head, rows, [None, 34, 34, 34], left=(0,)),
        *_categories(_("Income"), report.income, report.total.income),
        *_categories(_("Expenses"), report.expenses, report.total.expenses),
    ]
    owed = [each.dues_owed for each in report.open_dues]
    for text, cents in (
        (_("Dues unpaid at the end of the year: %(amount)s"), sum(each for each in owed if each > 0)),
        (_("Dues paid in advance: %(amount)s"), -sum(each for each in owed if each < 0)),
    ):
        story += [note(text % {"amount": euro(cents)})] if cents else []
    return story


def for_auditors(report: CashReport) -> list[Flowable]:
    checks = [
        _("The cash in the box has been counted, and agrees with the book."),
        _("The bank statements agree with the book."),
        _("There is a voucher for every expense."),
        _("The dues agree with the list of members."),
    ]
    story = [
        *summary(report),
        Spacer(0, 4 * mm),
        CondPageBreak(65 * mm),
        Listing(["", _("The auditors' findings")], [[_TICK, each] for each in checks], [8, None], bold=()),
        Drawing(22 * mm, _draw_signatures),
        PageBreak(),
    ]
    for account, label in CashEntry.Account.choices:
        story += _book(report, account, str(label))
    if report.open_dues:
        head = [_("Member"), _("Pass number"), _("Still owed"), ""]
        rows = [
            [each.player, each.player.pass_number, euro(each.dues_owed), _TICK] for each in report.open_dues
        ]
        story += subheading(
            _("Open dues at the end of the year"), _("A negative amount was paid in advance.")
        )
        story.append(Listing(head, rows, [None, 36, 28, 8], left=(0, 1), bold=(), size=8.5))
    return story


def _draw_signatures(canvas: Canvas) -> None:
    step = WIDTH / 4
    canvas.setLineWidth(0.5)
    for at, caption in enumerate([_("Place and date"), _("Treasurer"), _("Auditor"), _("Auditor")]):
        canvas.line(at * step, 5 * mm, (at + 1) * step - 6 * mm, 5 * mm)
        write(canvas, at * step, 1 * mm, caption, 8.5, step - 6 * mm, color=GREY)


def _categories(title: str, totals: list[CategoryTotal], total: int) -> list[Flowable]:
    rows = [[each.label, euro(each.amount)] for each in totals]
    return [CondPageBreak(25 * mm), Listing([title, euro(total)], rows, [None, 34], left=(0,), bold=())]


def _book(report: CashReport, account: str, label: str) -> list[Flowable]:
    balance = report.accounts[account].carried
    lines: list[list[object]] = [["", "", _("Brought forward"), "", "", euro(balance), ""]]
    for row in report.rows(account):
        balance += row.amount
        purpose = f"{row.text} ({row.note})" if row.note else row.text
        sums = [sum(max(sign * line.amount, 0) for line in row.lines) for sign in (1, -1)]
        sides = [euro(cents) if cents else "" for cents in sums]
        text, *more = wrap(purpose, _LETTERS) or [""]
        lines.append([row.numbers, short_date(row.first.day), text, *sides, euro(balance), _TICK])
        lines += (["", "", each, "", "", "", ""] for each in more)
    head = [_("No."), _("Date"), _("Purpose"), _("Paid in"), _("Paid out"), _("Balance"), ""]
    return [
        *subheading(f"{_('Cash book')} {report.year}: {label}"),
        Listing(head, lines, [20, 21, None, 22, 22, 24, 7], left=(0, 1, 2), bold=(), size=8.5),
    ]
