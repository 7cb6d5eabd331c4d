//! Two numbers as one argument: a point or a size.

pub fn pair(text: &str) -> Result<[f32; 2], String> {
    let numbers =
        text.trim_matches(['[', ']']).split_once([',', 'x']).map(|(x, y)| [x, y].map(|part| part.trim().parse()));
    let Some([Ok(x), Ok(y)]) = numbers else { return Err("write two numbers, such as 640,360".into()) };
    Ok([x, y])
}
