"""Checks that icalendar and feedparser read a server's feeds as the calendar that its JSON gives.

Usage: check_feeds.py http://127.0.0.1:8080/
"""

import json
import re
import sys
import urllib.request
from datetime import date, datetime, timedelta
from typing import Any

import feedparser
import icalendar

Entry = dict[str, Any]

QUERIES = ["top=0", "q=paper+moons,marlow+quartet", "type=Sports&top=1"]
LABELS = {"cancelled": "Cancelled: ", "postponed": "Postponed: ", "rescheduled": "New date: "}
RANGE = "&from=2026-03-01&to=2026-04-30"


def fetch(url: str) -> bytes:
    with urllib.request.urlopen(url) as response:
        return bytes(response.read())


def headline(entry: Entry) -> str:
    return LABELS.get(entry["status"], "") + str(entry["title"])


def disarmed(text: str) -> str:
    return text.replace("<", "\u2039").replace(">", "\u203a")


def quotes(entry: Entry) -> list[str]:
    """The posts' texts, with control characters as the spaces that a feed shows."""
    return [re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", post["text"]) for post in entry["evidence"]]


def check_icalendar(url: str, entries: list[Entry]) -> None:
    body = fetch(url)
    assert all(len(line) <= 75 and b"\n" not in line for line in body.split(b"\r\n"))
    events = icalendar.Calendar.from_ical(body).walk("VEVENT")
    for event, entry in zip(events, entries, strict=True):
        assert not event.errors, event.errors
        assert event["UID"] == entry["id"] + "@twical"
        assert event["SUMMARY"].startswith(disarmed(headline(entry))), event["SUMMARY"]
        assert "DTSTAMP" in event
        assert (event["STATUS"] == "CANCELLED") == (entry["status"] in ("cancelled", "postponed"))
        if "offset" in entry and "until" not in entry:
            start = f"{entry['date']}T{entry['time']}{entry['offset']}"
            assert event.decoded("DTSTART") == datetime.fromisoformat(start)
        else:
            assert event.decoded("DTSTART") == date.fromisoformat(entry.get("starts") or entry["date"])
            last = date.fromisoformat(entry.get("until") or entry["date"])
            assert event.decoded("DTEND") == last + timedelta(days=1)
        for quote in quotes(entry):
            assert disarmed(quote) in str(event["DESCRIPTION"]), (quote, event["DESCRIPTION"])


def check_atom(url: str, page: str, entries: list[Entry]) -> None:
    feed = feedparser.parse(url)
    assert not feed.bozo, feed.bozo_exception
    assert feed.version == "atom10"
    assert feed.feed.id and feed.feed.updated_parsed and feed.feed.author
    for item, entry in zip(feed.entries, entries, strict=True):
        assert item.id.endswith(entry["id"])
        assert headline(entry) in item.title, item.title
        assert item.link == f"{page}#date={entry['date']}&entry={entry['id']}", item.link
        assert item.tags[0].term == entry["type"]
        assert item.content[0].type == "text/plain"
        for quote in quotes(entry):
            assert quote in item.content[0].value, (quote, item.content[0].value)


def main(address: str) -> None:
    for query in QUERIES:
        days = json.loads(fetch(f"{address}v1/events?{query}{RANGE}"))["days"]
        entries = [entry | {"date": day["date"]} for day in days for entry in day["entries"]]
        assert entries, query
        check_icalendar(f"{address}v1/events.ics?{query}{RANGE}", entries)
        check_atom(f"{address}v1/events.atom?{query}{RANGE}", address, entries)


if __name__ == "__main__":
    main(sys.argv[1])
