//! Base64, hashes and compression, of strings, buffers and files.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use gimlet_vm::{Context, Heap, Result, builtin};
use md5::Md5;
use sha1::{Digest, Sha1};

use crate::buffers::{BufferId, Buffers, NO_BUFFER};
use crate::files::attempt;

gimlet_vm::topic!("Encoding and hashing");

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(crate) fn to_base64(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

/// Decodes as far as the text is base64, passing over white space.
pub(crate) fn from_base64(text: &str) -> Vec<u8> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    let mut digits: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).take_while(is_digit).collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    BASE64.decode(digits).unwrap_or_default()
}

pub(crate) fn digest<D: Digest>(bytes: &[u8]) -> String {
    hex::encode(D::digest(bytes))
}

/// Reads all of a stream whose size cannot be trusted, or gives `None` if it is damaged.
pub(crate) fn read_within_limit(heap: &Heap, mut stream: impl Read) -> Result<Option<Vec<u8>>> {
    const STEP: u64 = 1 << 20;
    let mut bytes = Vec::new();
    loop {
        match stream.by_ref().take(STEP).read_to_end(&mut bytes) {
            Ok(0) => return Ok(Some(bytes)),
            Ok(_) => heap.check_size(bytes.len())?,
            Err(_) => return Ok(None),
        }
    }
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn file_digest<D: Digest>(vm: &mut Context, path: &str) -> String {
    attempt(vm, |files| files.read(path)).map(|bytes| digest::<D>(&bytes)).unwrap_or_default()
}

fn buffer_from_stream(all: &mut Buffers, heap: &Heap, bytes: Option<Vec<u8>>) -> Result<BufferId> {
    bytes.map_or(Ok(NO_BUFFER), |bytes| all.create_from(heap, &bytes))
}

/// A string's UTF-8 bytes in base64.
#[builtin]
fn base64_encode(text: &str) -> String {
    to_base64(text.as_bytes())
}

/// The string that base64 stands for, up to any zero byte.
#[builtin]
fn base64_decode(text: &str) -> String {
    String::from_utf8_lossy(from_base64(text).split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

/// Part of a buffer in base64.
#[builtin]
fn buffer_base64_encode(all: &Buffers, buffer: BufferId, offset: i64, size: i64) -> Result<String> {
    Ok(to_base64(&all.get(buffer)?.range(offset, size)))
}

/// Creates a buffer from base64.
#[builtin]
fn buffer_base64_decode(all: &mut Buffers, heap: &Heap, text: &str) -> Result<BufferId> {
    all.create_from(heap, &from_base64(text))
}

/// Decodes base64 into a buffer, from an offset on.
#[builtin]
fn buffer_base64_decode_ext(all: &mut Buffers, heap: &Heap, buffer: BufferId, text: &str, offset: usize) -> Result<()> {
    all.get_mut(buffer)?.store(heap, offset, &from_base64(text))
}

/// The CRC-32 of part of a buffer, without the usual inversion at the end.
#[builtin]
fn buffer_crc32(all: &Buffers, buffer: BufferId, offset: i64, size: i64) -> Result<u32> {
    Ok(!crc32fast::hash(&all.get(buffer)?.range(offset, size)))
}

/// Creates a buffer that holds part of another in zlib's format.
#[builtin]
fn buffer_compress(all: &mut Buffers, heap: &Heap, buffer: BufferId, offset: i64, size: i64) -> Result<BufferId> {
    let plain = all.get(buffer)?.range(offset, size);
    let packed = read_within_limit(heap, ZlibEncoder::new(&*plain, Compression::default()))?;
    buffer_from_stream(all, heap, packed)
}

/// Creates a buffer from one in zlib's format, or gives -1.
#[builtin]
fn buffer_decompress(all: &mut Buffers, heap: &Heap, buffer: BufferId) -> Result<BufferId> {
    let packed = all.get(buffer)?.bytes();
    let plain = if packed.is_empty() { None } else { read_within_limit(heap, ZlibDecoder::new(packed))? };
    buffer_from_stream(all, heap, plain)
}

/// The MD5 hash of a string's UTF-8 bytes.
#[builtin]
fn md5_string_utf8(text: &str) -> String {
    digest::<Md5>(text.as_bytes())
}

/// The MD5 hash of a string's UTF-16 bytes.
#[builtin]
fn md5_string_unicode(text: &str) -> String {
    digest::<Md5>(&utf16(text))
}

/// The MD5 hash of a file, or an empty string.
#[builtin(needs(files))]
fn md5_file(vm: &mut Context, path: &str) -> String {
    file_digest::<Md5>(vm, path)
}

/// The MD5 hash of part of a buffer.
#[builtin]
fn buffer_md5(all: &Buffers, buffer: BufferId, offset: i64, size: i64) -> Result<String> {
    Ok(digest::<Md5>(&all.get(buffer)?.range(offset, size)))
}

/// The SHA-1 hash of a string's UTF-8 bytes.
#[builtin]
fn sha1_string_utf8(text: &str) -> String {
    digest::<Sha1>(text.as_bytes())
}

/// The SHA-1 hash of a string's UTF-16 bytes.
#[builtin]
fn sha1_string_unicode(text: &str) -> String {
    digest::<Sha1>(&utf16(text))
}

/// The SHA-1 hash of a file, or an empty string.
#[builtin(needs(files))]
fn sha1_file(vm: &mut Context, path: &str) -> String {
    file_digest::<Sha1>(vm, path)
}

/// The SHA-1 hash of part of a buffer.
#[builtin]
fn buffer_sha1(all: &Buffers, buffer: BufferId, offset: i64, size: i64) -> Result<String> {
    Ok(digest::<Sha1>(&all.get(buffer)?.range(offset, size)))
}
