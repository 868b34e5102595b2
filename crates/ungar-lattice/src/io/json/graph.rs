//! The parts of a node-link graph that matter to a poset.
//!
//! These traits are not derived, since building serde's macros would be a fiftieth of a whole build.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// An object, or an array of just these fields.
#[derive(Default)]
pub(super) struct Graph {
    pub directed: Option<bool>,
    pub nodes: Vec<Labels<1>>,
    pub edges: Vec<Labels<2>>,
}

/// The id of a node, or the source and target of an edge: an object, or an array of just these.
pub(super) struct Labels<const N: usize>(pub [String; N]);

impl<const N: usize> Labels<N> {
    const FIELDS: &[&str] = if N == 1 {
        &["id"]
    } else {
        &["source", "target"]
    };
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &["directed", "nodes", "edges"], Self::default())
    }
}

impl<'de> Visitor<'de> for Graph {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with `nodes` and `edges`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let (mut directed, mut nodes, mut edges) = (None, None, None);
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "directed" => set(&mut directed, "directed", &mut map)?,
                "nodes" => set(&mut nodes, "nodes", &mut map)?,
                "edges" | "links" => set(&mut edges, "edges", &mut map)?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(Self {
            directed: directed.flatten(),
            nodes: nodes.ok_or_else(|| Error::missing_field("nodes"))?,
            edges: edges.ok_or_else(|| Error::missing_field("edges"))?,
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        let short = |len| Error::invalid_length(len, &self);
        Ok(Self {
            directed: items.next_element()?.ok_or_else(|| short(0))?,
            nodes: items.next_element()?.ok_or_else(|| short(1))?,
            edges: items.next_element()?.ok_or_else(|| short(2))?,
        })
    }
}

impl<'de, const N: usize> Deserialize<'de> for Labels<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", Self::FIELDS, Self([const { String::new() }; N]))
    }
}

impl<'de, const N: usize> Visitor<'de> for Labels<N> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an object with `{}`", Self::FIELDS.join("` and `"))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut values = [const { None }; N];
        while let Some(key) = map.next_key::<String>()? {
            match Self::FIELDS.iter().position(|&field| field == key) {
                Some(index) => set(&mut values[index], Self::FIELDS[index], &mut map)?,
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        for (index, value) in values.into_iter().enumerate() {
            self.0[index] = label(value.ok_or_else(|| Error::missing_field(Self::FIELDS[index]))?);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        for index in 0..N {
            let value = items.next_element()?;
            self.0[index] = label(value.ok_or_else(|| Error::invalid_length(index, &self))?);
        }
        Ok(self)
    }
}

/// Reads the value of a field, which may be given only once.
fn set<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    field: &mut Option<T>,
    name: &'static str,
    map: &mut A,
) -> Result<(), A::Error> {
    if field.is_some() {
        return Err(Error::duplicate_field(name));
    }
    *field = Some(map.next_value()?);
    Ok(())
}

/// NetworkX writes a tuple as an array, which gets its Python form back.
fn label(id: Value) -> String {
    match id {
        Value::String(text) => text,
        other => python(&other),
    }
}

/// Recurses no deeper than the 128 levels that serde_json accepts.
fn python(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let comma = if items.len() == 1 { "," } else { "" };
            let items: Vec<String> = items.iter().map(python).collect();
            format!("({}{comma})", items.join(", "))
        }
        Value::String(text) => crate::io::lists::string(text),
        other => other.to_string(),
    }
}
