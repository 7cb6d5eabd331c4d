//! A scene reads the same however it was saved or laid out, and a slip gets one message with its line and cause.

use crate::{is_refused, replies};
use hitwell_scene::for_cli::answer;
use hitwell_scene::{Outcome, Run};
use std::io::{self, Read};

const CLEAN: &str = r#"{"op":"spawn","actor":"勇者 🦀","at":[1,2],"colliders":[{"circle":5,"name":"جسم"}]}
{"op":"spawn","actor":"a # b \"{[\\","colliders":[{"circle":5}]}
{"op":"tick"}
"#;

fn answers(input: impl Read) -> Vec<String> {
    Run::new(input).map(|reply| answer(&reply).to_string()).collect()
}

/// Gives one byte at a time, and then fails or ends.
struct Trickle<'a>(&'a [u8], Option<io::Error>);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self.0.read(&mut into[..1])? {
            0 => self.1.take().map_or(Ok(0), Err),
            count => Ok(count),
        }
    }
}

fn layouts() -> Vec<String> {
    let steps: Vec<_> = CLEAN.lines().collect();
    let spread = |step: &&str| format!("{:#}", serde_json::from_str::<serde_json::Value>(step).unwrap());
    let spread: Vec<_> = steps.iter().map(spread).collect();
    vec![
        CLEAN.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n\u{a0}\u{3000}\n"),
        CLEAN.replace('\n', ""),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace('\n', " # it's {not \"a step\n// nor ] this\n"),
        CLEAN.replace('\n', "\n\u{feff}"),
        CLEAN.replace("\":", "\":\u{a0}"),
        format!("\u{feff}# é\n{CLEAN}\u{1a}"),
        format!("[{}]", steps.join(",")),
        format!("# first\n[\n  {},\n]\n# last", spread.join(",\n  ")),
        spread.join("\n"),
        spread.join("\n").lines().map(str::trim).collect::<Vec<_>>().join("\n"),
        spread.join("\n").replace(",\n", ", // more }\n  # to come \"\n"),
    ]
}

