//! Patterns outside the program: files in every format, and catalogs of them.
//!
//! Every source (file, pipe or paste) is read the same way: [`decode`] makes bytes into text, [`unwrap`] looks
//! past quoting and code fences, [`read`] tells the format by its content, and one of [`format`](mod@format) parses it.

mod decode;
mod error;
pub mod format;
pub mod read;
#[cfg(test)]
mod tests;
pub mod unwrap;
mod write;

pub use error::Error;
pub use format::apgcode;
pub use read::{Loaded, Reader};
pub use write::{Destination, replace_file, to_rle};

use crate::life::World;
use crate::text::printable;

/// A world, and what its source says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub about: About,
    pub world: World,
}

/// A pattern's name, author and comments, all safe to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    name: String,
    author: String,
    comments: Vec<String>,
}

impl About {
    const MAX_COMMENTS: usize = 10_000;
    const MAX_LINE: usize = 4000;

    pub fn named(name: &str) -> Self {
        Self { name: Self::clean(name), ..Self::default() }
    }

    pub fn renamed(&self, name: &str) -> Self {
        Self { name: Self::clean(name), ..self.clone() }
    }

    pub fn without_comments(&self) -> Self {
        Self { name: self.name.clone(), author: self.author.clone(), comments: Vec::new() }
    }

    /// Empty if unknown.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Empty if unknown.
    pub fn author(&self) -> &str {
        &self.author
    }

    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    fn set_name(&mut self, name: &str) {
        self.name = Self::clean(name);
    }

    pub fn set_author(&mut self, author: &str) {
        self.author = Self::clean(author);
    }

    pub fn add_comment(&mut self, comment: &str) {
        if self.comments.len() < Self::MAX_COMMENTS {
            self.comments.push(Self::clean(comment));
        }
    }

    fn clean(text: &str) -> String {
        printable(&text.chars().take(Self::MAX_LINE).collect::<String>()).trim().to_owned()
    }
}
