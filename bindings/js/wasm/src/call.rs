//! One call across the boundary, in either direction. `src/call.ts` is the other end.
//!
//! JavaScript stacks arguments in one buffer and reads results from another. Neither is borrowed while the library
//! runs, so a game's callback may make calls of its own.

use crate::words::{Read, Reader, Write};
use hitwell::Error;
use std::cell::RefCell;

thread_local! {
    static ARGUMENTS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static RESULTS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Reads a question, and gives where among the arguments it has put the answer. It never throws.
    safe fn answer(question: *const u32) -> usize;
}

/// Makes room for so many words of arguments, and gives their address, or null if there is no such room.
#[unsafe(no_mangle)]
extern "C" fn reserve(count: usize) -> *mut u32 {
    ARGUMENTS.with_borrow_mut(|words| {
        if words.try_reserve_exact(count - words.len()).is_err() {
            return std::ptr::null_mut();
        }
        words.resize(count, 0);
        words.as_mut_ptr()
    })
}

pub fn receive<T>(start: usize, read: impl FnOnce(&mut Reader) -> T) -> T {
    ARGUMENTS.with_borrow(|words| read(&mut Reader(&words[start..])))
}

fn send(value: impl Write) -> *const u32 {
    RESULTS.with_borrow_mut(|words| {
        words.clear();
        value.write(words);
        words.as_ptr()
    })
}

/// The address of a word that says whether the call succeeded, followed by its result or its refusal.
pub fn reply<T: Write>(run: impl FnOnce() -> Result<T, Refusal>) -> *const u32 {
    match run() {
        Ok(value) => send((true, value)),
        Err(refusal) => refusal.send(),
    }
}

/// Puts a question to the callback of the call in progress.
pub fn ask<T: Read>(question: impl Write) -> T {
    receive(answer(send(question)), T::read)
}

pub struct Refusal {
    pub code: &'static str,
    pub message: String,
    pub entry: Option<usize>,
    pub file: Option<String>,
}

impl Refusal {
    #[cold]
    pub fn send(self) -> *const u32 {
        send((false, self.code, self.message, self.entry, self.file))
    }
}

impl From<Error> for Refusal {
    #[cold]
    fn from(error: Error) -> Refusal {
        let (cause, entry) = match &error {
            Error::BadEntry { cause, index, .. } => (&**cause, Some(*index)),
            _ => (&error, None),
        };
        macro_rules! name {
            ($($variant:ident)*) => {
                match cause {
                    $(Error::$variant { .. } => stringify!($variant),)*
                    _ => "Refused",
                }
            };
        }
        let code = name!(
            BadLegend BadNumber DamagedSave EmptyGrid ListedTwice NewerSave NoSuchCell NotAGrid NotASave NotInLegend
            RideInCircle SelfCrossing StaleActor StaleCollider TooFew TooMany UnknownTile WrongKind
        );
        Refusal { code, message: error.to_string(), entry, file: None }
    }
}

/// Exports each `name(objects; arguments) => result`. The objects come as addresses, and the arguments as words.
macro_rules! verbs {
    ($($name:ident($($object:ident: $Object:ty),*; $($argument:ident: $Type:ty),*) => $result:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(start: usize, $($object: $Object),*) -> *const u32 {
            let ($($argument,)*) = $crate::call::receive(start, |_from| ($(_from.read::<$Type>(),)*));
            $crate::call::reply(move || {
                let result = $result;
                Ok(result)
            })
        }
    )*};
}
