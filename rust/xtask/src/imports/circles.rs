//! Finds the circles among files.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// For each file, the files that it uses, each with one of the names that it takes from there.
pub type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

/// A shortest circle through every file that is on one.
pub fn describe(graph: &Graph) -> Vec<String> {
    let mut shown = BTreeSet::new();
    let mut lines = Vec::new();
    for &start in graph.keys() {
        if shown.contains(start) {
            continue;
        }
        if let Some(circle) = shortest(graph, start) {
            let steps: Vec<String> = circle
                .windows(2)
                .map(|step| format!("`{}` of {}", graph[step[0]][step[1]], step[1]))
                .collect();
            let steps = steps.join(", which uses ");
            lines.push(format!("{start} is in a circle: it uses {steps}"));
            shown.extend(circle);
        }
    }
    lines
}

fn shortest<'a>(graph: &Graph<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for &next in graph.get(way.last()?).into_iter().flat_map(BTreeMap::keys) {
            let longer = [way.as_slice(), &[next]].concat();
            if next == start {
                return Some(longer);
            }
            if seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}
