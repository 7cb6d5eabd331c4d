//! What the words in a name say about the thing that has it, however its author joined them.

use crate::model::composed;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Where a name has several words, the first of these decides: `bg_walls` is a backdrop, and `WaterCollision` collides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    /// Said not to be solid.
    Passable,
    OneWay,
    Sensor,
    /// A place, a route or a creature, which the game makes for itself.
    Marker,
    Collision,
    /// Behind or above the play.
    Backdrop,
    /// Art among the play, which may have shapes to bump into.
    Decoration,
    Platform,
    Wall,
    /// A sensor, unless something says that it blocks.
    Region,
    Player,
    /// What one walks over, seen from above, and now and then stands on, seen from the side.
    Floor,
    /// Solid when seen from the side, and walked over when seen from above.
    Ground,
    /// The reverse: in the way when seen from above, and scenery when seen from the side.
    Landmark,
    Foreground,
    /// What ground is made of.
    Material,
}

const VOCABULARY: [(Meaning, &str); 16] = [
    (Meaning::Passable, "passable walkable traversable fake noclip empty air"),
    (Meaning::OneWay, "oneway semisolid jumpthrough jumpthru passthrough dropthrough fallthrough"),
    (
        Meaning::Sensor,
        "trigger sensor ladder spike hazard coin exit kill death deadly lethal danger damage hurt hurtbox checkpoint \
         portal teleport teleporter warp goal pickup collectible collectable climbable",
    ),
    (
        Meaning::Marker,
        "spawn spawner spawnpoint respawn start startpoint enemy mob monster npc camera cam path route patrol waypoint \
         location position marker item dynamic nav navmesh navigation text dialog dialogue message sound audio music",
    ),
    (
        Meaning::Collision,
        "solid blocker blocking blocked impassable impassible unpassable unwalkable physics hitbox clip solido bloqueo",
    ),
    (
        Meaning::Backdrop,
        "background bg backdrop back behind parallax sky skybox cloud shadow shading light lighting fog above over overlay \
         overhead roof fringe backwall art visual fondo fundo fond hintergrund",
    ),
    (Meaning::Decoration, "decoration decorative decor deco detail scenery flower plant mushroom foliage decal"),
    (Meaning::Platform, "platform plataforma plateforme plattform ledge"),
    (
        Meaning::Wall,
        "wall obstacle barrier boundary bound border block brick crate barrel box pipe boulder rock pillar slope ramp \
         ceiling mur muro pared parede obstaculo hindernis",
    ),
    (Meaning::Region, "zone water lava acid door"),
    (Meaning::Player, "player hero"),
    (Meaning::Floor, "floor road carpet piso"),
    (Meaning::Ground, "ground terrain main land suelo chao terreno boden"),
    (Meaning::Landmark, "tree fence building house furniture cliff mountain hedge"),
    (Meaning::Foreground, "foreground fg front midground world level"),
    (Meaning::Material, "dirt grass sand stone soil earth snow ice mud gravel wood"),
];
/// How "collision" and "collider" start, in several languages and in their usual misspellings.
const COLLISION_STEMS: [&str; 8] = ["collid", "collis", "collit", "colis", "colid", "kollis", "коллиз", "碰撞"];
const NEGATIONS: [&str; 7] = ["non", "no", "not", "un", "without", "ignore", "disable"];
const PHRASES: [[&str; 2]; 7] = [
    ["one", "way"],
    ["semi", "solid"],
    ["jump", "through"],
    ["jump", "thru"],
    ["pass", "through"],
    ["drop", "through"],
    ["back", "ground"],
];
/// These may follow the word that says what a thing is, as in `WallLeft`.
const MODIFIERS: &str = "left right top bottom upper lower up down l r h v a b c horizontal vertical small large big \
                         tile rect shape object entity area body piece segment";

