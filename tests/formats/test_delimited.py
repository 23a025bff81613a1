import csv
import io

import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import given
from hypothesis import strategies as st

from tieout_contracts.base import Refusal
from tieout_shared.workbook import Error, read_workbook

LOCALES = ["en_US", "en_IN", "de_DE", "de_CH", "fr_FR", "es_ES", "pt_BR", "it_IT", "ru_RU", "sv_SE", "ja_JP", "nl_NL"]


def rows_of(text, encoding="utf-8"):
    return read_workbook("plan.csv", text.encode(encoding)).sheets["plan"].rows


@given(
    cents=st.lists(st.integers(-(10**11), 10**11), min_size=3, max_size=8),
    locale=st.sampled_from(LOCALES),
    delimiter=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    accounting=st.booleans(),
)
def test_any_locale_gives_the_same_numbers(cents, locale, delimiter, ending, encoding, accounting):
    numbers = [cent / 100 for cent in cents]
    texts = [
        format_currency(number, "EUR", locale=locale, format_type="accounting")
        if accounting
        else format_decimal(number, "#,##0.00", locale=locale)
        for number in numbers
    ]
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter, lineterminator=ending).writerows([["Plan, v2; draft"], ["Cash", *texts]])

    assert rows_of(saved.getvalue(), encoding)[1] == ["Cash", *numbers]


@given(st.text(',;\t"\r\n 01.-($%e', max_size=60))
def test_any_text_is_a_rectangle_or_a_refusal(text):
    try:
        rows = rows_of(text)
    except Refusal as refusal:
        assert str(refusal).startswith("plan.csv ")
    else:
        assert len({len(row) for row in rows}) <= 1


SPELLINGS = {
    "(1,200.50)": -1200.5,
    "$ (1,200)": -1200,
    "1200-": -1200,
    "−$5": -5,
    "▲1,200": -1200,
    "１，２００": 1200,
    "12,34,567": 1234567,
    "1'200.5": 1200.5,
    "$ 1765 614": 1765614,
    "USD 1 200": 1200,
    "1.2E+05": 120000,
    "7.3%": 0.073,
    "(5.0)%": -0.05,
    "$1.2M": 1200000,
    "15k": 15000,
    "3.5x": 3.5,
    ".5": 0.5,
    "$ -": 0,
    "#DIV/0!": Error("#DIV/0!"),
}


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings_of_a_number(text):
    assert rows_of(f'Cash,1234.56,"{text}"') == [["Cash", 1234.56, SPELLINGS[text]]]


@pytest.mark.parametrize("text", ["NaN", "inf", "1e999", "$000", "1)", "1.2.3", "31.01.2027", "2027-01", "12M", "5²"])
def test_what_only_resembles_a_number_stays_text(text):
    assert rows_of(f"Cash,1234.56,{text}") == [["Cash", 1234.56, text]]


def test_months_with_a_dot_stay_text_and_say_nothing_of_the_decimal_mark():
    assert rows_of("EUR;10.2027;11.2027;12.2027\nUmsatz;950;1.200;1.350") == [
        ["EUR", "10.2027", "11.2027", "12.2027"],
        ["Umsatz", 950, 1200, 1350],
    ]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ('Cash,950,"1,200"', 1200),
        ("Cash;950;1.200", 1200),
        ("Cash,12000,1.025", 1.025),
        ("Cash;12000;1,025", 1.025),
        ("Cash\t12,5%\t1.200", 1200),
        ("Cash\t950 €\t1.200 €", 1200),
        ("Cash;1234.5;1.200", 1.2),
        ("1.1;Rent;950\n1.2;Power;800\n1.3;Wages;1.200", 1200),
        ("sep=;\nCash;950;12,5", 12.5),
    ],
)
def test_the_other_figures_settle_a_separator(text, last):
    assert rows_of(text)[-1][-1] == last


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Plan\nCash,950,1.200", r"line 2, column C: 1\.200 could be 1\.2 or 1200"),
        ("Plan\nCash;950;1,200", "line 2, column C: 1,200 could be"),
        ("Version;1.2\nCash;950;1.200", r"line 2, column C: 1\.200 could be"),
        ("Rent;1234.5;1234,5\nCash;950;1.200", r"line 2, column C: 1\.200 could be"),
        ("USD,Jan,Feb\nCash,1,200,1,300", "line 2.*1,200 could be one number or two"),
        ('USD,Jan,Feb\n"Cash,1,2\nRent,3,4', "quotation mark on line 2"),
    ],
)
def test_an_ambiguous_file_is_refused_at_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        rows_of(text)


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("utf-8", ["✅ é", "──────"]),
        ("cp1252", ["Revenue (£)", "Closing cash"]),
        ("cp1252", ["Umsatzerlöse", "Aufwände in €"]),
        ("cp1252", ["Chiffre d’affaires", "Trésorerie"]),
        ("cp1251", ["Выручка", "Чистая прибыль"]),
        ("cp932", ["売上高", "営業利益"]),
        ("gbk", ["营业收入", "净利润"]),
    ],
)
def test_labels_survive_the_encoding(encoding, labels):
    text = "".join(f"{label}{';1.234,50' * 12}\r\n" for label in labels)

    assert [row[0] for row in rows_of(text, encoding)] == labels


@pytest.mark.parametrize("price", ["£1200", "1200 €", "1\xa0200\xa0€"])
def test_currency_signs_survive_the_windows_encoding(price):
    assert rows_of(f"Revenue{f';{price}' * 36}\r\n" * 5, "cp1252")[0][1:] == [1200] * 36
