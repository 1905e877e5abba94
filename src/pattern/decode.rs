//! Bytes to text: unzips, finds the encoding, and evens out line ends and invisible characters.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::Error;

/// The most text that a pattern may be, after unzipping.
pub const MAX_BYTES: u64 = 1 << 30;
/// How much is unzipped before it is known that the rest is within the limit.
const ON_TRUST: u64 = 32 << 20;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub fn too_large() -> Error {
    Error::new("the file is too large: the limit is 1 GiB, after unzipping")
}

fn not_text() -> Error {
    Error::new("this is not text, so it is in no pattern format (of packed files, only gzip is read)")
}

/// All of `source` as text. `size` is its length, if that is known.
pub fn read(mut source: impl Read, size: Option<u64>) -> Result<String, Error> {
    if size.is_some_and(|size| size > MAX_BYTES) {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size.unwrap_or(0) as usize + 1);
    source.by_ref().take(1024).read_to_end(&mut bytes)?;
    // No encoding of text has this, so a device or a video need not be read to its end.
    if !bytes.starts_with(&GZIP_MAGIC) && bytes.windows(8).any(|run| run == [0; 8]) && bytes.len() == 1024 {
        return Err(not_text());
    }
    source.take(MAX_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    // Twice, since a browser may zip a download that was zipped already.
    for _ in 0..2 {
        if bytes.starts_with(&GZIP_MAGIC) {
            bytes = unzip(&bytes)?;
        }
    }
    tidy(to_unicode(bytes))
}

fn unzip(packed: &[u8]) -> Result<Vec<u8>, Error> {
    let damaged = |error| Error::new(format!("the gzip data is damaged or cut short ({error})"));
    let (mut decoder, mut bytes) = (MultiGzDecoder::new(packed), Vec::new());
    decoder.by_ref().take(ON_TRUST).read_to_end(&mut bytes).map_err(damaged)?;
    let mut counter = io::BufWriter::with_capacity(1 << 18, io::sink());
    let rest = io::copy(&mut decoder.take(MAX_BYTES - ON_TRUST + 1), &mut counter).map_err(damaged)?;
    if ON_TRUST + rest > MAX_BYTES {
        return Err(too_large());
    }
    if rest > 0 {
        bytes = Vec::with_capacity((ON_TRUST + rest) as usize);
        MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(damaged)?;
    }
    Ok(bytes)
}

fn to_unicode(bytes: Vec<u8>) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(u16::from_be_bytes),
        // Whatever is not UTF-8 is taken as Latin-1.
        _ => String::from_utf8(bytes).unwrap_or_else(|error| {
            let chunks = error.as_bytes().utf8_chunks();
            chunks
                .flat_map(|chunk| {
                    chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| byte.into()))
                })
                .collect()
        }),
    }
}

fn tidy(mut text: String) -> Result<String, Error> {
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    if text.contains('\0') {
        return Err(not_text());
    }
    if text.contains('\r') {
        // Line ends converted twice over have two carriage returns.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        // After a letter of another script or an emoji, these shape it; anywhere else they are litter.
        let mut last = ' ';
        let visible = |&c: &char| {
            let shapes = matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}');
            let before = std::mem::replace(&mut last, c);
            let litter =
                matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}');
            !(litter || (shapes && (before.is_ascii() || before == '♥')))
        };
        let plain = |c: char| match c {
            '\u{2028}' | '\u{2029}' => '\n',
            '\u{2212}' => '-',
            c if c.is_whitespace() && !c.is_ascii() => ' ',
            c => c,
        };
        text = text.chars().filter(visible).map(plain).collect();
    }
    Ok(text)
}
