//! `milepost schema`.

use schemars::Schema;
use serde_json::json;

use super::args::SchemaKind;
use super::{Failed, console};
use crate::config::Config;
use crate::fields::Fields;

pub fn run(kind: SchemaKind) -> Result<(), Failed> {
    // Draft 7 is the one that every editor reads.
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let schema = match kind {
        SchemaKind::Release => for_a_file(generator.into_root_schema_for::<Fields>()),
        SchemaKind::Site => generator.into_root_schema_for::<Config>(),
    };
    console::result(&format!("{:#}", schema.as_value()))
}

/// A file holds one release or a list of them, and may name its schema. The keywords for an
/// object say nothing of a list, so the fields stay at the top.
fn for_a_file(release: Schema) -> Schema {
    let mut file = release;
    file.insert("type".into(), json!(["object", "array"]));
    let item = json!({ "type": "object", "allOf": [{ "$ref": "#" }] });
    file.insert("items".into(), item);
    if let Some(fields) = file.get_mut("properties") {
        fields["$schema"] = json!({ "type": "string" });
    }
    file
}
