//! A release as the user writes it: in a data file, in front matter or under `[releases]`.
//!
//! The doc comments here are what editors show from `milepost schema release`.

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use crate::data::Located;
use crate::model::ChangeType;

/// One release of a milepost site.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "milepost release", deny_unknown_fields)]
pub struct Fields {
    /// The release's id. By default it comes from the file's path.
    #[schemars(schema_with = "text_or_number")]
    pub id: Option<Located<String>>,
    /// Another name for `id`.
    #[schemars(schema_with = "text_or_number")]
    pub version: Option<Located<String>>,
    /// The name that readers see. By default, the id.
    pub name: Option<String>,
    /// Another name for `name`.
    pub title: Option<String>,
    /// The day of the release, such as 2025-03-01.
    pub date: Option<Located<String>>,
    /// The channel. By default it comes from the file's folder.
    pub channel: Option<Located<String>>,
    /// One or two sentences, in Markdown.
    pub summary: Option<String>,
    /// The few things that most readers should know.
    pub highlights: Option<Vec<String>>,
    pub changes: Option<Vec<Located<ChangeFields>>>,
    /// Changes that are shown together.
    pub groups: Vec<Located<GroupFields>>,
    /// Prose that is no change.
    pub notes: Vec<NoteFields>,
    /// What to do when upgrading, in Markdown. It makes the release a stop.
    pub upgrade_notes: Option<Located<String>>,
    /// `upgrade_notes` were cut from a guide, so they make no stop.
    pub notes_from_guide: Option<bool>,
    /// A .md or .mdx file with the upgrade notes, relative to this document.
    pub upgrade_instructions: Option<Located<String>>,
    /// What the release ships: name to version.
    #[schemars(schema_with = "versions_by_name")]
    pub component_versions: IndexMap<String, String>,
    /// Do not install this release.
    pub skip: Option<bool>,
    /// Another name for `skip`.
    pub yanked: Option<bool>,
    /// Not final. A dev, alpha, beta, pre or rc suffix implies it.
    pub prerelease: Option<bool>,
    /// Shown in the preview, but not published.
    pub draft: Option<bool>,
    /// Whether every upgrade across this release must stop at it.
    pub on_upgrade_path: Option<bool>,
    /// Who must stop here, as in "you run several web nodes".
    pub stop_condition: Option<String>,
    /// Be at this version or newer before installing this release or any later one.
    #[schemars(schema_with = "text_or_number")]
    pub requires: Option<Located<String>>,
    /// The channel that is forked from this release.
    pub branch: Option<Located<String>>,
    /// On a channel's first release: the release that the channel was forked from.
    #[schemars(schema_with = "text_or_number")]
    pub branched_from: Option<Located<String>>,
    /// Data of your own, for your templates.
    pub extra: Option<serde_json::Value>,
    /// Derived. In published JSON it names the channel.
    pub list_url: Option<String>,
    /// Derived, and ignored.
    #[serde(rename = "llm_txt_url")]
    _llm_txt_url: Option<String>,
    /// Derived, and ignored.
    #[serde(rename = "next")]
    _next: Option<String>,
    /// Derived, and ignored.
    #[serde(rename = "prev")]
    _prev: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Change", deny_unknown_fields, extend("required" = ["type", "summary"]))]
pub struct ChangeFields {
    /// The change's anchor. By default it is made from the summary.
    #[schemars(schema_with = "text_or_number")]
    pub id: Option<Located<String>>,
    #[serde(rename = "type")]
    #[schemars(schema_with = "change_type")]
    pub kind: Option<Located<String>>,
    /// What changed, in Markdown.
    pub summary: String,
    pub description: String,
    /// What the reader must do. A change that has any is in every plan.
    pub action_items: Vec<String>,
    pub impacts: Vec<Located<ImpactFields>>,
    pub references: Vec<ReferenceFields>,
    /// The heading that the change stands under.
    pub section: String,
    /// The day on which it takes effect, if that is a deadline.
    pub effective: Option<Located<String>>,
    /// Why it may break something, though it is not marked so; or false, to overrule a guess.
    #[schemars(schema_with = "text_or_false")]
    pub possibly_breaking: Option<Located<serde_json::Value>>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Impact", deny_unknown_fields, extend("required" = ["component"]))]
pub struct ImpactFields {
    /// What kind of thing the component is, in your own words.
    #[serde(rename = "type")]
    pub kind: String,
    pub component: String,
    pub summary: String,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Reference", deny_unknown_fields)]
pub struct ReferenceFields {
    /// What kind of thing is linked, in your own words.
    #[serde(rename = "type")]
    pub kind: String,
    pub summary: String,
    /// An address, a commit hash or #123.
    pub link: String,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Group", deny_unknown_fields)]
#[schemars(extend("required" = ["type", "summary", "changes"]))]
pub struct GroupFields {
    #[serde(rename = "type")]
    #[schemars(schema_with = "change_type")]
    pub kind: Option<Located<String>>,
    pub summary: String,
    /// Ids of this release's changes.
    pub changes: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Note", deny_unknown_fields)]
pub struct NoteFields {
    pub title: String,
    pub body: String,
    /// The type of the section that it stands in. By default, that of its title.
    #[serde(rename = "type")]
    #[schemars(schema_with = "change_type")]
    pub kind: Option<Located<String>>,
}

impl Fields {
    pub fn given_id(&self) -> Option<&Located<String>> {
        self.id.as_ref().or(self.version.as_ref())
    }

    pub fn given_name(&self) -> Option<&str> {
        self.name.as_deref().or(self.title.as_deref())
    }

    /// The fields that can hold for several releases at once.
    pub fn common_to_several(self) -> Self {
        Self {
            channel: self.channel,
            draft: self.draft,
            ..Self::default()
        }
    }

    /// Whether it has a field that only a release would have, unlike `title` or `date`.
    pub fn describes_a_release(&self) -> bool {
        self.highlights.is_some()
            || self.changes.is_some()
            || self.upgrade_notes.is_some()
            || self.upgrade_instructions.is_some()
            || self.requires.is_some()
            || self.stop_condition.is_some()
            || self.branch.is_some()
            || self.branched_from.is_some()
            || self
                .on_upgrade_path
                .or(self.skip)
                .or(self.yanked)
                .or(self.prerelease)
                .is_some()
            || !self.component_versions.is_empty()
    }
}

fn change_type(_: &mut SchemaGenerator) -> Schema {
    schemars::json_schema!({ "enum": ChangeType::ALL.map(ChangeType::key) })
}

fn text_or_number(_: &mut SchemaGenerator) -> Schema {
    schemars::json_schema!({ "type": ["string", "number"] })
}

fn text_or_false(_: &mut SchemaGenerator) -> Schema {
    schemars::json_schema!({ "anyOf": [{ "type": "string" }, { "const": false }] })
}

fn versions_by_name(generator: &mut SchemaGenerator) -> Schema {
    schemars::json_schema!({ "type": "object", "additionalProperties": text_or_number(generator) })
}
