//! The way from an impact to its component's history.

use std::collections::HashMap;

use crate::index::Component;
use crate::model::{Impact, name_key};
use crate::routes::{Route, Routes};

/// By the [`name_key`] of a name: each type's, with the URL.
pub struct HistoryUrls(HashMap<String, Vec<(String, String)>, ahash::RandomState>);

impl HistoryUrls {
    pub fn new(components: &[Component], routes: &Routes) -> Self {
        let mut by_name = HashMap::<_, Vec<_>, _>::default();
        for Component {
            kind, name, key, ..
        } in components
        {
            let url = routes.url(Route::Component(kind, name));
            by_name
                .entry(key.1.clone())
                .or_default()
                .push((key.0.clone(), url));
        }
        Self(by_name)
    }

    /// Histories hold only what is released, so an upcoming entry can name a component that has
    /// none.
    pub fn url(&self, impact: &Impact) -> Option<&str> {
        let (kinds, own) = (
            self.0.get(&*name_key(&impact.component))?,
            name_key(&impact.kind),
        );
        let found = kinds
            .binary_search_by(|(kind, _)| kind.as_str().cmp(&own))
            .ok()?;
        Some(&kinds[found].1)
    }
}