static MEANINGS: LazyLock<BTreeMap<&str, Meaning>> = LazyLock::new(|| {
    VOCABULARY.iter().flat_map(|(meaning, words)| words.split(' ').map(|word| (word, *meaning))).collect()
});

/// A meaning, and the word that gave it.
#[derive(Clone)]
pub(super) struct Reading {
    pub meaning: Meaning,
    pub word: String,
}

/// What the name of a layer, a tile, a tag or a property says.
pub(super) fn read(name: &str) -> Option<Reading> {
    read_words(&words(name))
}

/// What the name or class of an object says. It is a wall only if that is its last word: a `WallTorch` is a torch.
pub(super) fn read_object(name: &str) -> Option<Reading> {
    let words = words(name);
    let last = words.iter().rfind(|word| !MODIFIERS.split(' ').any(|modifier| modifier == *word));
    read_words(&words).filter(|reading| {
        let is_noun = matches!(reading.meaning, Meaning::Platform | Meaning::Wall) || reading.meaning >= Meaning::Floor;
        // A main layer is the ground, but a main object could be anything.
        !is_noun
            || reading.word != "main"
                && last.and_then(|last| meaning_of(last)).is_some_and(|last| last >= Meaning::Platform)
    })
}

fn read_words(words: &[String]) -> Option<Reading> {
    let reading = |(index, word): (usize, &String)| {
        let before = index.checked_sub(1).map_or("", |index| &words[index]);
        if PHRASES.iter().any(|phrase| phrase[0] == before && word.starts_with(phrase[1])) {
            let joined = format!("{before}{word}");
            return Some(Reading { meaning: meaning_of(&joined)?, word: format!("{before} {word}") });
        }
        // As in `no collision` and `nonblocking`.
        let negated = NEGATIONS.iter().find_map(|negation| match word.strip_prefix(negation) {
            _ if before == *negation => meaning_of(word).zip(Some(format!("{before} {word}"))),
            Some(rest) if meaning_of(word).is_none() => meaning_of(rest).zip(Some(word.clone())),
            _ => None,
        });
        match negated {
            Some((Meaning::Collision | Meaning::Wall | Meaning::Ground | Meaning::Platform, word)) => {
                Some(Reading { meaning: Meaning::Passable, word })
            }
            Some((Meaning::Passable, word)) => Some(Reading { meaning: Meaning::Collision, word }),
            Some(_) => None,
            None => Some(Reading { meaning: meaning_of(word)?, word: word.clone() }),
        }
    };
    words.iter().enumerate().filter_map(reading).min_by_key(|reading| reading.meaning)
}

/// Of a word in the singular or the plural.
fn meaning_of(word: &str) -> Option<Meaning> {
    let singulars = [("", ""), ("s", ""), ("es", ""), ("ies", "y")];
    let mut singulars =
        singulars.into_iter().filter_map(|(plural, singular)| Some(word.strip_suffix(plural)?.to_owned() + singular));
    let is_collision = || {
        COLLISION_STEMS.iter().any(|stem| {
            word.contains(stem) && (word.starts_with(stem) || !NEGATIONS.iter().any(|no| word.starts_with(no)))
        })
    };
    singulars.find_map(|word| MEANINGS.get(word.as_str()).copied()).or_else(|| match word.strip_suffix("layer") {
        Some(rest) if !rest.ends_with("layer") => meaning_of(rest),
        _ => is_collision().then_some(Meaning::Collision),
    })
}

/// Splits at separators, digits and changes of case: `BGWalls_2x` is bg, walls and x.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = composed(name).chars().collect();
    let mut words: Vec<String> = Vec::new();
    for (index, letter) in letters.iter().enumerate().filter(|(_, letter)| letter.is_alphabetic()) {
        let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
        let is_followed_by_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        let starts_word =
            !before.is_alphabetic() || letter.is_uppercase() && (!before.is_uppercase() || is_followed_by_lower);
        match words.last_mut() {
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}
