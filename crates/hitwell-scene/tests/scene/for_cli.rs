//! What the command alone uses: traced moves, and the keys of a step.

use hitwell::Vec2;
use hitwell_scene::Run;
use hitwell_scene::for_cli::{asked, last_traces, watch};

#[test]
fn a_traced_move_gives_the_corners_of_its_path() {
    let cases: [(&str, &[[f32; 2]]); 3] = [
        (r#""by":[30,40]"#, &[[0.0, 0.0], [30.0, 40.0]]),
        (r#""by":[90,90],"preview":true"#, &[[0.0, 0.0], [40.0, 40.0], [40.0, 90.0]]),
        (r#""by":[90,0],"mode":"bounce""#, &[[0.0, 0.0], [40.0, 0.0], [-10.0, 0.0]]),
    ];
    for (keys, corners) in cases {
        let scene = format!(
            r#"{{"op":"spawn","actor":"wall","kind":"fixed","at":[60,0],"colliders":[{{"rect":[20,900]}}]}}
            {{"op":"spawn","actor":"ball","colliders":[{{"circle":10}}]}}
            {{"op":"move","actor":"ball",{keys}}}"#
        );
        let mut run = Run::new(scene.as_bytes());
        watch(&mut run);
        assert_eq!(run.by_ref().last().unwrap().to_string(), crate::replies(&scene)[2].to_string());
        let trace = &last_traces(&run)[0];
        assert_eq!(trace.len(), corners.len(), "{trace:?}");
        assert!(trace.iter().zip(corners).all(|(&got, &want)| (got - Vec2::from(want)).length() < 0.7), "{trace:?}");
    }
}

#[test]
fn a_reply_gives_back_the_keys_of_its_step_unless_they_are_huge() {
    let step = format!(r#"{{"op":"place","actor":"\"]","at":[{}1],"angle":90}}"#, "1,".repeat(1 << 20));
    let asked = asked(&crate::replies(step)[0], &["angle", "at", "by", "actor"]);
    assert_eq!(asked.to_string(), r#"{"angle":90,"actor":"\"]"}"#);
}
