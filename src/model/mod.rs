//! The one model: every input format ends here, and every output starts here.
//!
//! All prose in it is Markdown that stands on its own, with its links resolved.

mod change;
mod changelog;
mod component;
mod indices;
mod lineage;
mod lookup;
mod release;
mod version;

pub use change::{Attention, Change, ChangeType, Impact, Reference};
pub use changelog::{Changelog, Channel, Image, Page};
pub use component::{Component, components, name_key};
pub use indices::{ChangeIndex, ChannelIndex, ReleaseIndex};
pub use lineage::Line;
pub use lookup::{Position, id_key, strip_channel, version_of};
pub use release::{Group, Mention, Note, NotesSource, Part, Release, UpgradeNote};
pub use version::{Scheme, Version, implies_prerelease};
