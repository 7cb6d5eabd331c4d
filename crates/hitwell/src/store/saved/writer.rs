//! Numbers to bytes, the same on every target.

use crate::ActorId;

#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// LEB128: seven bits a byte, lowest first.
    #[inline]
    pub fn whole(&mut self, number: impl Into<u64>) {
        let mut number = number.into();
        while number >= 0x80 {
            self.byte(number as u8 | 0x80);
            number >>= 7;
        }
        self.byte(number as u8);
    }

    #[inline]
    pub fn count(&mut self, count: usize) {
        self.whole(count as u64);
    }

    #[inline]
    pub fn float(&mut self, number: f32) {
        self.bytes.extend(number.to_le_bytes());
    }

    #[inline]
    pub fn point(&mut self, point: impl Into<[f32; 2]>) {
        point.into().into_iter().for_each(|number| self.float(number));
    }

    #[inline]
    pub fn indices(&mut self, indices: &[u32]) {
        self.count(indices.len());
        indices.iter().for_each(|&index| self.whole(index));
    }

    pub fn handle(&mut self, actor: ActorId) {
        self.whole(actor.index);
        self.whole(actor.generation);
    }
}
