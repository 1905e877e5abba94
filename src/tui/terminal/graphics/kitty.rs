//! The kitty graphics protocol: each tile is a small PNG with a number, and replaces the one that had it.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ratatui::layout::Size;

use crate::render::Image;

/// Would the terminal take an image of one pixel?
pub const QUESTION: &str = "\x1b_Gi=1,a=q,s=1,v=1,f=24;AAAA\x1b\\";
/// The most base64 in one command.
const CHUNK: usize = 4096;
/// Clear of the low numbers that other programs use.
const FIRST_ID: usize = 0x4c_6900;

/// Shows `image` over so many characters from the cursor, which stays where it is.
pub fn show(number: usize, image: &Image, characters: Size, out: &mut Vec<u8>) -> io::Result<()> {
    let mut png = Vec::new();
    image.write_png(png::Compression::Fast, &mut png)?;
    let text = STANDARD.encode(png);
    let mut keys =
        format!("a=T,f=100,i={},c={},r={},C=1,q=2,", FIRST_ID + number, characters.width, characters.height);
    let mut chunks = text.as_bytes().chunks(CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        write!(out, "\x1b_G{}m={};", std::mem::take(&mut keys), u8::from(chunks.peek().is_some()))?;
        out.extend_from_slice(chunk);
        out.extend_from_slice(b"\x1b\\");
    }
    Ok(())
}

pub fn erase(number: usize, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", FIRST_ID + number)
}
