//! GraphML: one flat graph, whose elements are its nodes.

use std::fmt::Write;

use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::FileError;
use super::relation::Relation;
use super::text::skip_comments;
use crate::label::quoted;
use crate::{Error, Hasse};

pub(super) fn recognise(text: &str) -> bool {
    let text = &text[skip_comments(text, 0)..];
    ["<?xml", "<graphml", "<!--", "<!DOCTYPE"]
        .iter()
        .any(|x| text.starts_with(x))
}

/// Undoes the escapes of XML, and `&#0;`, which XML forbids but a label may need.
fn unescaped(raw: &str) -> Result<String, String> {
    let pieces: Result<Vec<_>, _> = raw.split("&#0;").map(unescape).collect();
    Ok(pieces
        .map_err(|_| format!("{} has an unknown `&` escape", quoted(raw)))?
        .join("\0"))
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, String> {
    let found = tag
        .try_get_attribute(name)
        .map_err(|error| error.to_string())?;
    found
        .map(|attribute| unescaped(&attribute.value))
        .transpose()
}

fn required(tag: &BytesStart, name: &str) -> Result<String, String> {
    attribute(tag, name)?.ok_or_else(|| format!("this tag has no `{name}`"))
}

/// What the tags so far have said.
#[derive(Default)]
struct Graph {
    /// `None` until the graph opens.
    is_directed: Option<bool>,
    has_undirected_edge: bool,
    /// The id of the key that holds the names of nodes.
    name_key: Option<String>,
    /// The id of each node, and its name.
    nodes: Vec<(String, String)>,
    /// The ends of each edge, and its place in the text.
    edges: Vec<([String; 2], usize)>,
}

impl Graph {
    /// Takes in an opening tag. Returns whether it holds the name of the last node.
    fn open(&mut self, tag: &BytesStart, depth: usize, at: usize) -> Result<bool, String> {
        match (depth, tag.local_name().into_inner()) {
            (0, "graphml") => {}
            (0, other) => return Err(format!("this is XML for {}, not GraphML", quoted(other))),
            (1, "key") if attribute(tag, "for")?.as_deref() == Some("node") => {
                if matches!(
                    attribute(tag, "attr.name")?.as_deref(),
                    Some("name" | "label")
                ) {
                    self.name_key.get_or_insert(required(tag, "id")?);
                }
            }
            (_, "graph") if self.is_directed.is_some() => {
                return Err("a second graph starts here".into());
            }
            (1, "graph") => {
                self.is_directed =
                    Some(attribute(tag, "edgedefault")?.as_deref() == Some("directed"))
            }
            (2, "node") => {
                let id = required(tag, "id")?;
                self.nodes.push((id.clone(), id));
            }
            (2, "edge") => {
                let own = attribute(tag, "directed")?.map(|x| x == "true" || x == "1");
                self.has_undirected_edge |= own.or(self.is_directed) != Some(true);
                self.edges
                    .push(([required(tag, "source")?, required(tag, "target")?], at));
            }
            (_, "hyperedge" | "locator" | "node" | "edge") => {
                return Err("this tag has no place in a plain graph".into());
            }
            (3, "data") => {
                return Ok(self.name_key.is_some() && attribute(tag, "key")? == self.name_key);
            }
            _ => {}
        }
        Ok(false)
    }
}

#[inline(never)]
pub(super) fn read(text: &str, relation: &mut Relation) -> Result<(), FileError> {
    let start = skip_comments(text, 0);
    let mut xml = quick_xml::Reader::from_str(&text[start..]);
    let (mut graph, mut depth) = (Graph::default(), 0);
    let end = loop {
        let at = start + xml.buffer_position() as usize;
        let fault = |cause: String| FileError::syntax(text, at, cause);
        let malformed = |error: quick_xml::Error| {
            fault(format!(
                "the XML is damaged: {}",
                quoted(&error.to_string())
            ))
        };
        match xml.read_event().map_err(malformed)? {
            Event::Start(tag) if graph.open(&tag, depth, at).map_err(fault)? => {
                let name = unescaped(&xml.read_text(tag.name()).map_err(malformed)?);
                if let Some(node) = graph.nodes.last_mut() {
                    node.1 = name.map_err(fault)?;
                }
            }
            Event::Start(_) => depth += 1,
            Event::Empty(tag) => drop(graph.open(&tag, depth, at).map_err(fault)?),
            Event::End(_) if depth == 1 && graph.is_directed.is_some() => {
                break start + xml.buffer_position() as usize;
            }
            Event::End(_) if depth > 1 => depth -= 1,
            Event::End(_) | Event::Eof => {
                return Err(fault("the GraphML ends before a whole graph".into()));
            }
            _ => {}
        }
        // What is kept of a tag takes no more than this.
        relation.charge(4 * (xml.buffer_position() - (at - start) as u64))?;
    };
    let rest = &text[skip_comments(text, end)..];
    if !rest.is_empty() && (!rest.starts_with("<!--") || rest.contains("<graph")) {
        return Err(FileError::syntax(
            text,
            text.len() - rest.len(),
            "more follows the GraphML",
        ));
    }
    if graph.has_undirected_edge {
        relation.require_edges("the GraphML graph is undirected")?;
    }
    for (id, _) in &graph.nodes {
        if relation.find(id).is_some() {
            return Err(Error::RepeatedLabel { label: id.clone() }.into());
        }
        relation.element(id)?;
    }
    for (ends, at) in &graph.edges {
        let [x, y] = ends.each_ref().map(|id| {
            let cause = || {
                format!(
                    "this edge names {}, which is not among the nodes",
                    quoted(id)
                )
            };
            relation
                .find(id)
                .ok_or_else(|| FileError::syntax(text, *at, cause()))
        });
        relation.pair(x?, y?)?;
    }
    relation.relabel(graph.nodes.into_iter().map(|(_, name)| name).collect())
}

pub(super) fn write(hasse: &Hasse, labels: &[String]) -> String {
    let node = |(x, label): (usize, &String)| {
        let mut name = String::new();
        for c in escape(label).chars() {
            match c.is_control() {
                true => drop(write!(name, "&#{};", u32::from(c))),
                false => name.push(c),
            }
        }
        format!("  <node id=\"{x}\"><data key=\"name\">{name}</data></node>\n")
    };
    let edge = |(x, y)| format!("  <edge source=\"{x}\" target=\"{y}\"/>\n");
    let body: String = labels
        .iter()
        .enumerate()
        .map(node)
        .chain(hasse.covers().map(edge))
        .collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n\
         <key id=\"name\" for=\"node\" attr.name=\"name\" attr.type=\"string\"/>\n\
         <graph edgedefault=\"directed\">\n{body}</graph>\n</graphml>\n"
    )
}
