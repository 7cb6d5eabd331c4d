//! Numbers to bytes, the same on every target.

use crate::ActorId;

#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
    pub hides_tags: bool,
}

impl Writer {
    /// What to write for a tag.
    pub fn tag(&self, tag: u64) -> u64 {
        if self.hides_tags { 0 } else { tag }
    }

    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// LEB128: seven bits a byte, lowest first.
    pub fn whole(&mut self, number: impl Into<u64>) {
        let mut number = number.into();
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    pub fn count(&mut self, count: usize) {
        self.whole(count as u64);
    }

    pub fn float(&mut self, number: f32) {
        self.bytes.extend_from_slice(&number.to_le_bytes());
    }

    pub fn point(&mut self, point: impl Into<[f32; 2]>) {
        let [x, y] = point.into();
        self.float(x);
        self.float(y);
    }

    pub fn indices(&mut self, indices: &[u32]) {
        self.count(indices.len());
        indices.iter().for_each(|&index| self.whole(index));
    }

    pub fn handle(&mut self, actor: ActorId) {
        self.whole(actor.index);
        self.whole(actor.generation);
    }
}
