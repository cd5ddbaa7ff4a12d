//! Deadlines as iCalendar.

use icalendar::{Calendar, Component, Event, Property};
use jiff::civil::Date;

use crate::index::Deadline;
use crate::markup::plain;
use crate::model::Changelog;
use crate::routes::Routes;
use crate::text::{printable, shorten};

pub fn icalendar(changelog: &Changelog, routes: &Routes, deadlines: &[Deadline]) -> String {
    let digits = |day: Date| day.strftime("%Y%m%d").to_string();
    let mut calendar = Calendar::new();
    calendar.name(&printable(&format!("{}: deadlines", changelog.heading())));
    for deadline in deadlines {
        let newest = deadline.newest();
        let (release, change) = (&changelog[newest.release], &changelog[newest]);
        let words = printable(&plain(&change.summary)).into_owned();
        let url = routes.made_absolute(&routes.change(&release.id, &change.id));
        let mut event = Event::new();
        // Left to itself, the library takes the UID from chance and the stamp from the clock.
        event.uid(&format!(
            "{}-{}@milepost",
            digits(deadline.date),
            deadline.key
        ));
        event.add_property(
            "DTSTAMP",
            digits(release.date.unwrap_or(deadline.date)) + "T000000Z",
        );
        event.append_property(
            Property::new("DTSTART", digits(deadline.date))
                .add_parameter("VALUE", "DATE")
                .done(),
        );
        event
            .summary(&shorten(&words, 120))
            .description(&format!("{words}\n\n{url}"));
        if routes.has_host() {
            event.url(&url);
        }
        calendar.push(event.done());
    }
    calendar.to_string()
}
