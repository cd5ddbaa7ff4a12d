//! Deadlines as JSON and as iCalendar.

use icalendar::{Calendar, Component, Event, Property};
use jiff::civil::Date;
use serde_json::json;

use super::deadlines::Deadline;
use super::{Site, pretty};
use crate::markup::plain;
use crate::model::{Change, Release};
use crate::text::{printable, shorten};

fn newest<'a>(site: &'a Site, deadline: &Deadline) -> (&'a Release, &'a Change, String) {
    let index = deadline.newest();
    let (release, change) = (&site.changelog[index.release], &site.changelog[index]);
    (release, change, site.routes.change(&release.id, &change.id))
}

pub fn json(site: &Site) -> String {
    let entries = site.deadlines.iter().map(|deadline| {
        let (release, change, url) = newest(site, deadline);
        json!({ "date": deadline.date, "summary": change.summary, "release": release.id, "url": url })
    });
    pretty(&entries.collect::<Vec<_>>())
}

pub fn icalendar(site: &Site) -> String {
    let digits = |day: Date| day.strftime("%Y%m%d").to_string();
    let mut calendar = Calendar::new();
    calendar.name(&printable(&format!("{}: deadlines", site.changelog.heading())));
    for deadline in &site.deadlines {
        let (release, change, url) = newest(site, deadline);
        let (words, url) = (printable(&plain(&change.summary)).into_owned(), site.routes.made_absolute(&url));
        let mut event = Event::new();
        // Left to itself, the library takes the UID from chance and the stamp from the clock.
        event.uid(&format!("{}-{}@milepost", digits(deadline.date), deadline.key));
        event.add_property("DTSTAMP", digits(release.date.unwrap_or(deadline.date)) + "T000000Z");
        event.append_property(Property::new("DTSTART", digits(deadline.date)).add_parameter("VALUE", "DATE").done());
        event.summary(&shorten(&words, 120)).description(&format!("{words}\n\n{url}"));
        if site.routes.has_host() {
            event.url(&url);
        }
        calendar.push(event.done());
    }
    calendar.to_string()
}
