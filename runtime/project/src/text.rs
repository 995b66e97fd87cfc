//! Turning the bytes of a text file into text, however an editor saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. Anything else is taken for Windows-1252.
pub fn decode_text(bytes: &[u8]) -> String {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    encoding.decode_without_bom_handling(&bytes[mark_length..]).0.into_owned()
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
