//! Turning the working nodes into a [`Diagram`].

use ungar_symbolic::{Builder, Diagram, Error, Limits};

use super::bits::{BLOCK, WORD};
use super::node::Node;
use super::store::CodeStore;
use crate::atomics::AppendOnly;

/// Returns the diagram of `root`, a set of codes of `letters` letters. If those are fewer than
/// [`WORD`], its codes have zeros in front. Each length is freed as soon as it has been copied.
pub(super) fn export(
    store: CodeStore,
    root: Node,
    letters: usize,
    limits: &Limits,
) -> Result<Diagram, Error> {
    let (words, leaves, layers) = store.into_nodes();
    let held = layers.iter().map(AppendOnly::bytes).sum();
    let mut builder = Builder::new((1..=letters as u32).rev())?.with_limits(limits.reserving(held));
    if letters == 0 {
        return builder.finish(ungar_symbolic::Node::END);
    }
    let words = { words }.items().to_vec().into_iter();
    let words = words.map(|word| builder.node_from_bits(letters.saturating_sub(WORD), &word.0));
    let mut built = words.collect::<Result<Vec<_>, _>>()?;

    let leaves = Vec::from_iter({ leaves }.items().iter().map(|leaf| leaf.children));
    let mut copy = |edges: &[Node], width: usize| -> Result<(), Error> {
        if width <= letters {
            let mut children = Vec::new();
            let nodes = edges.chunks(width).map(|edges| {
                children.clear();
                children.extend(edges.iter().map(|&child| built[child as usize]));
                builder.node(letters - width, &children)
            });
            built = nodes.collect::<Result<_, _>>()?;
        }
        Ok(())
    };
    copy({ leaves }.as_flattened(), WORD + 1)?;
    for (width, layer) in (BLOCK..).zip(layers) {
        copy(layer.items(), width)?;
    }
    let root = { built }[root as usize];
    builder.with_limits(limits.clone()).finish(root)
}
