//! DOT, the language of Graphviz, by its published grammar.
//!
//! Open subgraphs are kept on a stack, so that nesting costs no recursion.

mod lexer;
mod look;
mod strings;

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashMap;
use lexer::{Lexer, Token};
use look::Look;
pub(crate) use strings::quote;

use super::relation::Relation;
use super::{Result, attributes};
use crate::Hasse;
use crate::explicit::Numbering;

/// The most subgraphs that may be open at once.
const MAX_DEPTH: usize = 1000;

/// Reads up to the `{` of the graph, and returns the mark that its edges have.
fn opening(lexer: &mut Lexer) -> Result<&'static str> {
    lexer.eat("strict")?;
    let edge_mark = if lexer.eat("digraph")? {
        "->"
    } else if lexer.eat("graph")? {
        "--"
    } else {
        return Err(lexer.expected("`digraph` or `graph`"));
    };
    lexer.eat_id()?;
    let is_open = lexer.token == Token::Mark("{");
    (is_open.then_some(edge_mark)).ok_or_else(|| lexer.expected("`{`"))
}

pub(super) fn recognise(text: &str) -> bool {
    Lexer::new(text).is_ok_and(|mut lexer| opening(&mut lexer).is_ok())
}

pub(super) fn read<'a>(text: &'a str, found: &mut Relation<'a>) -> Result {
    let mut lexer = Lexer::new(text)?;
    let is_strict = lexer.token == Token::Mark("strict");
    let edge_mark = opening(&mut lexer)?;
    lexer.expect("{")?;
    let mut parser = Parser {
        lexer,
        found,
        edge_mark,
        mentions: Vec::new(),
        subgraphs: HashMap::new(),
        values: Vec::new(),
        nodes: Vec::new(),
        edges: Vec::new(),
        by_key: HashMap::new(),
        is_strict,
        graph: Look::default(),
    };
    parser.body()?;
    if parser.lexer.token != Token::Mark("") {
        return Err(parser.lexer.expected("the end, after one graph"));
    }
    parser.finish()
}

/// One end of an edge: stretches of [`Parser::mentions`].
type Operand = smallvec::SmallVec<[Range<usize>; 1]>;

/// A graph or a subgraph. One with a name may be opened again within the same parent.
#[derive(Clone, Default)]
struct Scope<'a> {
    name: Option<Cow<'a, str>>,
    /// Where it first opens. It is 0 for the whole graph.
    number: usize,
    /// Its nodes. While it is open, the last stretch has no end yet.
    nodes: Operand,
    /// The defaults for nodes and for edges that it sets itself, and those that it inherits.
    own: [Look; 2],
    inherited: [Look; 2],
    /// The operands so far of the statement being read.
    operands: Vec<Operand>,
}

impl Scope<'_> {
    fn defaults(&self) -> [Look; 2] {
        [0, 1].map(|i| self.own[i].over(self.inherited[i]))
    }
}

