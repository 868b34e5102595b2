//! GraphML: one flat graph, whose elements are its nodes.

use quick_xml::escape::{escape, resolve_xml_entity, unescape_with};
use quick_xml::events::{BytesStart, Event};

use super::relation::Relation;
use super::text::{is_among, skip_comments};
use super::{Result, attributes, lists};
use crate::Hasse;
use crate::label::quoted;

/// The names of the data that can label a node, the best first. The first has Python's escapes,
/// for a label that XML cannot hold. The last is yEd's.
const LABELS: [&str; 4] = ["ungar-name", "name", "label", "NodeLabel"];

fn unescaped(raw: &str) -> Result<String, String> {
    let text = unescape_with(raw, resolve_xml_entity).map(Into::into);
    text.map_err(|_| format!("{} has an unknown `&` escape", quoted(raw)))
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, String> {
    let found = tag.try_get_attribute(name).map_err(|x| x.to_string())?;
    found.map(|found| unescaped(&found.value)).transpose()
}

/// A node, an edge or a key.
#[derive(Default)]
struct Item {
    /// The id of a node; the ends of an edge; or the id and the name of a key.
    ids: [String; 2],
    at: usize,
    /// The name and the value of each piece of data. A key has its default.
    data: Vec<[String; 2]>,
}

/// What the tags so far have said.
#[derive(Default)]
struct Graph {
    /// `None` until the graph opens.
    is_directed: Option<bool>,
    /// The keys for nodes alone, the keys for edges too, the nodes and the edges.
    items: [Vec<Item>; 4],
    /// Which of those lists has the item that is open.
    open: Option<usize>,
    /// Whether text belongs to the last piece of data of that item.
    is_in_data: bool,
}

const NODES: usize = 2;
const EDGES: usize = 3;

impl Graph {
    fn data(&mut self) -> Option<&mut Vec<[String; 2]>> {
        Some(&mut self.items[self.open?].last_mut()?.data)
    }

    /// Takes in an opening tag, and returns the depth inside it.
    fn tag(&mut self, tag: &BytesStart, depth: usize, at: usize) -> Result<usize, String> {
        let get = |name| attribute(tag, name).map(Option::unwrap_or_default);
        let need = |name| attribute(tag, name)?.ok_or_else(|| format!("this tag has no `{name}`"));
        let (mut item, mut datum, name) = (None, None, tag.local_name().into_inner());
        let has_no_direction = match (depth, name) {
            (2, "edge") => match attribute(tag, "directed")? {
                Some(own) => !is_among(&own, "true 1"),
                None => self.is_directed != Some(true),
            },
            // yEd says how an edge is drawn, and other drawing programs do so in their own ways.
            (5, "Arrows") => get("source")? != "none" || get("target")? == "none",
            _ => depth == 4 && self.open == Some(EDGES) && !name.ends_with("Edge"),
        };
        self.open = (self.open).filter(|&open| depth > 1 + usize::from(open >= NODES));
        match (depth, name) {
            (0, "graphml") => {}
            (0, other) => return Err(format!("this is XML for {}, not GraphML", quoted(other))),
            (1, "key") => {
                let is_for_edges = !is_among(&get("for")?, "node graph graphml port");
                let name = attribute(tag, "attr.name")?.unwrap_or(need("id")?);
                item = Some((usize::from(is_for_edges), [need("id")?, name]));
            }
            (1, "graph") if self.is_directed.is_none() => {
                self.is_directed = Some(get("edgedefault")? == "directed");
            }
            (2, "node") => item = Some((NODES, [need("id")?, String::new()])),
            (2, "edge") => item = Some((EDGES, [need("source")?, need("target")?])),
            (_, "graph" | "hyperedge" | "locator" | "node" | "edge") => {
                return Err("this tag has no place in a plain graph".into());
            }
            (2, "default") | (4.., "NodeLabel") => datum = Some([name.into(), String::new()]),
            (3, "data") => {
                let (id, mut keys) = (get("key")?, self.items[..NODES].iter().flatten());
                let key = keys.find(|key| key.ids[0] == id);
                datum = Some([key.map_or(id, |key| key.ids[1].clone()), String::new()]);
            }
            (5, "LineStyle") => {
                let color =
                    attribute(tag, "color")?.filter(|_| get("hasColor") != Ok("false".into()));
                datum = Some(["color".into(), color.unwrap_or("none".into())]);
            }
            _ => {}
        }
        if let Some((list, ids)) = item {
            let data = Vec::new();
            self.items[list].push(Item { ids, at, data });
            self.open = Some(list);
        }
        self.is_in_data = datum.is_some();
        let direction = has_no_direction.then(|| ["arrow".into(), "undirected".into()]);
        if let Some(data) = self.data() {
            data.extend(direction.into_iter().chain(datum));
        }
        Ok(depth + 1)
    }

    fn text(&mut self, text: &str) {
        if self.is_in_data
            && let Some([_, value]) = self.data().and_then(|x| x.last_mut())
        {
            *value += text;
        }
    }
}

fn parse(text: &str, found: &mut Relation) -> Result<[Vec<Item>; 4]> {
    let start = skip_comments(text, 0);
    let mut xml = quick_xml::Reader::from_str(&text[start..]);
    xml.config_mut().expand_empty_elements = true;
    let (mut graph, mut depth) = (Graph::default(), 0);
    let end = loop {
        let at = start + xml.buffer_position() as usize;
        let (event, end) = (xml.read_event(), start + xml.buffer_position() as usize);
        let fault = |cause: String| found.error(at, cause);
        match event.map_err(|x| found.blame(at, &x.to_string(), "shows the XML to be damaged"))? {
            Event::Start(tag) => depth = graph.tag(&tag, depth, at).map_err(fault)?,
            Event::Text(text) => graph.text(&text),
            Event::CData(text) => graph.text(&text),
            Event::GeneralRef(_) => graph.text(&unescaped(&text[at..end]).map_err(fault)?),
            Event::End(_) if depth > 1 => (depth, graph.is_in_data) = (depth - 1, false),
            Event::End(_) if graph.is_directed.is_some() => break end,
            Event::End(_) | Event::Eof => return Err(fault("the GraphML ends too soon".into())),
            _ => {}
        }
        // What is kept of a tag takes no more than this.
        found.charge(8 * (end - at) as u64)?;
        (found.meter).work((graph.items[0].len() + graph.items[1].len()) as u64)?;
    };
    let rest = &text[skip_comments(text, end)..];
    let is_last = rest.is_empty() || rest.starts_with("<!--") && !rest.contains("<graph");
    (is_last.then_some(graph.items)).ok_or_else(|| found.error(end, "more follows the GraphML"))
}

pub(super) fn read(text: &str, found: &mut Relation) -> Result {
    let [_, keys, nodes, edges] = parse(text, found)?;
    (nodes.iter()).try_for_each(|node| found.node(node.ids[0].clone()))?;
    for edge in &edges {
        found.edge(&edge.ids, || edge.at)?;
        found.meter.work(keys.len() as u64)?;
        let defaults = (keys.iter()).filter_map(|key| Some([&key.ids[1], &key.data.first()?[1]]));
        let defaults = defaults.filter(|[name, _]| edge.data.iter().all(|x| x[0] != **name));
        for [name, value] in edge.data.iter().map(<[_; 2]>::each_ref).chain(defaults) {
            attributes::check(name, value.trim(), edge.at, found)?;
        }
    }
    found.relabel(nodes.iter().map(|node| {
        let datum = |name| node.data.iter().find(|x| x[0].eq_ignore_ascii_case(name));
        match LABELS.map(|name| datum(name).map(|x| &x[1])) {
            [Some(exact), ..] => lists::unescape(exact).into(),
            [_, Some(name), ..] | [_, _, Some(name), _] => name.clone(),
            [.., label] => label.map_or(&*node.ids[0], |x| x.trim()).to_owned(),
        }
    }))
}

pub(super) fn write(hasse: &Hasse, labels: &[String]) -> String {
    let is_forbidden = |c| c < ' ' && !"\t\n\r".contains(c) || c == '\u{fffe}' || c == '\u{ffff}';
    let has_forbidden = labels.iter().any(|label| label.contains(is_forbidden));
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    for id in &LABELS[usize::from(!has_forbidden)..2] {
        let kind = r#"for="node" attr.type="string""#;
        text += &format!("<key id=\"{id}\" attr.name=\"{id}\" {kind}/>\n");
    }
    text += "<graph edgedefault=\"directed\">\n";
    let data = |key, text: String| format!("<data key=\"{key}\">{}</data>", escape(text));
    for (x, label) in labels.iter().enumerate() {
        let mut names = data(LABELS[1], label.replace(is_forbidden, "\u{fffd}"));
        names.extend((label.contains(is_forbidden)).then(|| data(LABELS[0], lists::escape(label))));
        text += &format!("  <node id=\"{x}\">{names}</node>\n");
    }
    for (x, y) in hasse.covers() {
        text += &format!("  <edge source=\"{x}\" target=\"{y}\"/>\n");
    }
    text + "</graph>\n</graphml>\n"
}
