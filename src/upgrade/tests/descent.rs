//! What holds for every plan, over random changelogs with forks, skips and minimum versions.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::testing::{seeded, site};
use crate::upgrade::{Failure, Plan, Request, plan};

/// A release as the test sees it, apart from the model: a node in a tree of descent.
#[derive(Debug)]
struct Node {
    id: String,
    parent: Option<usize>,
    usable: bool,
    stop: bool,
    has_notes: bool,
    requires: Option<usize>,
    document: serde_json::Value,
}

/// A release and those before it, oldest first.
fn line(nodes: &[Node], last: Option<usize>) -> Vec<usize> {
    let mut line: Vec<usize> = std::iter::successors(last, |&at| nodes[at].parent).collect();
    line.reverse();
    line
}

fn changelog() -> impl Strategy<Value = Vec<Node>> {
    let flags = [0.15, 0.2, 0.1, 0.2, 0.15, 0.25].map(prop::bool::weighted);
    prop::collection::vec((flags, any::<[Index; 2]>()), 2..12).prop_map(|drawn| {
        let (mut nodes, mut channel) = (Vec::<Node>::new(), 0);
        for (at, ([forks, skip, prerelease, has_notes, conditional, needs], [base, minimum])) in
            drawn.into_iter().enumerate()
        {
            let forks = forks && at > 0;
            channel += usize::from(forks);
            let parent = if forks {
                Some(base.index(at))
            } else {
                at.checked_sub(1)
            };
            let requires = (needs && at > 0).then(|| *minimum.get(&line(&nodes, parent)));
            let id = format!("c{channel}.{at}");
            let document = json!({
                "id": id,
                "channel": format!("c{channel}"),
                "skip": skip,
                "prerelease": prerelease,
                "branched_from": parent.filter(|_| forks).map(|parent| &nodes[parent].id),
                "requires": requires.map(|minimum| &nodes[minimum].id),
                "upgrade_notes": has_notes.then_some("Notes"),
                "stop_condition": conditional.then_some("you must"),
                "changes": [
                    { "id": "breaks", "type": "breaking_change", "summary": "Same" },
                    { "id": "harmless", "type": "fix", "summary": "Same" },
                    { "id": "acts", "type": "fix", "summary": "Same", "action_items": ["Act"] },
                ],
            });
            let (usable, stop) = (!skip && !prerelease, has_notes || conditional);
            nodes.push(Node {
                id,
                parent,
                usable,
                stop,
                has_notes,
                requires,
                document,
            });
        }
        nodes
    })
}

fn nothing_is_dropped(plan: &Plan<'_>, range: &[&Node]) {
    let covered = plan
        .steps
        .iter()
        .flat_map(|step| &step.releases)
        .map(|release| &release.id);
    assert!(covered.eq(range.iter().map(|node| &node.id)));
    let notes = plan
        .steps
        .iter()
        .flat_map(|step| &step.instructions)
        .map(|(owner, _)| *owner);
    assert!(
        notes.eq(range
            .iter()
            .filter(|node| node.has_notes)
            .map(|node| &node.id))
    );
    for step in &plan.steps {
        let shown = step
            .changes
            .iter()
            .map(|item| (&item.release.id, item.change.id.as_str()));
        assert!(
            shown.eq(step
                .releases
                .iter()
                .flat_map(|release| [(&release.id, "breaks"), (&release.id, "acts")]))
        );
        assert_eq!(step.others.len(), step.releases.len());
        assert_eq!(step.releases.last().unwrap().id, step.id);
    }
}

fn stops_are_usable_and_none_is_passed(plan: &Plan<'_>, range: &[&Node]) {
    let is_step = |node: &Node| plan.steps.iter().any(|step| step.id == node.id);
    for (at, node) in range.iter().enumerate().rev().skip(1) {
        assert!(node.usable || !is_step(node));
        let next_usable = range[at..]
            .iter()
            .find(|later| later.usable)
            .or(range.last())
            .unwrap();
        assert!(!node.stop || is_step(next_usable));
    }
}

/// Even for an operator who passes every conditional stop by.
fn minimums_hold(plan: &Plan<'_>, nodes: &[Node], from: usize, range: &[&Node]) {
    let mut installed = line(nodes, Some(from));
    for node in range {
        assert!(
            node.requires
                .is_none_or(|minimum| installed.contains(&minimum)),
            "{}",
            node.id
        );
        if plan
            .steps
            .iter()
            .any(|step| step.id == node.id && step.conditions.is_empty())
        {
            installed = line(nodes, nodes.iter().position(|other| other.id == node.id));
        }
    }
}

/// Whether some minimum in the range has nothing usable between it and the release that asks for
/// it.
fn is_blocked(nodes: &[Node], ours: &[usize], range: &[&Node]) -> bool {
    range.iter().any(|node| {
        let since = |minimum| {
            line(nodes, node.parent)
                .into_iter()
                .skip_while(move |&at| at != minimum)
        };
        node.requires.is_some_and(|minimum| {
            !ours.contains(&minimum) && since(minimum).all(|at| !nodes[at].usable)
        })
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_plan_is_complete_and_safe(nodes in changelog()) {
        let documents = json!(nodes.iter().map(|node| &node.document).collect::<Vec<_>>());
        let built = site(&[("all.json", documents.to_string())]).unwrap();
        let count = nodes.len();
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let (ours, theirs) = (line(&nodes, Some(from)), line(&nodes, Some(to)));
            let ahead = theirs.iter().filter(|at| !ours.contains(at));
            let range: Vec<&Node> = ahead.map(|&at| &nodes[at]).collect();
            let request = Request {
                from: &nodes[from].id,
                to: Some(&nodes[to].id),
                ..Request::default()
            };
            match plan(&built.site.changelog, &request) {
                Ok(plan) => {
                    prop_assert_eq!(plan.steps.is_empty(), from == to);
                    nothing_is_dropped(&plan, &range);
                    stops_are_usable_and_none_is_passed(&plan, &range);
                    minimums_hold(&plan, &nodes, from, &range);
                }
                Err(Failure::Downgrade { .. }) => prop_assert!(!theirs.contains(&from)),
                Err(Failure::UnreachableMinimum(_)) => {
                    prop_assert!(is_blocked(&nodes, &ours, &range));
                }
                Err(other) => prop_assert!(false, "{other:?}"),
            }
        }
    }
}
