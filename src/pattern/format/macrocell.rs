//! Macrocell: a quadtree, one distinct node a line. Reading and writing cost by node, never by cell.
//!
//! Its root is centred one row below the origin, hence the translation by one in both directions.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::{Draft, Placement, excerpt, write_about};
use crate::life::{Block, Grid, Limit, Memory, Node, Tree};
use crate::pattern::unwrap::Lines;
use crate::pattern::{Error, Pattern};

/// The level of a two-state leaf.
const PICTURE: u32 = 3;

/// A line of the file. Those below the size of a block wait to be painted into one.
enum Square {
    /// A byte for each row.
    Picture([u8; 8]),
    States([u8; 4]),
    Small(u32, [u32; 4]),
    Large(u32, Tree),
}

impl Square {
    fn level(&self) -> u32 {
        match *self {
            Self::Picture(_) => PICTURE,
            Self::States(_) => 1,
            Self::Small(level, _) | Self::Large(level, _) => level,
        }
    }
}

pub fn read(lines: Lines, memory: Memory) -> Result<Draft, Error> {
    let cost = |text: &str| if text.starts_with("6 ") { Node::leaf_bytes(1) } else { Node::BRANCH_BYTES / 2 };
    memory.holds(lines.clone().map(|line| cost(line.text)).sum())?;
    let mut draft = Draft { placement: Placement::Fixed, ..Draft::default() };
    let (mut squares, mut bytes, mut prose) = (Squares::default(), 0, None);
    for line in lines.filter(|line| !line.text.is_empty()) {
        let fail = |cause: String| Error::at(line.number, cause);
        let square = match (line.text.as_bytes()[0], prose) {
            (b'#', _) => {
                match line.text.strip_prefix("#G ") {
                    Some(generation) => draft.set_generation(generation, line.number)?,
                    None => draft.note(line),
                }
                continue;
            }
            (b'.' | b'*' | b'$' | b'0'..=b'9', Some(line)) => {
                return Err(Error::at(line, "this line is not a node"));
            }
            (b'.' | b'*' | b'$', None) => parse_picture(line.text).map_err(fail)?,
            (b'0'..=b'9', None) => squares.parse_node(line.text).map_err(fail)?,
            _ => {
                prose.get_or_insert(line.number);
                continue;
            }
        };
        match &square {
            Square::States(states) => {
                let state = states.iter().copied().fold(0, u8::max);
                draft.highest = if state > draft.highest.0 { (state, line.number) } else { draft.highest };
            }
            Square::Large(_, Some(node)) => bytes += node.bytes(),
            _ => {}
        }
        memory.holds(bytes)?;
        squares.list.push(square);
    }
    if squares.has_strays() {
        draft.warnings.push("some nodes are no part of the last one, so the file may be cut short".into());
    }
    draft.grid = squares.root(memory)?.translated(0, 1, memory.less(bytes))?;
    Ok(draft)
}

fn parse_picture(text: &str) -> Result<Square, String> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for symbol in text.bytes() {
        match symbol {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (rows[y], x) = (rows[y] | 1 << x, x + 1),
            _ => return Err(format!("{} is not a picture of 8 by 8 cells", excerpt(text))),
        }
    }
    Ok(Square::Picture(rows))
}

/// The lines so far. They are numbered from 1, and 0 is empty.
#[derive(Default)]
struct Squares {
    list: Vec<Square>,
    /// Which lines a later one refers to.
    used: Vec<bool>,
}

impl Squares {
    fn get(&self, number: u32) -> Option<&Square> {
        self.list.get(number.checked_sub(1)? as usize)
    }

    fn has_strays(&self) -> bool {
        self.used.iter().filter(|&&used| used).count() + 1 < self.list.len()
    }

    fn parse_node(&mut self, text: &str) -> Result<Square, String> {
        let numbers: Option<Vec<u32>> =
            text.split_ascii_whitespace().take(6).map(|word| word.parse().ok()).collect();
        let Some(&[level @ 1..=u32::MAX, a, b, c, d]) = numbers.as_deref() else {
            return Err(format!("{} is not a node: expected a level and four numbers", excerpt(text)));
        };
        let children = [a, b, c, d];
        if level == 1 {
            let valid = children.iter().all(|&state| state < 256);
            return valid
                .then(|| Square::States(children.map(|state| state as u8)))
                .ok_or("there is no state above 255".into());
        }
        for child in children.into_iter().filter(|&child| child != 0) {
            match self.get(child) {
                None => return Err(format!("node {child} is used before it is defined")),
                Some(square) if square.level() != level - 1 => {
                    return Err(format!("node {child} is the wrong size"));
                }
                Some(_) => {}
            }
            self.used.resize(self.list.len(), false);
            self.used[child as usize - 1] = true;
        }
        let small = Square::Small(level, children);
        Ok(match level {
            ..Block::LEVEL => small,
            Block::LEVEL => Square::Large(level, Node::leaf(self.block(&small))),
            _ if level > Grid::MAX_LEVEL => return Err(Limit::Plane.to_string()),
            _ => Square::Large(
                level,
                Node::branch(children.map(|child| match self.get(child) {
                    Some(Square::Large(_, tree)) => tree.clone(),
                    _ => None,
                })),
            ),
        })
    }

