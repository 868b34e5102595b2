//! NetworkX's node-link JSON.

mod graph;

use serde_json::json;

use super::FileError;
use super::relation::Relation;
use super::text::{is_integer, skip_comments};
use crate::label::quoted;
use crate::{Error, Hasse};
use graph::{Graph, Labels};

/// Places an error in the JSON that begins at `start`. serde_json counts columns in bytes.
fn locate(error: &serde_json::Error, text: &str, start: usize) -> FileError {
    let lines = text[start..].split_inclusive('\n');
    let line_start: usize = lines
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let offset = start + line_start + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    let is_python = |word| {
        text.get(offset..)
            .is_some_and(|rest| rest.starts_with(word))
    };
    let cause = match ["NaN", "Infinity"].into_iter().any(is_python) {
        true => "Python writes this number, but it is not allowed",
        false => cause,
    };
    let cause: String = cause.chars().take(200).collect();
    FileError::syntax(text, offset, format!("{cause} in node-link JSON"))
}

#[inline(never)]
pub(super) fn read(text: &str, relation: &mut Relation) -> Result<(), FileError> {
    // The parsed lists take no more than this.
    relation.charge(5 * text.len() as u64)?;
    let start = skip_comments(text, 0);
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Graph>();
    let graph = values.next().ok_or(FileError::Empty)?;
    let graph = graph.map_err(|error| locate(&error, text, start))?;
    let end = skip_comments(text, start + values.byte_offset());
    if end < text.len() {
        return Err(FileError::syntax(text, end, "more follows the JSON graph"));
    }
    if graph.directed == Some(false) {
        relation.require_edges("the JSON graph is undirected")?;
    }
    for Labels([label]) in graph.nodes {
        if relation.find(&label).is_some() {
            return Err(Error::RepeatedLabel { label }.into());
        }
        relation.element(&label)?;
    }
    for (index, Labels([source, target])) in graph.edges.iter().enumerate() {
        let node = |label: &String| {
            relation.find(label).ok_or_else(|| {
                let place = text.match_indices("\"source\"").nth(index);
                let is_place = label
                    .parse()
                    .is_ok_and(|x: usize| x < relation.labels().len());
                let hint = if is_place {
                    "; an edge must give ids, not places in the list"
                } else {
                    ""
                };
                let label = quoted(label);
                let cause = format!("this edge names {label}, which is not among the nodes{hint}");
                FileError::syntax(text, place.map_or(start, |(at, _)| at), cause)
            })
        };
        let (x, y) = (node(source)?, node(target)?);
        relation.pair(x, y)?;
    }
    Ok(())
}

pub(super) fn write(hasse: &Hasse, labels: &[String]) -> String {
    let id = |label: &String| {
        if is_integer(label) {
            label.clone()
        } else {
            json!(label).to_string()
        }
    };
    let ids: Vec<String> = labels.iter().map(id).collect();
    let nodes: Vec<String> = ids.iter().map(|id| format!("{{\"id\": {id}}}")).collect();
    let edge =
        |(x, y): (usize, usize)| format!("{{\"source\": {}, \"target\": {}}}", ids[x], ids[y]);
    let edges: Vec<String> = hasse.covers().map(edge).collect();
    format!(
        "{{\"directed\": true, \"multigraph\": false, \"graph\": {{}},\n\
             \"nodes\": [{}],\n\"edges\": [{}]}}\n",
        nodes.join(",\n "),
        edges.join(",\n ")
    )
}