#[test]
fn every_layout_in_every_encoding_reads_the_same() {
    let clean = answers(CLEAN.as_bytes());
    assert_eq!(clean, ["{}", "{}", r#"{"events":[{"type":"begin","a":"a # b \"{[\\/0","b":"勇者 🦀/جسم"}]}"#]);
    for text in layouts().into_iter().flat_map(|text| [format!("\u{feff}{text}"), text]) {
        let encodings: [Vec<u8>; 5] = [
            text.clone().into_bytes(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        ];
        for (index, bytes) in encodings.iter().enumerate() {
            assert_eq!(answers(&bytes[..]), clean, "encoding {index} of {text:?}");
            assert_eq!(answers(Trickle(bytes, None)), clean, "encoding {index} of {text:?}, byte by byte");
        }
    }
}

#[test]
fn a_reply_has_the_line_where_its_step_starts() {
    for end in ["\n", "\r\n", "\r"] {
        let scene = "# one\n\n{\"op\":\n\n\"tick\"} {\"op\":\"tick\"}\n{\"op\":\"tick\"}".replace('\n', end);
        assert_eq!(replies(scene).iter().map(|reply| reply.line()).collect::<Vec<_>>(), [3, 5, 6]);
    }
}

#[test]
fn a_scene_with_no_steps_has_no_replies() {
    for scene in ["", "\n", "\u{feff}", "# nothing", "[]", "[ # nothing\n ]"] {
        assert!(replies(scene).is_empty(), "{scene:?}");
    }
}

#[test]
fn a_slip_gets_one_message_and_the_next_step_still_runs() {
    let slips = [
        (r#"{"op":"tick""#, r#"lacks "}""#),
        (r#"{"op":"tick","#, r#"lacks "}""#),
        (r#"{"op":"tick}"#, "quotation mark is missing"),
        (r#"{"op":"point","at":[1,2}"#, r#"where "]" is due"#),
        (r#"{"op":"tick",}"#, "comma too many"),
        (r#"{"op":"point","at":[1,2,]}"#, "comma too many"),
        (r#"{"op":"point" "at":[1,2]}"#, "expected `,` or `}`"),
        ("{'op':'tick'}", "plain double quotes"),
        ("{“op”:“tick”}", "plain double quotes"),
        (r#"{op:"tick"}"#, "go in double quotes"),
        (r#"{"op":tick}"#, "go in double quotes"),
        (r#"{"op":"point","at":[NaN,0]}"#, "finite"),
        (r#"{"op":"point","at":[-Infinity,0]}"#, "finite"),
        (r#"{"op":"point","at":[.5,0]}"#, "numbers are written like"),
        (r#"{"op":"point","at":[−5,0]}"#, "minus"),
        (r#"{"op":"point","at":[0,0],"sensors":True}"#, "lower case"),
        (r#"{"op":"draw","to":"C:\pictures\a.png"}"#, "backslash"),
        (r#"{"op":"tick","op":"tick"}"#, "twice"),
        (r#"{"op":"spawn","actor":"\ud800"}"#, "surrogate"),
        ("My first scene", "My first scene"),
        ("[1, 2]", "expected a step"),
        ("null", "expected a step"),
        ("\0\0\0", "binary"),
    ];
    for (slip, cause) in slips {
        let scene = format!("{{\"op\":\"tick\"}}\n{slip}\n{{\"op\":\"tick\"}}\n");
        is_refused(&scene, 2, &[cause]);
        assert_eq!(replies(&scene).iter().map(|reply| reply.line()).collect::<Vec<_>>(), [1, 2, 3], "{slip}");
    }
}

#[test]
fn a_slip_inside_a_spread_step_names_its_own_line() {
    is_refused("\n{\n  \"op\": \"point\",\n  # why\n  \"at\": [1 2]\n}", 2, &["line 5", "2]"]);
}

#[test]
fn no_part_of_a_broken_repeat_runs() {
    let scene =
        "{\"op\":\"repeat,\n \"steps\":[\n  {\"op\":\"spawn\",\"actor\":\"a\"}\n]}\n{\"op\":\"spawn\",\"actor\":\"a\"}";
    is_refused(scene, 1, &["quotation mark"]);
    assert_eq!(replies(scene).len(), 2);
}

#[test]
fn text_in_a_legacy_code_page_is_refused_in_a_step_and_harmless_in_a_comment() {
    is_refused(b"# caf\xe9\n{\"op\":\"spawn\",\n\"actor\":\"caf\xe9\"}", 2, &["line 3", "UTF-8"]);
}

#[test]
fn a_scene_that_is_cut_anywhere_plays_up_to_the_cut() {
    for cut in 0..CLEAN.len() {
        let replies = replies(&CLEAN.as_bytes()[..cut]);
        let whole = CLEAN.match_indices('\n').filter(|&(end, _)| end <= cut).count();
        assert!(replies[..whole].iter().all(|reply| reply.outcome() == Outcome::Done));
        assert!(replies[whole..].iter().all(|reply| reply.problem().unwrap().contains("ends in the middle")));
        assert!(replies.len() <= whole + 1);
    }
    is_refused("\n[{\"op\":\"tick\"},\n", 2, &["no closing"]);
}

#[test]
fn a_step_is_answered_before_any_more_is_read() {
    struct Silence;
    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a pipe would wait here");
        }
    }
    for input in [r#"{"op":"tick"}"#, r#"[{"op":"tick"}"#, "{}", "{\"op\":\"tick\r", "x\n", "\u{feff}{}"] {
        assert_eq!(Run::new(input.as_bytes().chain(Silence)).next().unwrap().line(), 1);
    }
}

#[test]
fn a_failed_read_is_not_taken_for_the_end() {
    for input in [r#"{"op":"tick"}"#, r#"{"op":"tick"} {"op"#] {
        let failing = Trickle(input.as_bytes(), Some(io::Error::other("the disk is gone")));
        assert_eq!(answers(failing), [r#"{"events":[]}"#, r#"{"error":"cannot read the scene: the disk is gone"}"#]);
    }
}

#[test]
fn a_number_is_rounded_once_to_the_nearest_float() {
    // A hair above halfway from 1 to the next float. By way of a double it would tie, and go down.
    let scene = r#"{"op":"spawn","actor":"a","at":[1.00000005960464477539062500001,0.1]} {"op":"get","actor":"a"}"#;
    assert_eq!(answer(&replies(scene)[1]).get("at").unwrap().to_string(), "[1.0000001,0.1]");
}

#[test]
fn escapes_stand_for_their_characters() {
    let scene = r#"{"\u006fp":"re\u0070eat","times":1,"steps":[{"op":"\u0072epeat","times":1,"steps":[
        {"op":"spawn","actor":"\"\\\b\f\n\r\t\u00e9\ud83e\udd80","colliders":[{"name":"\/","tiles":{"size":[1,1],"rows":["\u002e\u0023"]}}]},
        {"op":"point","at":[1.5,0.5]}]}]}"#;
    assert_eq!(answers(scene.as_bytes()), ["{}", r#"{"colliders":["\"\\\b\f\n\r\té🦀//"]}"#]);
    for half in [r"\udd80", r"\ud83e\u0041", r"\ud83ex", r"\udd80\ud83e"] {
        is_refused(format!(r#"{{"op":"get","actor":"{half}"}}"#), 1, &["surrogate"]);
    }
}

#[test]
fn a_step_is_json_just_when_a_parser_says_so() {
    let step = r#"{"op":"tick","expect":{"a":[-0.5e+10,0,12E3,true,false,null,{},[]],"b\"\u00eF\\":{"c":""}}}"#;
    for at in 1..step.len() - 1 {
        for new in "\"\\{}[],:-+.019eEtfnulrsab \t\x01\x7fé".split("") {
            for text in [at, at + 1].map(|rest| format!("{}{new}{}", &step[..at], &step[rest..])) {
                let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
                assert_eq!(replies(&text).iter().all(|reply| is_past_syntax(reply.problem())), is_json, "{text}");
            }
        }
    }

    fn is_past_syntax(problem: Option<&str>) -> bool {
        let slips = ["not valid JSON", "is due", "ends in the middle", "expected a step"];
        !problem.is_some_and(|problem| slips.iter().any(|slip| problem.contains(slip)))
    }
}

#[test]
fn wide_characters_are_whole_wherever_they_fall_in_utf_16() {
    for before in 0..140 {
        let name = format!("{}🦀é", "a".repeat(before));
        let scene = format!(r#"{{"op":"spawn","actor":"{name}"}}{}"#, " ".repeat(140));
        let bytes: Vec<u8> = scene.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut run = Run::new(&bytes[..]);
        assert_eq!(run.by_ref().count(), 1);
        assert!(run.actor(&name).is_some(), "{name}");
    }
}
