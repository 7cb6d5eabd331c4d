//! Plain values as 32-bit words, which is how all arguments and results travel. `src/words.ts` is the other end.

pub struct Reader<'a>(pub &'a [u32]);

impl<'a> Reader<'a> {
    pub fn read<T: Read>(&mut self) -> T {
        T::read(self)
    }

    pub fn take(&mut self, count: usize) -> &'a [u32] {
        let (taken, rest) = self.0.split_at(count);
        self.0 = rest;
        taken
    }

    /// A list whose items take two words each.
    pub fn pairs(&mut self) -> &'a [[u32; 2]] {
        let count: usize = self.read();
        self.take(2 * count).as_chunks().0
    }

    /// Applies a list of options. Each is its number, from 1, and then its value. A 0 ends the list.
    pub fn options<T>(&mut self, mut value: T, apply: impl Fn(T, u32, &mut Self) -> T) -> T {
        while let option @ 1.. = self.read() {
            value = apply(value, option, self);
        }
        value
    }
}

pub trait Read {
    fn read(from: &mut Reader) -> Self;
}

pub trait Write {
    fn write(self, to: &mut Vec<u32>);
}

/// Implements [`Read`] for each type, by an expression.
macro_rules! readers {
    ($from:ident: $($type:ty => $value:expr;)*) => {$(
        impl $crate::words::Read for $type {
            fn read($from: &mut $crate::words::Reader) -> Self {
                $value
            }
        }
    )*};
}

/// Implements [`Write`] for each type, by a simpler value that stands for it.
macro_rules! writers {
    ($($name:ident: $type:ty => $value:expr;)*) => {$(
        impl $crate::words::Write for $type {
            fn write(self, to: &mut Vec<u32>) {
                let $name = self;
                ($value).write(to)
            }
        }
    )*};
}

pub(crate) use {readers, writers};

/// Four to a word.
pub struct Bytes(pub Vec<u8>);

/// Several `u64`s, which are quicker to write in one go.
pub struct Longs<const N: usize>(pub [u64; N]);

/// The items of an iterator, after their count.
pub struct List<I>(pub I);

readers! { from:
    u32 => from.take(1)[0];
    i32 => from.read::<u32>() as i32;
    usize => from.read::<u32>() as usize;
    u64 => u64::from(from.read::<u32>()) | u64::from(from.read::<u32>()) << 32;
    f32 => f32::from_bits(from.read());
    bool => from.read::<u32>() != 0;
    char => char::from_u32(from.read()).unwrap_or(char::REPLACEMENT_CHARACTER);
    String => (0..from.read::<u32>()).map(|_| from.read::<char>()).collect();
    Bytes => {
        let length: usize = from.read();
        let mut bytes: Vec<u8> = from.take(length.div_ceil(4)).iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.truncate(length);
        Bytes(bytes)
    };
}

impl<T: Read> Read for [T; 2] {
    fn read(from: &mut Reader) -> Self {
        [from.read(), from.read()]
    }
}

impl<A: Read, B: Read> Read for (A, B) {
    fn read(from: &mut Reader) -> Self {
        (from.read(), from.read())
    }
}

impl<T: Read> Read for Option<T> {
    fn read(from: &mut Reader) -> Self {
        from.read::<bool>().then(|| from.read())
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(from: &mut Reader) -> Self {
        (0..from.read::<u32>()).map(|_| from.read()).collect()
    }
}

impl Write for u32 {
    fn write(self, to: &mut Vec<u32>) {
        to.push(self);
    }
}

impl Write for () {
    fn write(self, _: &mut Vec<u32>) {}
}

writers! {
    number: i32 => number as u32;
    number: usize => number as u32;
    number: u64 => Longs([number]);
    number: f32 => number.to_bits();
    flag: bool => u32::from(flag);
    symbol: char => u32::from(symbol);
    text: &str => List(text.chars());
    text: String => text.as_str();
}

impl<const N: usize> Write for Longs<N> {
    fn write(self, to: &mut Vec<u32>) {
        to.extend_from_slice(self.0.map(|number| [number as u32, (number >> 32) as u32]).as_flattened());
    }
}

impl Write for Bytes {
    fn write(self, to: &mut Vec<u32>) {
        self.0.len().write(to);
        to.extend(self.0.chunks(4).map(|bytes| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte))));
    }
}

impl<I: IntoIterator<Item: Write>> Write for List<I> {
    fn write(self, to: &mut Vec<u32>) {
        let count = to.len();
        to.push(0);
        for item in self.0 {
            item.write(to);
            to[count] += 1;
        }
    }
}

impl<T: Write + Copy> Write for &[T] {
    fn write(self, to: &mut Vec<u32>) {
        List(self.iter().copied()).write(to);
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(self, to: &mut Vec<u32>) {
        List(self).write(to);
    }
}

impl<T: Write> Write for [T; 2] {
    fn write(self, to: &mut Vec<u32>) {
        <(T, T)>::from(self).write(to);
    }
}

impl<T: Write> Write for Option<T> {
    fn write(self, to: &mut Vec<u32>) {
        self.is_some().write(to);
        if let Some(value) = self {
            value.write(to);
        }
    }
}

/// Its address. JavaScript owns it from here on, and gives it back to the export that frees it.
impl<T> Write for Box<T> {
    fn write(self, to: &mut Vec<u32>) {
        Box::into_raw(self).expose_provenance().write(to);
    }
}

macro_rules! tuples {
    ($first:ident $First:ident $($name:ident $Type:ident)*) => {
        impl<$First: Write, $($Type: Write),*> Write for ($First, $($Type),*) {
            fn write(self, to: &mut Vec<u32>) {
                let ($first, $($name),*) = self;
                $first.write(to);
                $($name.write(to);)*
            }
        }
        tuples!($($name $Type)*);
    };
    () => {};
}

tuples!(a A b B c C d D e E f F g G h H i I);
