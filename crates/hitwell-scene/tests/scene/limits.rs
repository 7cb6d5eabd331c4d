//! What is at a limit runs, and what is past it is refused by name.

use crate::{holds, is_refused, problems};
use hitwell_scene::Run;
use std::io::{self, Read};

const STEP_BYTES: usize = 64 << 20;

#[test]
fn a_step_that_never_ends_is_refused_at_the_limit() {
    for (start, filler) in [("{\"op\":\"", b'a'), ("{", b' '), ("{", b'\r'), ("{#", b'a'), ("{\"at\":[", b'1')] {
        let reply = Run::new(start.as_bytes().chain(io::repeat(filler))).next().unwrap();
        assert!(reply.problem().unwrap().contains("64 MiB"), "{reply}");
    }
}

#[test]
fn a_step_may_have_64_mib_and_the_step_after_a_longer_one_still_runs() {
    let padded =
        |length: usize| format!("{{\"op\":\"tick\"\r\n#{}\r\n}}\r\n{{\"op\":\"tick\"}}", "x".repeat(length - 16));
    assert_eq!(problems(padded(STEP_BYTES)), []);
    for length in [STEP_BYTES + 1, STEP_BYTES + 99] {
        let lines: Vec<_> =
            Run::new(padded(length).as_bytes()).map(|reply| (reply.line(), reply.op().is_some())).collect();
        assert_eq!(lines, [(1, false), (4, true)]);
    }
}

#[test]
fn nesting_stops_at_32_levels() {
    let nested = |lists: usize| format!(r#"{{"op":"tick","note":{}{}}}"#, "[".repeat(lists), "]".repeat(lists));
    is_refused(nested(31), 1, &["note: expected text"]);
    is_refused(nested(32), 1, &["32 levels"]);
    is_refused(nested(1_000_000), 1, &["32 levels"]);
    assert_eq!(problems("[".repeat(1_000_000)).len(), 1);
}

#[test]
fn an_object_stops_at_its_limit_of_keys() {
    let object =
        |keys: usize| format!("{{{}}}", (0..keys).map(|key| format!("\"{key}\":0")).collect::<Vec<_>>().join(","));
    is_refused(object(131_072), 1, &["\"op\" is missing"]);
    is_refused(object(131_073), 1, &["131072 keys"]);
    is_refused(object(100).replace("\"99\"", "\"7\""), 1, &["\"7\" is given twice"]);
}

#[test]
fn coordinates_and_sizes_stop_at_1e9() {
    holds(
        r#"{"op":"spawn","actor":"a","at":[1e9,-1e9],"colliders":[{"circle":1e9}]}
        {"op":"push_out","actor":"a","along":[1e9,0],"expect":{"stuck":false}}"#,
    );
    is_refused(r#"{"op":"point","at":[0,-2e9]}"#, 1, &["at[1]: -2e9 is past the limit of 1e9"]);
    is_refused(r#"{"op":"region","at":[0,0],"rect":[2e9,1]}"#, 1, &["rect[0]: 2e9 is past the limit of 1e9"]);
}

#[test]
fn a_legend_stops_at_the_librarys_limit() {
    let grid = |symbols: u32| {
        let symbols = (0x10000..0x10000 + symbols).filter_map(char::from_u32).chain(['#']);
        let legend = symbols.map(|symbol| format!(r#""{symbol}":{{"circle":1}}"#)).collect::<Vec<_>>().join(",");
        format!(
            r#"{{"op":"region","at":[0,0],"tiles":{{"size":[1,1],"rows":[],"legend":{{{legend}}}}},"expect":{{}}}}"#
        )
    };
    holds(&grid(65_534));
    is_refused(grid(65_535), 1, &["tiles.legend", "65534"]);
}

#[test]
fn a_limit_is_applied_to_every_shape_before_any_is_built() {
    let crossed = r#"{"polygon":[[0,0],[9,9],[9,0],[0,9]]}"#;
    let spawn = |last| format!(r#"{{"op":"spawn","actor":"a","colliders":[{crossed},{{"circle":{last}}}]}}"#);
    is_refused(spawn("1"), 1, &["colliders[0].polygon"]);
    is_refused(spawn("2e9"), 1, &["colliders[1].circle"]);
}

#[test]
fn a_grid_of_short_rows_may_have_all_its_cells() {
    let rows = format!("\"{}#\"{},\".#\"", ".".repeat((1 << 14) - 1), ",\"\"".repeat((1 << 14) - 2));
    holds(&format!(
        r#"{{"op":"spawn","actor":"a","colliders":[{{"tiles":{{"size":[1,1],"rows":[{rows}]}}}}]}}
        {{"op":"cells","collider":"a/0","rect":[1e5,1e5],"at":[0,0],"expect":{{"cells":[[16383,0],[1,16383]]}}}}"#
    ));
}

#[test]
fn shapes_stop_at_their_limits() {
    let polyline = |count: usize| {
        let points: Vec<_> = (0..count).map(|x| format!("[{x},0]")).collect();
        format!(r#"{{"op":"region","at":[0,0],"polyline":[{}],"expect":{{"colliders":[]}}}}"#, points.join(","))
    };
    holds(&polyline(65_536));
    is_refused(polyline(65_537), 1, &["65536"]);
    let rows = format!("\"{}\"{}", "#".repeat(1 << 14), ",\"\"".repeat(1 << 14));
    is_refused(format!(r#"{{"op":"region","at":[0,0],"tiles":{{"size":[1,1],"rows":[{rows}]}}}}"#), 1, &["cells"]);
}

#[test]
fn a_repeat_past_its_limit_is_refused_before_any_of_it_runs() {
    let repeat = |times: &str, steps: &str| format!(r#"{{"op":"repeat","times":{times},"steps":[{steps}]}}"#);
    let tick = r#"{"op":"tick"}"#;
    for scene in [
        repeat("100000001", tick),
        repeat("1e30", tick),
        repeat("50000001", &format!("{tick},{tick}")),
        repeat("10001", &repeat("10000", tick)),
        repeat("1e8", &repeat("1e8", &repeat("1e8", tick))),
    ] {
        is_refused(scene, 1, &["100000000"]);
    }
    assert!(crate::replies(repeat("1e8", &repeat("1e8", &repeat("0", tick)))).is_empty());
    let at_the_limit = repeat("1e8", tick);
    assert_eq!(Run::new(at_the_limit.as_bytes()).next().unwrap().op(), Some("tick"));
    is_refused(r#"{"op":"repeat","times":1,"steps":[],"expect":{}}"#, 1, &["expect", "no reply"]);
    is_refused(repeat("2", &format!(r#"{tick},{{"op":"repeat"}}"#)), 1, &["steps[1]", "\"times\" is missing"]);
}
