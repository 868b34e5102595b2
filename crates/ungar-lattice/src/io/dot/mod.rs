//! DOT, the language of Graphviz, by its published grammar.
//!
//! Open subgraphs are kept on a stack, so that nesting costs no recursion.

mod lexer;
mod strings;

use std::borrow::Cow;
use std::ops::Range;

use bitvec::vec::BitVec;
use hashbrown::HashMap;
use lexer::{Lexer, Token};
pub(crate) use strings::quote;

use super::FileError;
use super::relation::Relation;
use crate::Hasse;

/// The most subgraphs that may be open at once.
const MAX_DEPTH: usize = 1000;

/// Reads up to the `{` of the graph, and returns the mark that its edges have.
fn opening(lexer: &mut Lexer) -> Result<&'static str, FileError> {
    lexer.eat(&Token::Keyword("strict"))?;
    let edge_mark = if lexer.eat(&Token::Keyword("digraph"))? {
        "->"
    } else if lexer.eat(&Token::Keyword("graph"))? {
        "--"
    } else {
        return Err(lexer.expected("`digraph` or `graph`"));
    };
    lexer.eat_id()?;
    if lexer.token != Token::Mark("{") {
        return Err(lexer.expected("`{`"));
    }
    Ok(edge_mark)
}

pub(super) fn recognise(text: &str) -> bool {
    Lexer::new(text).is_ok_and(|mut lexer| opening(&mut lexer).is_ok())
}

#[inline(never)]
pub(super) fn read(text: &str, relation: &mut Relation) -> Result<(), FileError> {
    let mut lexer = Lexer::new(text)?;
    let is_strict = lexer.token == Token::Keyword("strict");
    let edge_mark = opening(&mut lexer)?;
    lexer.expect_mark("{")?;
    let mut parser = Parser {
        lexer,
        relation,
        edge_mark,
        mentions: Vec::new(),
        subgraphs: HashMap::new(),
        subgraph_count: 0,
        labels: HashMap::new(),
        invisible: BitVec::new(),
        edges: Vec::new(),
        by_key: HashMap::new(),
        is_strict,
        is_bottom_up: false,
    };
    parser.body()?;
    if parser.lexer.token != Token::End {
        return Err(parser
            .lexer
            .expected("the end of the text, after one graph"));
    }
    parser.finish()
}

/// The attributes of an edge or a node that bear on the order. `None` leaves one as it was.
#[derive(Clone, Copy, Default)]
struct Look {
    /// `style=invis`: it only guides the layout.
    is_invisible: Option<bool>,
    is_transparent: Option<bool>,
    direction: Option<Direction>,
    /// `arrowhead=none`.
    is_headless: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Back,
    /// An arrowhead at neither end, or at both.
    Hidden,
}

impl Look {
    fn over(self, earlier: Self) -> Self {
        Self {
            is_invisible: self.is_invisible.or(earlier.is_invisible),
            is_transparent: self.is_transparent.or(earlier.is_transparent),
            direction: self.direction.or(earlier.direction),
            is_headless: self.is_headless.or(earlier.is_headless),
        }
    }
}

#[derive(Default)]
struct Attributes<'a> {
    look: Look,
    label: Option<Cow<'a, str>>,
    /// Tells apart the edges between two nodes.
    key: Option<Cow<'a, str>>,
    /// `rankdir=BT`: the tail of each edge is drawn below its head.
    is_bottom_up: Option<bool>,
}

impl<'a> Attributes<'a> {
    fn set(&mut self, name: &str, value: Cow<'a, str>) {
        match name {
            "label" => self.label = Some(value),
            "key" => self.key = Some(value),
            "rankdir" => self.is_bottom_up = Some(value == "BT"),
            "style" => self.look.is_invisible = Some(value.contains("invis")),
            "color" => self.look.is_transparent = Some(matches!(&*value, "transparent" | "invis")),
            "arrowhead" => self.look.is_headless = Some(value == "none"),
            "dir" => {
                self.look.direction = Some(match &*value {
                    "back" => Direction::Back,
                    "none" | "both" => Direction::Hidden,
                    _ => Direction::Forward,
                });
            }
            _ => {}
        }
    }
}

