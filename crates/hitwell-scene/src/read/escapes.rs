//! The characters that text in quotes stands for, one at a time, so that counting or comparing them takes no memory.

use super::decode::joined;
use std::str::Chars;

/// `inside` is what lies between the quotes of valid JSON. Half of a surrogate pair comes as `None`.
#[inline]
pub(super) fn characters(inside: &str) -> impl Iterator<Item = Option<char>> {
    let mut rest = inside.chars();
    std::iter::from_fn(move || rest.next().map(|next| if next == '\\' { escaped(&mut rest) } else { Some(next) }))
}

#[inline]
fn escaped(rest: &mut Chars) -> Option<char> {
    Some(match rest.next()? {
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let code = code_unit(rest)?;
            return char::from_u32(code).or_else(|| {
                *rest = rest.as_str().strip_prefix("\\u")?.chars();
                char::from_u32(joined(code, code_unit(rest)?)?)
            });
        }
        itself => itself,
    })
}

fn code_unit(rest: &mut Chars) -> Option<u32> {
    rest.take(4).try_fold(0, |code, digit| Some(code << 4 | digit.to_digit(16)?))
}
