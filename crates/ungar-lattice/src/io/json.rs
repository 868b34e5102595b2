//! NetworkX's node-link JSON.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::relation::Relation;
use super::text::skip_comments;
use super::{FileError, Result, attributes, lists};

#[derive(Deserialize)]
#[serde(expecting = "an object with `nodes` and `edges`")]
struct Graph {
    directed: Option<bool>,
    nodes: Vec<Node>,
    #[serde(alias = "links")]
    edges: Vec<Edge>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `id`")]
struct Node {
    id: Value,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `source` and `target`")]
struct Edge {
    source: Value,
    target: Value,
    #[serde(flatten)]
    attributes: Map<String, Value>,
}

/// NetworkX writes a tuple as an array, which gets its Python form back. This recurses no deeper
/// than the 128 levels that serde_json accepts.
fn label(value: Value, is_inner: bool) -> String {
    match value {
        Value::Array(items) => {
            let comma = if items.len() == 1 { "," } else { "" };
            let items = Vec::from_iter(items.into_iter().map(|x| label(x, true)));
            format!("({}{comma})", items.join(", "))
        }
        Value::String(text) if is_inner => lists::string(&text),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Places an error in the JSON that begins at `start`. serde_json counts columns in bytes.
fn locate(error: &serde_json::Error, text: &str, start: usize) -> FileError {
    let lines = text[start..].split_inclusive('\n').map(str::len);
    let line: usize = lines.take(error.line().saturating_sub(1)).sum();
    let at = text.floor_char_boundary(start + line + error.column().saturating_sub(1));
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if text[at..].starts_with("NaN") => "Python writes this number, but it is not allowed",
        found => found.map_or(&*message, |(cause, _)| cause),
    };
    FileError::syntax(text, at, format!("{cause:.200} in node-link JSON"))
}

pub(super) fn read(text: &str, found: &mut Relation) -> Result {
    // The parsed lists take no more than this.
    found.charge(8 * text.len() as u64)?;
    let start = skip_comments(text, 0);
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Graph>();
    let graph = values.next().ok_or(FileError::Empty)?;
    let graph = graph.map_err(|error| locate(&error, text, start))?;
    let end = skip_comments(text, start + values.byte_offset());
    if end < text.len() {
        return Err(found.error(end, "more follows the JSON graph"));
    } else if graph.directed == Some(false) {
        found.require_edges("the JSON graph is undirected")?;
    }
    (graph.nodes.into_iter()).try_for_each(|node| found.node(label(node.id, false)))?;
    let mut places = text.match_indices("\"source\"").enumerate();
    for (index, edge) in graph.edges.into_iter().enumerate() {
        let ends = [label(edge.source, false), label(edge.target, false)];
        let at =
            std::cell::LazyCell::new(|| places.find(|x| x.0 >= index).map_or(start, |x| x.1.0));
        found.edge(&ends, || *at)?;
        for (name, value) in edge.attributes {
            attributes::check(&name, &label(value, false), *at, found)?;
        }
    }
    Ok(())
}
