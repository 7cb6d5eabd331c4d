//! XML to a tree, without recursion and without expanding entities that a file defines.

use super::text::line_at;
use super::tree::{Fields, MAX_NESTING, Node, TEXT, too_nested};
use crate::budget::{Budget, OBJECT_VALUES};
use crate::error::{Error, Result, quoted};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::borrow::Cow;

struct Element<'a> {
    tag: Cow<'a, str>,
    fields: Fields<'a>,
    text: Cow<'a, str>,
}

/// The root's tag and tree.
pub(super) fn parse<'a>(source: &'a str, budget: &mut Budget) -> Result<(Cow<'a, str>, Node<'a>)> {
    let mut reader = Reader::from_str(source);
    reader.config_mut().expand_empty_elements = true;
    let root = read_root(&mut reader, source, budget);
    root.map_err(|error| {
        let position = usize::try_from(reader.buffer_position()).unwrap_or(usize::MAX);
        error.within(format!("line {}", line_at(source.as_bytes(), position)))
    })
}

fn read_root<'a>(
    reader: &mut Reader<&'a [u8]>,
    source: &'a str,
    budget: &mut Budget,
) -> Result<(Cow<'a, str>, Node<'a>)> {
    let (mut open, mut root): (Vec<Element>, _) = (Vec::new(), None);
    loop {
        let text = match reader.read_event().map_err(not_xml)? {
            Event::Start(_) if root.is_some() => return Err(not_xml("there is more after the root element")),
            Event::Start(_) if open.len() == MAX_NESTING => {
                return Err(too_nested(open.iter().filter(|element| element.tag == "group").count()));
            }
            Event::Start(start) => {
                open.push(Element::new(&start, source, budget)?);
                continue;
            }
            Event::End(_) => {
                match (open.pop(), open.last_mut()) {
                    (Some(element), Some(parent)) => parent.adopt(element, budget),
                    (element, _) => root = element.map(Element::finish),
                }
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(name) => {
                unescape(&format!("&{};", name.into_inner())).map_err(not_xml)?.into_owned().into()
            }
            Event::Eof => {
                return root.ok_or_else(|| match open.last() {
                    Some(element) => not_xml(format!("it ends inside the element {}", quoted(&element.tag))),
                    None => not_xml("it has no root element"),
                });
            }
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.add_text(text)?;
        }
    }
}

impl<'a> Element<'a> {
    fn new(start: &BytesStart, source: &'a str, budget: &mut Budget) -> Result<Element<'a>> {
        budget.spend_values(OBJECT_VALUES)?;
        let mut fields = Vec::new();
        // The check for repeated attributes takes time that grows with the square of their number.
        for attribute in start.attributes().with_checks(false) {
            budget.spend_values(1)?;
            let attribute = attribute.map_err(not_xml)?;
            let value = borrowed(&unescape(&attribute.value).map_err(not_xml)?, source);
            fields.push((borrowed(attribute.key.into_inner(), source), Node::Text(value)));
        }
        Ok(Element { tag: borrowed(start.name().into_inner(), source), fields, text: Cow::Borrowed("") })
    }

    fn holds_cells(&self) -> bool {
        self.tag == "data" || self.tag == "chunk"
    }

    fn add_text(&mut self, text: Cow<'a, str>) -> Result<()> {
        if !self.holds_cells() && !["property", "item", "text"].contains(&&*self.tag) {
            // A half-settled merge leaves both versions in a file that is still good XML.
            let is_conflict = text.lines().any(|line| line.starts_with("=======") || line.starts_with(">>>>>>>"));
            return if is_conflict { Err(not_xml("it has the marks of a merge conflict")) } else { Ok(()) };
        }
        if self.text.is_empty() {
            self.text = text;
        } else {
            self.text.to_mut().push_str(&text);
        }
        Ok(())
    }

    fn adopt(&mut self, child: Element<'a>, budget: &mut Budget) {
        // The oldest maps have an element for each cell. As CSV they take less room, and need no reader of their own.
        if self.holds_cells() && child.tag == "tile" {
            let gid = child.fields.iter().find(|(key, _)| key == "gid").and_then(|(_, gid)| gid.as_text());
            self.text.to_mut().extend([gid.unwrap_or("0"), ","]);
            budget.refund_values(OBJECT_VALUES + child.fields.len());
        } else {
            self.fields.push(child.finish());
        }
    }

    fn finish(mut self) -> (Cow<'a, str>, Node<'a>) {
        if !self.text.is_empty() {
            self.fields.push((TEXT.into(), Node::Text(self.text)));
        }
        self.fields.shrink_to_fit();
        (self.tag, Node::Fields(self.fields))
    }
}

/// `part` with the lifetime of `source`, if it lies in it. The parser lends out names for less than that.
fn borrowed<'a>(part: &str, source: &'a str) -> Cow<'a, str> {
    let start = part.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
    let within = source.get(start..).and_then(|rest| rest.get(..part.len()));
    within.map_or_else(|| Cow::Owned(part.to_owned()), Cow::Borrowed)
}

fn not_xml(cause: impl ToString) -> Error {
    let cause: String = cause.to_string().chars().filter(|letter| !letter.is_control()).take(200).collect();
    Error::bad_file(format!("the XML is damaged: {cause}"))
}