/// One end of an edge: stretches of [`Parser::mentions`].
type Operand = smallvec::SmallVec<[Range<usize>; 1]>;

/// A graph or a subgraph. One with a name may be opened again within the same parent.
#[derive(Clone, Default)]
struct Subgraph {
    /// 0 for the whole graph.
    number: usize,
    nodes: Operand,
    /// The defaults that it sets itself.
    node_look: Look,
    edge_look: Look,
}

/// An open graph or subgraph.
#[derive(Default)]
struct Scope<'a> {
    name: Option<Cow<'a, str>>,
    own: Subgraph,
    first_mention: usize,
    /// The defaults that it takes from its parent.
    node_look: Look,
    edge_look: Look,
    /// The operands so far of the statement being read.
    operands: Vec<Operand>,
}

struct Parser<'a, 'r> {
    lexer: Lexer<'a>,
    relation: &'r mut Relation,
    edge_mark: &'static str,
    /// Every mention of a node, in order. A subgraph is a stretch of them.
    mentions: Vec<u32>,
    /// By the number of the parent, and the name.
    subgraphs: HashMap<(usize, Cow<'a, str>), Subgraph>,
    subgraph_count: usize,
    labels: HashMap<u32, Cow<'a, str>>,
    /// For each node, whether it is invisible.
    invisible: BitVec,
    edges: Vec<(u32, u32, Look)>,
    /// The places in `edges` of those that a later statement can name again.
    by_key: HashMap<(u32, u32, Cow<'a, str>), usize>,
    is_strict: bool,
    is_bottom_up: bool,
}

impl<'a> Parser<'a, '_> {
    /// Reads up to the `}` of the graph. Each turn reads one operand or one other statement.
    fn body(&mut self) -> Result<(), FileError> {
        let (mut scope, mut outer) = (Scope::default(), Vec::new());
        loop {
            let at_start = scope.operands.is_empty();
            let (operand, is_subgraph) = if at_start && self.setting(&mut scope)? {
                continue;
            } else if at_start && self.lexer.eat_mark("}")? {
                let Some(parent) = outer.pop() else {
                    return Ok(());
                };
                let closed = std::mem::replace(&mut scope, parent);
                (self.close(closed, &scope)?, true)
            } else if let Some(name) = self.lexer.eat_id()? {
                if at_start && self.lexer.eat_mark("=")? {
                    let mut attributes = Attributes::default();
                    attributes.set(&name, self.lexer.expect_id()?);
                    self.set_graph(&attributes, &scope);
                    continue;
                }
                (self.nodes(name, &scope)?, false)
            } else if outer.len() == MAX_DEPTH {
                return Err(self
                    .lexer
                    .error(format!("subgraphs nest more than {MAX_DEPTH} deep")));
            } else {
                let inner = self.open(&scope)?;
                outer.push(std::mem::replace(&mut scope, inner));
                continue;
            };
            scope.operands.push(operand);
            if !self.lexer.eat_mark(self.edge_mark)? {
                self.end_statement(&mut scope, is_subgraph)?;
            }
        }
    }

    /// Reads a `;`, or defaults such as `edge [dir=back]`, if that is what comes next.
    fn setting(&mut self, scope: &mut Scope<'a>) -> Result<bool, FileError> {
        if self.lexer.eat(&Token::Keyword("edge"))? {
            scope.own.edge_look = self.attributes()?.look.over(scope.own.edge_look);
        } else if self.lexer.eat(&Token::Keyword("node"))? {
            scope.own.node_look = self.attributes()?.look.over(scope.own.node_look);
        } else if self.lexer.eat(&Token::Keyword("graph"))? {
            let attributes = self.attributes()?;
            self.set_graph(&attributes, scope);
        } else {
            return self.lexer.eat_mark(";");
        }
        Ok(true)
    }

    fn set_graph(&mut self, attributes: &Attributes, scope: &Scope) {
        let own = attributes.is_bottom_up.filter(|_| scope.own.number == 0);
        self.is_bottom_up = own.unwrap_or(self.is_bottom_up);
    }

    fn open(&mut self, parent: &Scope<'a>) -> Result<Scope<'a>, FileError> {
        let mut name = None;
        if self.lexer.eat(&Token::Keyword("subgraph"))? {
            name = self.lexer.eat_id()?;
            self.lexer.expect_mark("{")?;
        } else if !self.lexer.eat_mark("{")? {
            return Err(self.lexer.expected(match parent.operands[..] {
                [] => "a statement or `}`",
                _ => "a node",
            }));
        }
        self.subgraph_count += 1;
        let earlier = name
            .clone()
            .and_then(|name| self.subgraphs.remove(&(parent.own.number, name)));
        Ok(Scope {
            name,
            own: earlier.unwrap_or(Subgraph {
                number: self.subgraph_count,
                ..Subgraph::default()
            }),
            first_mention: self.mentions.len(),
            node_look: parent.own.node_look.over(parent.node_look),
            edge_look: parent.own.edge_look.over(parent.edge_look),
            operands: Vec::new(),
        })
    }

    /// Returns the nodes of a subgraph, with those that it had when it was open before.
    fn close(&mut self, mut scope: Scope<'a>, parent: &Scope) -> Result<Operand, FileError> {
        scope
            .own
            .nodes
            .push(scope.first_mention..self.mentions.len());
        if let Some(name) = scope.name {
            self.relation
                .charge(size_of_val(scope.own.nodes.as_slice()) as u64 + 256)?;
            self.subgraphs
                .insert((parent.own.number, name), scope.own.clone());
        }
        Ok(scope.own.nodes)
    }

    /// Reads a node, or several parted by commas, dropping their ports.
    fn nodes(&mut self, mut name: Cow<'a, str>, scope: &Scope) -> Result<Operand, FileError> {
        let first = self.mentions.len();
        let is_invisible = scope.own.node_look.over(scope.node_look).is_invisible == Some(true);
        loop {
            self.mentions.push(self.relation.element(&name)?);
            // A default holds only for the nodes that first appear under it.
            if self.invisible.len() < self.relation.labels().len() {
                self.invisible.push(is_invisible);
            }
            self.relation.charge(size_of::<Operand>() as u64)?;
            while self.lexer.eat_mark(":")? {
                self.lexer.expect_id()?;
            }
            if !self.lexer.eat_mark(",")? {
                return Ok(Operand::from_iter(Some(first..self.mentions.len())));
            }
            name = self.lexer.expect_id()?;
        }
    }

    fn attributes(&mut self) -> Result<Attributes<'a>, FileError> {
        let mut found = Attributes::default();
        while self.lexer.eat_mark("[")? {
            while !self.lexer.eat_mark("]")? {
                let name = self.lexer.expect_id()?;
                self.lexer.expect_mark("=")?;
                found.set(&name, self.lexer.expect_id()?);
                if !self.lexer.eat_mark(",")? {
                    self.lexer.eat_mark(";")?;
                }
            }
        }
        Ok(found)
    }

    #[inline(never)]
    fn end_statement(&mut self, scope: &mut Scope<'a>, is_subgraph: bool) -> Result<(), FileError> {
        if let Token::Mark("->" | "--") = self.lexer.token {
            return Err(self.lexer.expected(match self.edge_mark {
                "->" => "`->` in a digraph",
                _ => "`--` in a graph",
            }));
        }
        let attributes = self.attributes()?;
        if let ([nodes], false) = (scope.operands.as_slice(), is_subgraph) {
            for &x in &self.mentions[nodes[0].clone()] {
                if let Some(label) = &attributes.label {
                    self.relation.charge(label.len() as u64)?;
                    self.labels.insert(x, label.clone());
                }
                if let Some(is_invisible) = attributes.look.is_invisible {
                    self.invisible.set(x as usize, is_invisible);
                }
            }
        }
        for ends in scope.operands.windows(2) {
            self.join(
                &ends[0],
                &ends[1],
                &attributes,
                scope.own.edge_look.over(scope.edge_look),
            )?;
        }
        scope.operands.clear();
        Ok(())
    }

    #[inline(never)]
    fn join(
        &mut self,
        tails: &Operand,
        heads: &Operand,
        attributes: &Attributes<'a>,
        defaults: Look,
    ) -> Result<(), FileError> {
        let [tails, heads] = [tails, heads].map(|operand| {
            let mentions = operand
                .iter()
                .flat_map(|range| &self.mentions[range.clone()]);
            let mut nodes: smallvec::SmallVec<[u32; 4]> = mentions.copied().collect();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        });
        // A strict graph has one edge between two nodes, and any graph has one with each key.
        let key = if self.is_strict {
            Some("".into())
        } else {
            attributes.key.clone()
        };
        let bytes = key.as_ref().map_or(24, |key| 128 + key.len() as u64);
        self.relation
            .charge((tails.len() as u64 * heads.len() as u64).saturating_mul(bytes))?;
        for (x, y) in tails
            .iter()
            .flat_map(|&x| heads.iter().map(move |&y| (x, y)))
        {
            let (a, b) = if self.edge_mark == "--" {
                (x.min(y), x.max(y))
            } else {
                (x, y)
            };
            let new = self.edges.len();
            let place = key
                .clone()
                .map_or(new, |key| *self.by_key.entry((a, b, key)).or_insert(new));
            self.edges
                .extend((place == new).then_some((x, y, defaults)));
            self.edges[place].2 = attributes.look.over(self.edges[place].2);
        }
        Ok(())
    }

    /// Makes the relation of what the drawing shows, now that no attribute can change.
    #[inline(never)]
    fn finish(self) -> Result<(), FileError> {
        let (relation, is_directed) = (self.relation, self.edge_mark == "->");
        for (x, y, look) in self.edges {
            if x == y || look.is_invisible == Some(true) || look.is_transparent == Some(true) {
                continue;
            }
            if let Some(&z) = [x, y].iter().find(|&&z| self.invisible[z as usize]) {
                let name = crate::label::quoted(&relation.labels()[z as usize]);
                return Err(self
                    .lexer
                    .error(format!("a visible edge ends at the invisible node {name}")));
            }
            match look.direction {
                Some(Direction::Back) => {
                    relation.require_edges("an edge with `dir=back` is drawn the other way")?
                }
                _ if self.is_bottom_up => {}
                None if !is_directed => relation.require_edges("the DOT graph is undirected")?,
                direction
                    if direction == Some(Direction::Hidden) || look.is_headless == Some(true) =>
                {
                    relation.require_edges("an edge is drawn with no arrowhead, or with two")?;
                }
                _ => {}
            }
            relation.pair(x, y)?;
        }
        let label = |x: usize| match (self.labels.get(&(x as u32)), &relation.labels()[x]) {
            (Some(attribute), name) => strings::unescape(attribute, name),
            (None, name) => name.clone(),
        };
        let labels: Option<Vec<_>> =
            (!self.labels.is_empty()).then(|| self.invisible.iter_zeros().map(label).collect());
        if self.invisible.any() {
            relation.retain(|x| !self.invisible[x as usize])?;
        }
        labels.map_or(Ok(()), |labels| relation.relabel(labels))
    }
}

/// Returns a digraph drawn from the bottom up, whose nodes are numbered and have these `attributes`.
pub(crate) fn write(hasse: &Hasse, settings: &str, attributes: impl Fn(usize) -> String) -> String {
    let nodes = (0..hasse.len()).map(|x| format!("  {x} [{}];\n", attributes(x)));
    let edges = hasse.covers().map(|(x, y)| format!("  {x} -> {y};\n"));
    let body: String = nodes.chain(edges).collect();
    format!("digraph {{\n  rankdir=BT;\n{settings}{body}}}\n")
}
