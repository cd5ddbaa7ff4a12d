//! An upgrade plan as JSON.

use serde::Serialize;

use super::release::ChangeJson;
use super::{SCHEMA_VERSION, pretty};
use crate::render::wording;
use crate::routes::{Route, Routes};
use crate::upgrade::{Plan, Step};

#[derive(Serialize)]
struct PlanJson<'a> {
    schema_version: u32,
    from: &'a str,
    to: &'a str,
    warnings: Vec<String>,
    steps: Vec<StepJson<'a>>,
    version_changes: Vec<VersionJson<'a>>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    id: &'a str,
    reason: String,
    releases: Vec<CoveredJson<'a>>,
    instructions: Vec<InstructionsJson<'a>>,
    changes: Vec<ChangeJson<'a>>,
    other_changes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop_condition: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<CautionJson<'a>>,
}

#[derive(Serialize)]
struct CoveredJson<'a> {
    id: &'a str,
    summary: &'a str,
    skip: bool,
    llm_txt_url: String,
}

#[derive(Serialize)]
struct InstructionsJson<'a> {
    /// Or the channel that the step enters.
    release: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct CautionJson<'a> {
    release: &'a str,
    title: &'a str,
    body: &'a str,
}

#[derive(Serialize)]
struct VersionJson<'a> {
    name: &'a str,
    from: Option<&'a str>,
    to: Option<&'a str>,
}

pub fn plan(plan: &Plan<'_>, routes: &Routes) -> String {
    let warnings = plan.warnings.iter().copied().map(wording::warning);
    let steps = plan.steps.iter().map(|step| step_json(step, routes));
    let versions = plan.version_changes.iter().map(|change| VersionJson {
        name: change.name,
        from: change.from,
        to: change.to,
    });
    pretty(&PlanJson {
        schema_version: SCHEMA_VERSION,
        from: plan.from,
        to: &plan.to.id,
        warnings: warnings.collect(),
        steps: steps.collect(),
        version_changes: versions.collect(),
    })
}

fn step_json<'a>(step: &'a Step<'_>, routes: &Routes) -> StepJson<'a> {
    let releases = step.releases.iter().map(|release| CoveredJson {
        id: &release.id,
        summary: &release.summary,
        skip: release.skip,
        llm_txt_url: routes.url(Route::Text(&release.id)),
    });
    let instructions = step
        .instructions
        .iter()
        .map(|(release, text)| InstructionsJson { release, text });
    let changes = step.changes.iter().map(|(release, change)| {
        let mut whole = ChangeJson::of(change);
        whole.release = Some(&release.id);
        whole
    });
    let notes = step.cautions.iter().map(|(release, note)| CautionJson {
        release: &release.id,
        title: &note.title,
        body: &note.body,
    });
    StepJson {
        id: step.id,
        reason: wording::reason(step.reason),
        releases: releases.collect(),
        instructions: instructions.collect(),
        changes: changes.collect(),
        other_changes: step.other_changes,
        stop_condition: wording::condition(step),
        notes: notes.collect(),
    }
}
