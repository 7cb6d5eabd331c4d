//! What surrounds a saved world in every version: a signature, the version, the length and a checksum.

use super::layout::VERSION;
use super::{Reader, Writer};
use crate::error::{Error, Result};
use crate::shape::digest_of;

/// As in PNG, the odd bytes show a file that was handled as text.
const SIGNATURE: &[u8; 12] = b"\x89hitwell\r\n\x1a\n";
const HEAD: usize = SIGNATURE.len() + size_of::<u32>() + size_of::<u64>();
const CHECKSUM: usize = size_of::<u64>();

pub(super) fn seal(parts: &[&[u8]]) -> Vec<u8> {
    let length = HEAD + parts.iter().map(|part| part.len()).sum::<usize>() + CHECKSUM;
    let mut writer = Writer { bytes: Vec::with_capacity(length), hides_tags: false };
    let head: [&[u8]; 3] = [SIGNATURE, &VERSION.to_le_bytes(), &(length as u64).to_le_bytes()];
    head.iter().chain(parts).for_each(|part| writer.raw(part));
    writer.raw(&digest_of(0, &writer.bytes).to_le_bytes());
    writer.bytes
}

/// A reader of what was sealed, and its version.
pub(super) fn open(bytes: &[u8]) -> Result<(Reader<'_>, u32)> {
    let damaged = |offset: usize, reason| Err(Error::DamagedSave { reason, offset: offset as u64 });
    if bytes.is_empty() || !SIGNATURE.starts_with(&bytes[..bytes.len().min(SIGNATURE.len())]) {
        let bears_name = bytes.windows(7).take(8).any(|name| name == b"hitwell");
        let is_text = bytes.iter().take(SIGNATURE.len() + 8).all(|&byte| byte != 0x1a);
        if bears_name && !is_text {
            return damaged(0, "it has been converted as if it were text");
        }
        return Err(Error::NotASave);
    }
    let mut head = Reader::new(bytes, 0);
    head.take(SIGNATURE.len())?;
    let (version, length) = (u32::from_le_bytes(head.array()?), u64::from_le_bytes(head.array()?));
    let sealed = bytes.split_last_chunk::<CHECKSUM>().filter(|(sealed, _)| sealed.len() >= HEAD);
    let Some((sealed, checksum)) = sealed.filter(|_| bytes.len() as u64 >= length) else {
        return damaged(bytes.len(), "it is cut short");
    };
    if bytes.len() as u64 > length {
        return damaged(length as usize, "it is longer than it says");
    }
    if digest_of(0, sealed).to_le_bytes() != *checksum {
        return damaged(sealed.len(), "its checksum does not match");
    }
    // Only now, or one flipped bit would send the user to look for an update.
    if version > VERSION {
        return Err(Error::NewerSave { version, newest: VERSION });
    }
    if version == 0 {
        return damaged(SIGNATURE.len(), "there is no version 0");
    }
    Ok((Reader::new(sealed, HEAD), version))
}
