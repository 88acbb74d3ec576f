"""A year's cash report: its summary for the annual meeting, and the whole book for the auditors."""

from itertools import accumulate
from textwrap import wrap

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.platypus import CondPageBreak, Flowable, PageBreak, Spacer

from tournaments.cash.report import CashReport, CategoryTotal
from tournaments.common.wording import euro
from tournaments.models import CashEntry
from tournaments.printing.paper import GREY, WIDTH, Heading, Listing, Note, write

_TICK = "☐"
_LETTERS = 48  # of a purpose on one line


class _Signatures(Flowable):
    def __init__(self, *captions: str) -> None:
        super().__init__()
        self.captions, self.width, self.height = captions, WIDTH, 22 * mm

    def draw(self) -> None:
        step = WIDTH / len(self.captions)
        self.canv.setLineWidth(0.5)
        for at, caption in enumerate(self.captions):
            self.canv.line(at * step, 5 * mm, (at + 1) * step - 6 * mm, 5 * mm)
            write(self.canv, at * step, 1 * mm, caption, 8.5, step - 6 * mm, color=GREY)


def summary(report: CashReport) -> list[Flowable]:
    """Returns the accounts and the categories. It names no member, so it can be handed round."""
    state = _("Provisional: the year is not closed.")
    if report.closing:
        day = date_format(timezone.localdate(report.closing.created), "SHORT_DATE_FORMAT")
        state = _("Closed on %(day)s") % {"day": day}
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
        story += [Note(text % {"amount": euro(cents)})] if cents else []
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
        _Signatures(_("Place and date"), _("Treasurer"), _("Auditor"), _("Auditor")),
        PageBreak(),
    ]
    for account, label in CashEntry.Account.choices:
        story += _book(report, account, str(label))
    if report.open_dues:
        rows = [
            [each.player, each.player.pass_number, euro(each.dues_owed), _TICK] for each in report.open_dues
        ]
        story += [
            CondPageBreak(40 * mm),
            Heading(
                _("Open dues at the end of the year"), _("A negative amount was paid in advance."), size=12
            ),
            Listing(
                [_("Member"), _("Pass number"), _("Still owed"), ""],
                rows,
                [None, 36, 28, 8],
                left=(0, 1),
                bold=(),
                size=8.5,
            ),
        ]
    return story


def _categories(title: str, totals: list[CategoryTotal], total: int) -> list[Flowable]:
    rows = [[each.label, euro(each.amount)] for each in totals]
    return [CondPageBreak(25 * mm), Listing([title, euro(total)], rows, [None, 34], left=(0,), bold=())]


def _book(report: CashReport, account: str, label: str) -> list[Flowable]:
    rows, carried = report.rows(account), report.accounts[account].carried
    lines: list[list[object]] = [["", "", _("Brought forward"), "", "", euro(carried), ""]]
    running = accumulate((row.amount for row in rows), initial=carried)
    for row, balance in zip(rows, list(running)[1:], strict=True):
        purpose = f"{row.text} ({row.note})" if row.note else row.text
        sums = [sum(max(sign * line.amount, 0) for line in row.lines) for sign in (1, -1)]
        sides = [euro(cents) if cents else "" for cents in sums]
        day, (text, *more) = date_format(row.first.day, "SHORT_DATE_FORMAT"), wrap(purpose, _LETTERS) or [""]
        lines.append([row.numbers, day, text, *sides, euro(balance), _TICK])
        lines += (["", "", each, "", "", "", ""] for each in more)
    head = [_("No."), _("Date"), _("Purpose"), _("Paid in"), _("Paid out"), _("Balance"), ""]
    return [
        CondPageBreak(40 * mm),
        Heading(f"{_('Cash book')} {report.year}: {label}", size=12),
        Listing(head, lines, [20, 21, None, 22, 22, 24, 7], left=(0, 1, 2), bold=(), size=8.5),
    ]
