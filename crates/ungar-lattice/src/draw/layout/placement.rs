//! Coordinates for the vertices, and a way for each edge that misses the elements.

use super::Layers;
use crate::draw::scene::{Line, MARGIN, Point, Step};

/// The least room between an element and an edge that passes it.
const CLEARANCE: f64 = 3.0;
const RELAXATION_ROUNDS: usize = 24;

pub(in crate::draw) struct Placement<'a> {
    layers: &'a Layers,
    /// The widths of the elements, which are the first vertices.
    widths: &'a [f64],
    tile_height: f64,
    x: Vec<f64>,
    /// The distance between layers.
    pitch: f64,
    pub width: f64,
    pub height: f64,
}

impl<'a> Placement<'a> {
    pub fn new(layers: &'a Layers, widths: &'a [f64], tile_height: f64) -> Self {
        let mut placement = Self {
            layers,
            widths,
            tile_height,
            x: vec![0.0; layers.layer.len()],
            pitch: 0.0,
            width: 0.0,
            height: 0.0,
        };
        for round in 0..RELAXATION_ROUNDS {
            let count = layers.rows.len();
            for step in 0..count {
                let layer = if round % 2 == 0 {
                    step
                } else {
                    count - 1 - step
                };
                placement.relax(&layers.rows[layer], round > 0);
            }
        }
        placement.frame();
        placement
    }

    fn half_width(&self, v: usize) -> f64 {
        self.widths.get(v).map_or(0.0, |width| width / 2.0)
    }

    /// Moves a row as near to the means of its neighbours as its order and spacing allow, in the
    /// sense of least squares: blocks that would overlap are pooled. Not `pulled`, it is centred.
    fn relax(&mut self, row: &[usize], pulled: bool) {
        let mut offsets = vec![0.0];
        for pair in row.windows(2) {
            let gap = self.half_width(pair[0]) + self.half_width(pair[1]) + self.tile_height;
            offsets.push(offsets[offsets.len() - 1] + gap);
        }
        // The sum of each block's wishes for the left end of the row, and its size.
        let mut blocks: Vec<(f64, usize)> = Vec::new();
        for (&v, offset) in row.iter().zip(&offsets) {
            let neighbours = self.layers.below[v].iter().chain(&self.layers.above[v]);
            let count = neighbours.clone().count();
            let wish = match pulled && count > 0 {
                true => neighbours.map(|&w| self.x[w]).sum::<f64>() / count as f64,
                false => self.x[v],
            };
            let (mut sum, mut size) = (wish - offset, 1);
            while let Some(left) = blocks.pop_if(|left| left.0 / left.1 as f64 > sum / size as f64)
            {
                (sum, size) = (sum + left.0, size + left.1);
            }
            blocks.push((sum, size));
        }
        let starts =
            (blocks.iter()).flat_map(|&(sum, size)| std::iter::repeat_n(sum / size as f64, size));
        for ((&v, offset), start) in row.iter().zip(offsets).zip(starts) {
            self.x[v] = start + offset;
        }
    }

    /// Moves the picture to the margin, and parts the layers enough that no edge is too flat.
    fn frame(&mut self) {
        let sides = |sign: f64| (0..self.x.len()).map(move |v| (v, sign));
        let side = |(v, sign): (usize, f64)| self.x[v] + sign * self.half_width(v);
        let left = sides(-1.0).map(side).reduce(f64::min).unwrap_or(0.0);
        let right = sides(1.0).map(side).reduce(f64::max).unwrap_or(0.0);
        self.x.iter_mut().for_each(|x| *x += MARGIN - left);
        self.width = right - left + 2.0 * MARGIN;

        let edges = self.layers.paths.iter().flat_map(|path| path.windows(2));
        let longest_run = edges
            .map(|e| (self.x[e[0]] - self.x[e[1]]).abs())
            .fold(0.0, f64::max);
        let room = (longest_run / 5.0).clamp(1.2 * self.tile_height, 30.0 * self.tile_height);
        self.pitch = (self.tile_height + room).round();
        let rise = self.pitch * self.layers.rows.len().saturating_sub(1) as f64;
        self.height = rise + self.tile_height + 2.0 * MARGIN;
    }

    pub fn centre(&self, v: usize) -> Point {
        let layers_above = self.layers.rows.len() - 1 - self.layers.layer[v];
        Point {
            x: self.x[v],
            y: MARGIN + self.tile_height / 2.0 + self.pitch * layers_above as f64,
        }
    }

    /// Returns the point `rise` above the centre of `v`.
    fn above(&self, v: usize, rise: f64) -> Point {
        let Point { x, y } = self.centre(v);
        Point { x, y: y - rise }
    }

    /// Returns a line for each cover. They run from centre to centre if the elements are small
    /// and there is room, and otherwise from the top of one element to the bottom of the next.
    pub fn edges(&self) -> Vec<Line> {
        let paths = &self.layers.paths;
        let from_centres = self
            .widths
            .iter()
            .all(|&width| width <= 1.6 * self.tile_height)
            && (paths.iter()).all(|path| path.len() > 2 || self.straight(path, 0.0).is_some());
        let inset = if from_centres {
            0.0
        } else {
            self.tile_height / 2.0
        };
        let line = |path: &Vec<usize>| {
            self.straight(path, inset)
                .unwrap_or_else(|| self.winding(path))
        };
        paths.iter().map(line).collect()
    }

    /// Returns the straight line between the ends of `path`, if it passes every element on the
    /// same side as the path does, and clear of it.
    fn straight(&self, path: &[usize], inset: f64) -> Option<Line> {
        let (start, end) = (
            self.above(path[0], inset),
            self.above(path[path.len() - 1], -inset),
        );
        let x_at = |y: f64| {
            start.x + (end.x - start.x) * ((y - start.y) / (end.y - start.y)).clamp(0.0, 1.0)
        };
        let is_clear = |&v: &usize| {
            let reach = self.tile_height / 2.0;
            let [a, b] = [reach, -reach].map(|rise| x_at(self.above(v, rise).y));
            let row = &self.layers.rows[self.layers.layer[v]];
            let (left, right) = row.split_at(row.partition_point(|&w| self.x[w] < self.x[v]));
            left.last()
                .is_none_or(|&w| self.x[w] + self.half_width(w) + CLEARANCE <= a.min(b))
                && (right.get(1))
                    .is_none_or(|&w| a.max(b) <= self.x[w] - self.half_width(w) - CLEARANCE)
        };
        path.iter().all(is_clear).then(|| Line {
            start,
            steps: vec![Step::Straight(end)],
        })
    }

    /// Returns a line that goes straight up through each layer and bends only between them.
    fn winding(&self, path: &[usize]) -> Line {
        let (reach, bend) = (
            self.tile_height / 2.0,
            (self.pitch - self.tile_height) / 2.0,
        );
        let is_element = |v: usize| v < self.widths.len();
        let control =
            |v, side: f64| self.above(v, side * if is_element(v) { reach } else { reach + bend });
        let mut steps = Vec::new();
        for edge in path.windows(2) {
            let (v, w) = (edge[0], edge[1]);
            steps.push(Step::Curve([
                control(v, 1.0),
                control(w, -1.0),
                self.above(w, -reach),
            ]));
            if !is_element(w) {
                steps.push(Step::Straight(self.above(w, reach)));
            }
        }
        Line {
            start: self.above(path[0], reach),
            steps,
        }
    }
}
