//! Bytes to numbers. Nothing read is trusted: a checksum shows accidents, but anybody can compute one.

use crate::error::{Error, Result};

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    next: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], next: usize) -> Reader<'a> {
        Reader { bytes, next }
    }

    pub fn is_at_end(&self) -> bool {
        self.next == self.bytes.len()
    }

    pub fn damaged(&self, reason: &'static str) -> Error {
        Error::DamagedSave { reason, offset: self.next as u64 }
    }

    pub fn require(&self, holds: bool, reason: &'static str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.damaged(reason)) }
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.bytes[self.next..].get(..count).ok_or_else(|| self.damaged("it is cut short"))?;
        self.next += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    pub fn flag(&mut self) -> Result<bool> {
        let byte = self.byte()?;
        self.require(byte <= 1, "a flag is neither 0 nor 1")?;
        Ok(byte == 1)
    }

    pub fn whole(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            let bits = u64::from(byte & 0x7f);
            if bits << shift >> shift != bits {
                break;
            }
            number |= bits << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(self.damaged("a number has more than 64 bits"))
    }

    pub fn whole_32(&mut self) -> Result<u32> {
        u32::try_from(self.whole()?).map_err(|_| self.damaged("a number has more than 32 bits"))
    }

    pub fn below(&mut self, end: u32, reason: &'static str) -> Result<u32> {
        let number = self.whole()?;
        self.require(number < end.into(), reason)?;
        Ok(number as u32)
    }

    /// How many things follow. Each takes at least a byte, so room may be made for them at once.
    pub fn count(&mut self) -> Result<usize> {
        let count = self.whole()?;
        self.require(count <= (self.bytes.len() - self.next) as u64, "it counts more than it holds")?;
        Ok(count as usize)
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut list = Vec::new();
        for _ in 0..self.count()? {
            list.push(read(self)?);
        }
        Ok(list)
    }

    pub fn float(&mut self) -> Result<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn point(&mut self) -> Result<[f32; 2]> {
        Ok([self.float()?, self.float()?])
    }

    /// Reads a value only if it is there.
    pub fn or<T>(&mut self, default: T, is_there: bool, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if is_there { read(self) } else { Ok(default) }
    }
}