    fn block(&self, square: &Square) -> Block {
        let mut block = Block::default();
        self.paint(square, 0, 0, &mut block);
        block
    }

    fn paint(&self, square: &Square, x: usize, y: usize, block: &mut Block) {
        match square {
            Square::Picture(rows) => {
                (y..).zip(rows).for_each(|(y, &row)| block.paint(y, u64::from(row) << x, 1));
            }
            Square::States(states) => {
                (0..4).for_each(|at| block.paint(y + at / 2, 1 << (x + at % 2), states[at]));
            }
            Square::Small(level, children) => {
                for (at, child) in (0..4).filter_map(|at| Some((at, self.get(children[at])?))) {
                    self.paint(child, x + ((at % 2) << (level - 1)), y + ((at / 2) << (level - 1)), block);
                }
            }
            Square::Large(..) => {}
        }
    }

    /// The last square, centred on the origin.
    fn root(&self, memory: Memory) -> Result<Grid, Limit> {
        let (level, leaf) = match self.list.last() {
            None => return Ok(Grid::default()),
            Some(Square::Large(level, tree)) if *level > Block::LEVEL => {
                return Ok(Grid::from_tree(tree.clone(), *level));
            }
            Some(Square::Large(level, tree)) => (*level, tree.clone()),
            Some(small) => (small.level(), Node::leaf(self.block(small))),
        };
        let half = 1 << (level - 1);
        Grid::from_tree(Node::branch([None, None, None, leaf]), Block::LEVEL + 1)
            .translated(-half, -half, memory)
    }
}

pub fn write(Pattern { about, world }: &Pattern, memory: Memory, out: &mut dyn Write) -> Result<(), Error> {
    writeln!(out, "[M2] (lifescope {})\n#R {}", env!("CARGO_PKG_VERSION"), world.rule())?;
    if world.generation() != 0 {
        writeln!(out, "#G {}", world.generation())?;
    }
    write_about(about, ["#N ", "#O ", "#C "], out)?;
    let grid = world.grid().translated(0, -1, memory)?;
    let mut writer = Writer {
        out,
        many_states: world.rule().last_state() > 1,
        lines: FxHashMap::default(),
        trees: FxHashMap::default(),
    };
    writer.tree(&grid.tree(grid.level()), grid.level())?;
    Ok(())
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    many_states: bool,
    /// The number of each line written, by its level and content. A picture counts as level 0.
    lines: FxHashMap<(u32, [u32; 4]), u32>,
    trees: FxHashMap<usize, u32>,
}

impl Writer<'_> {
    fn tree(&mut self, tree: &Tree, level: u32) -> std::io::Result<u32> {
        if let Some(number) = self.trees.get(&Node::address(tree)).copied().or(tree.is_none().then_some(0)) {
            return Ok(number);
        }
        let number = match level {
            Block::LEVEL => self.square(Node::block(tree), 0, 0, level)?,
            _ => self.node(level, |writer, at| writer.tree(&Node::quadrants(tree)[at], level - 1))?,
        };
        self.trees.insert(Node::address(tree), number);
        Ok(number)
    }

    fn square(&mut self, block: &Block, x: usize, y: usize, level: u32) -> std::io::Result<u32> {
        match level {
            0 => Ok(block.state(x, y).into()),
            PICTURE if !self.many_states => {
                let rows: [u8; 8] = std::array::from_fn(|row| (block.plane(0)[y + row] >> x) as u8);
                let [top, bottom] = bytemuck::cast(rows);
                self.line(0, [top, bottom, 0, 0], || {
                    let cells = |row: u8| {
                        (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { '*' } else { '.' })
                    };
                    let picture: String = rows.into_iter().flat_map(|row| cells(row).chain(['$'])).collect();
                    format!("{}$", picture.trim_end_matches('$'))
                })
            }
            _ => self.node(level, |writer, at| {
                writer.square(block, x + ((at % 2) << (level - 1)), y + ((at / 2) << (level - 1)), level - 1)
            }),
        }
    }

    fn node(
        &mut self,
        level: u32,
        mut child: impl FnMut(&mut Self, usize) -> std::io::Result<u32>,
    ) -> std::io::Result<u32> {
        let [a, b, c, d] = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line(level, [a, b, c, d], || format!("{level} {a} {b} {c} {d}"))
    }

    /// The number of the line with this content, which is written if it is new.
    fn line(&mut self, level: u32, content: [u32; 4], text: impl FnOnce() -> String) -> std::io::Result<u32> {
        if content == [0; 4] {
            return Ok(0);
        }
        let next = self.lines.len() as u32 + 1;
        let number = *self.lines.entry((level, content)).or_insert(next);
        if number == next {
            writeln!(self.out, "{}", text())?;
        }
        Ok(number)
    }
}