struct Parser<'a, 'r> {
    lexer: Lexer<'a>,
    found: &'r mut Relation<'a>,
    edge_mark: &'static str,
    /// Every mention of a node, in order. A subgraph is a stretch of them.
    mentions: Vec<u32>,
    /// By the number of the parent, and the name.
    subgraphs: HashMap<(usize, Cow<'a, str>), Scope<'a>>,
    /// The labels, keys and unknown attributes that a [`Look`] refers to, with their names and places.
    values: Vec<(Cow<'a, str>, Cow<'a, str>, usize)>,
    nodes: Vec<Look>,
    edges: Vec<(u32, u32, Look)>,
    /// The places in `edges` of those that a later statement can name again.
    by_key: HashMap<(u32, u32, Cow<'a, str>), usize>,
    is_strict: bool,
    graph: Look,
}

impl<'a> Parser<'a, '_> {
    /// Reads up to the `}` of the graph. Each turn reads one operand or one other statement.
    fn body(&mut self) -> Result {
        let (mut scope, mut outer) = (Scope::default(), Vec::new());
        loop {
            let at_start = scope.operands.is_empty();
            let (operand, is_subgraph) = if at_start && self.setting(&mut scope)? {
                continue;
            } else if at_start && self.lexer.eat("}")? {
                let Some(parent) = outer.pop() else {
                    return Ok(());
                };
                let closed = std::mem::replace(&mut scope, parent);
                (self.close(closed, &scope)?, true)
            } else if let Some(name) = self.lexer.eat_id()? {
                if at_start && self.lexer.eat("=")? {
                    let look = self.attribute(name)?;
                    self.set_graph(look, &scope);
                    continue;
                }
                (self.nodes(name, &scope)?, false)
            } else if outer.len() == MAX_DEPTH {
                let cause = format!("subgraphs nest more than {MAX_DEPTH} deep");
                return Err(self.lexer.error(cause));
            } else {
                let inner = self.open(&scope)?;
                outer.push(std::mem::replace(&mut scope, inner));
                continue;
            };
            scope.operands.push(operand);
            if !self.lexer.eat(self.edge_mark)? {
                self.end_statement(&mut scope, is_subgraph)?;
            }
        }
    }

    /// Reads a `;`, or defaults such as `edge [dir=back]`, if that is what comes next.
    fn setting(&mut self, scope: &mut Scope<'a>) -> Result<bool> {
        if self.lexer.eat("edge")? {
            scope.own[1] = self.attributes()?.over(scope.own[1]);
        } else if self.lexer.eat("node")? {
            scope.own[0] = self.attributes()?.over(scope.own[0]);
        } else if self.lexer.eat("graph")? {
            self.attributes().map(|look| self.set_graph(look, scope))?;
        } else {
            return self.lexer.eat(";");
        }
        Ok(true)
    }

    fn set_graph(&mut self, look: Look, scope: &Scope) {
        if scope.number == 0 {
            self.graph = look.over(self.graph);
        }
    }

    fn open(&mut self, parent: &Scope<'a>) -> Result<Scope<'a>> {
        let (mut scope, at) = (Scope::default(), self.mentions.len());
        scope.number = self.lexer.start;
        if self.lexer.eat("subgraph")? {
            scope.name = self.lexer.eat_id()?;
            self.lexer.expect("{")?;
        } else if !self.lexer.eat("{")? {
            let what = ["a node", "a statement or `}`"][usize::from(parent.operands.is_empty())];
            return Err(self.lexer.expected(what));
        }
        let key = scope.name.clone().map(|name| (parent.number, name));
        scope = (key.and_then(|key| self.subgraphs.remove(&key))).unwrap_or(scope);
        scope.inherited = parent.defaults();
        scope.nodes.push(at..at);
        Ok(scope)
    }

    /// Returns the nodes of a subgraph, with those that it had when it was open before.
    fn close(&mut self, mut scope: Scope<'a>, parent: &Scope) -> Result<Operand> {
        let last = scope.nodes.len() - 1;
        scope.nodes[last].end = self.mentions.len();
        if let Some(name) = scope.name.clone() {
            self.found.charge(size_of_val(&*scope.nodes) as u64 + 512)?;
            self.subgraphs.insert((parent.number, name), scope.clone());
        }
        Ok(scope.nodes)
    }

    /// Reads a node, or several parted by commas, dropping their ports.
    fn nodes(&mut self, mut name: Cow<'a, str>, scope: &Scope) -> Result<Operand> {
        // A default holds only for the nodes that first appear under it.
        let (first, [default, _]) = (self.mentions.len(), scope.defaults());
        loop {
            self.mentions.push(self.found.element(&name)?);
            self.nodes.resize(self.found.labels().len(), default);
            self.found.charge(2 * size_of::<Operand>() as u64)?;
            while self.lexer.eat(":")? {
                self.lexer.expect_id()?;
            }
            if !self.lexer.eat(",")? {
                return Ok(Operand::from_iter(Some(first..self.mentions.len())));
            }
            name = self.lexer.expect_id()?;
        }
    }

    /// Reads the value of the attribute `name`.
    fn attribute(&mut self, name: Cow<'a, str>) -> Result<Look> {
        let (at, value) = (self.lexer.start, self.lexer.expect_id()?);
        let look = Look::of(&name, &value, self.values.len() as u32);
        if look.label.or(look.key).or(look.unknown).is_some() {
            self.found.charge(128 + value.len() as u64)?;
            self.values.push((name, value, at));
        }
        Ok(look)
    }

    fn attributes(&mut self) -> Result<Look> {
        let mut look = Look::default();
        while self.lexer.eat("[")? {
            while !self.lexer.eat("]")? {
                let name = self.lexer.expect_id()?;
                self.lexer.expect("=")?;
                look = self.attribute(name)?.over(look);
                let _ = self.lexer.eat(",")? || self.lexer.eat(";")?;
            }
        }
        Ok(look)
    }

    fn end_statement(&mut self, scope: &mut Scope<'a>, is_subgraph: bool) -> Result {
        if let Token::Mark("->" | "--") = self.lexer.token {
            return Err(self.lexer.expected(match self.edge_mark {
                "->" => "`->` in a digraph",
                _ => "`--` in a graph",
            }));
        }
        let (look, [_, default]) = (self.attributes()?, scope.defaults());
        if let ([nodes], false) = (scope.operands.as_slice(), is_subgraph) {
            for &x in &self.mentions[nodes[0].clone()] {
                self.nodes[x as usize] = look.over(self.nodes[x as usize]);
            }
        }
        (scope.operands.array_windows()).try_for_each(|ends| self.join(ends, look, default))?;
        scope.operands.clear();
        Ok(())
    }

    fn join(&mut self, ends: &[Operand; 2], look: Look, default: Look) -> Result {
        let [tails, heads] = ends.each_ref().map(|operand| {
            let mentions = operand.iter().flat_map(|x| &self.mentions[x.clone()]);
            let mut nodes: smallvec::SmallVec<[u32; 4]> = mentions.copied().collect();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        });
        // A strict graph has one edge between two nodes, and any graph has one with each key.
        let key = look.key.map(|i| self.values[i as usize].1.clone());
        let key = if self.is_strict { Some("".into()) } else { key };
        let bytes = key.as_ref().map_or(72, |key| 176 + key.len() as u64);
        let count = tails.len() as u64 * heads.len() as u64;
        self.found.charge(count.saturating_mul(bytes))?;
        for (&x, &y) in tails.iter().flat_map(|x| std::iter::repeat(x).zip(&heads)) {
            let (new, is_swapped) = (self.edges.len(), self.edge_mark == "--" && x > y);
            let (a, b) = if is_swapped { (y, x) } else { (x, y) };
            let by_key = |key| *self.by_key.entry((a, b, key)).or_insert(new);
            let place = key.clone().map_or(new, by_key);
            self.edges.extend((place == new).then_some((x, y, default)));
            self.edges[place].2 = look.over(self.edges[place].2);
        }
        Ok(())
    }

    /// Makes the relation of what the drawing shows, now that no attribute can change.
    fn finish(mut self) -> Result {
        let (found, nodes) = (self.found, &self.nodes);
        self.edges.retain(|(x, y, look)| x != y && look.is_drawn());
        let is_dark = self.edges.iter().all(|edge| edge.2.is_white());
        let shown = Vec::from_iter((0..).zip(nodes).filter(|x| !x.1.is_invisible()));
        for (x, y, look) in self.edges {
            let number = |x: u32| match shown.len() == nodes.len() {
                true => Some(x as usize),
                false => shown.binary_search_by_key(&x, |node| node.0).ok(),
            };
            let is_seen = is_dark || !look.is_white();
            let Some((tail, head)) = number(x).zip(number(y)).filter(|_| is_seen) else {
                let edge = [x, y].map(|x| &*found.labels()[x as usize]).join(" -> ");
                let cause = "is white, or ends at an invisible node; remove it, or make it visible";
                return Err(found.blame(self.lexer.start, &edge, cause));
            };
            let hidden = look.hides_direction(self.graph, self.edge_mark == "->");
            hidden.map_or(Ok(()), |cause| found.require_edges(cause))?;
            if let Some((name, value, at)) = look.unknown.map(|i| &self.values[i as usize]) {
                attributes::check(name, value, *at, found)?;
            }
            found.pair(tail as u32, head as u32)?;
        }
        if shown.len() < nodes.len() {
            let names = shown.iter().map(|x| found.labels()[x.0 as usize].clone());
            found.numbering = Numbering::of(names)?;
        }
        let label = |(node, name): (&(_, &Look), &String)| match node.1.label {
            Some(i) => strings::unescape(&self.values[i as usize].1, name),
            None => strings::unescape(&name.replace('\\', "\\\\"), ""),
        };
        let labels = Vec::from_iter(shown.iter().zip(found.labels()).map(label));
        found.relabel(labels)
    }
}

/// Returns a digraph drawn from the bottom up, whose nodes are numbered and have these `attributes`.
pub(crate) fn write(hasse: &Hasse, settings: &str, attributes: impl Fn(usize) -> String) -> String {
    let nodes = (0..hasse.len()).map(|x| format!("  {x} [{}];\n", attributes(x)));
    let edges = hasse.covers().map(|(x, y)| format!("  {x} -> {y};\n"));
    let body: String = nodes.chain(edges).collect();
    format!("digraph {{\n  rankdir=BT;\n{settings}{body}}}\n")
}
