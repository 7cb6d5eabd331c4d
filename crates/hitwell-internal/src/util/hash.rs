//! Hash tables for keys of a few whole numbers. Their order must never show in a result.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::marker::PhantomData;

/// Each pair of types that this is used with is compiled anew, so it is only for what a [`QuickMap`] cannot hold.
pub type WideMap<K, V> = HashMap<K, V, BuildHasherDefault<Folded>>;

/// A value that fits 64 bits.
pub trait Packed: Copy {
    fn pack(self) -> u64;
    fn unpack(bits: u64) -> Self;
}

macro_rules! packed {
    ($($type:ty)*) => {$(
        impl Packed for $type {
            #[inline]
            fn pack(self) -> u64 {
                self as u64
            }

            #[inline]
            fn unpack(bits: u64) -> $type {
                bits as $type
            }
        }
    )*};
}

packed!(u16 u32 u64 usize);

impl Packed for char {
    fn pack(self) -> u64 {
        self.into()
    }

    fn unpack(bits: u64) -> char {
        char::from_u32(bits as u32).unwrap_or_default()
    }
}

impl Packed for [u32; 2] {
    fn pack(self) -> u64 {
        u64::from(self[0]) << 32 | u64::from(self[1])
    }

    fn unpack(bits: u64) -> [u32; 2] {
        [(bits >> 32) as u32, bits as u32]
    }
}

/// A map of small keys and values. Whatever their types, it is the same code.
#[derive(Clone)]
pub struct QuickMap<K, V>(Words, PhantomData<(K, V)>);

impl<K, V> Default for QuickMap<K, V> {
    fn default() -> Self {
        QuickMap(Words::default(), PhantomData)
    }
}

impl<K: Packed, V: Packed> QuickMap<K, V> {
    pub fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.0.0.get(&key.pack()).map(|&value| V::unpack(value))
    }

    /// The value that the key has, which is this one if it had none.
    pub fn get_or_insert(&mut self, key: K, value: V) -> V {
        V::unpack(*self.0.entry(key.pack(), value.pack()))
    }

    pub fn insert(&mut self, key: K, value: V) {
        *self.0.entry(key.pack(), 0) = value.pack();
    }

    pub fn remove(&mut self, key: K) {
        self.0.remove(key.pack());
    }

    /// Clearing costs as much as the table is big, so one busy spell does not leave it big for good.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// In the order of the packed keys.
    pub fn sorted(&self) -> impl Iterator<Item = (K, V)> + use<K, V> {
        self.0.sorted().into_iter().map(|(key, value)| (K::unpack(key), V::unpack(value)))
    }
}

#[derive(Clone, Default)]
struct Words(WideMap<u64, u64>);

impl Words {
    #[inline(never)]
    fn entry(&mut self, key: u64, value: u64) -> &mut u64 {
        self.0.entry(key).or_insert(value)
    }

    #[inline(never)]
    fn remove(&mut self, key: u64) {
        self.0.remove(&key);
    }

    fn clear(&mut self) {
        if self.0.capacity() > 16 * self.0.len().max(64) {
            self.0 = WideMap::default();
        } else if !self.0.is_empty() {
            self.0.clear();
        }
    }

    #[inline(never)]
    fn sorted(&self) -> Vec<(u64, u64)> {
        let mut entries = Vec::with_capacity(self.0.len());
        for (&key, &value) in &self.0 {
            entries.push((key, value));
        }
        super::Arrange::arrange(&mut entries[..]);
        entries
    }
}

/// Multiplies, and folds the high half of the product onto the low.
#[derive(Clone, Copy, Default)]
pub struct Folded(u64);

impl Hasher for Folded {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, key: u32) {
        self.write_u64(key.into());
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
