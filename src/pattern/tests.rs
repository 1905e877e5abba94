use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::life::reference::{any_bounds, any_rule, drawn, grid_of, seeded};
use crate::life::{Grid, Memory, Point, Rect, Rule};

const GLIDER: &str = ".o. ..o ooo";
const RLE: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

/// A glider in each format.
const CLEAN: [&str; 10] = [
    RLE,
    "bo$2bo$3o!",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (any)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L .A$2.A$\n#L 3A\n",
    "[\"Glider\"]\nalive_cells = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]\n",
    "xq4_456\n",
];

fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded, Error> {
    Reader { rule: None, memory: Memory(16 << 20) }.read(bytes.as_ref(), "unnamed")
}

fn pattern(text: &str) -> Pattern {
    read(text).unwrap().pattern
}

fn shape(bytes: impl AsRef<[u8]>) -> Result<Grid, Error> {
    let Loaded { pattern, warnings } = read(bytes)?;
    assert_eq!(warnings, [""; 0]);
    Ok(pattern.world.grid().moved_to(Point::ORIGIN)?)
}

fn glider() -> Grid {
    drawn(GLIDER, "Life").grid().clone()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_survives_every_way_of_saving_and_quoting() {
    for clean in CLEAN {
        let prefixed = |prefix: &str| clean.lines().flat_map(|line| [prefix, line, "\n"]).collect::<String>();
        let (start, end) = clean.as_bytes().split_at(5);
        let variants: [Vec<u8>; 14] = [
            clean.into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \t\n").into(),
            format!("\u{feff}\n\n{clean}").into(),
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            prefixed("\u{a0} ").into(),
            format!("Ann wrote:\n{}", prefixed("> > ")).into(),
            format!("Look...\n***\n```text\n{clean}\n```\nNice, no?\n").into(),
            format!("Found this: [CODE]{clean}[/CODE] Is it new?").into(),
            format!("Found this one today.\n\n{clean}\n\nIs it known?\n").into(),
            gzip(clean.as_bytes()),
            [gzip(start), gzip(end)].concat(),
        ];
        for variant in variants {
            assert_eq!(shape(&variant), Ok(glider()), "{}", String::from_utf8_lossy(&variant));
        }
    }
}

#[test]
fn loose_spellings_are_understood() {
    let texts = [
        "X=3,Y=3,Rule=b3/s23\nbo$2b\no$3o!",
        "x = 3, y = 3, rule = B3 / S23 bo$2bo$3o! and so on",
        "#N Glider x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "Code: Select all x = 0, y = 0,\nrule = Life\nbo $ 2bo $\n#C aside\n3o!",
        "Try `bo$2bo$3o!`, it moves.",
        "x = 4, y = 3, rule = LifeHistory\n.A2B$BDC$AEAB!",
        " Glider\n ‧ ♥ ‧\n ‧ ‧ ♥\n ♥ ♥ ♥\n\n Glider\n ♥ ‧ ♥\n ‧ ♥ ♥\n",
        "grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "0,1,0\n0,0,1\n1,1,1",
        ".#\n..#\n###",
        "Try this: bo$2b\no$3o!",
        "Set x = 5, y = 3 and then paste:\nx = 3, y = 3, rule =\nB3/S23\nbo$2bo$3o!",
        "&gt; x&nbsp;=&nbsp;3, y = 3<br>&gt; bo\\$2bo\\$3o!<br>",
        "// .O.\n// ..O\n// OOO",
        "Hello...\n-----\n.O.\n..O\nOOO\n\n-- \nAnn",
        ".O.\n..O\nOOO\n\nand then\n\nO.O\n.OO",
    ];
    for text in texts {
        assert_eq!(shape(text), Ok(glider()), "{text}");
    }
}

#[test]
fn a_rule_is_found_wherever_it_is_given() {
    for header in [
        "y = 1, x = 3, rule = 23/36\n3o!",
        "rule = 23/36, x = 3, y = 1\n3o!",
        "rule=23/36\n3o!",
        "!Rule: 23/36\nOOO",
    ] {
        assert_eq!(pattern(header).world.rule().to_string(), "B36/S23", "{header}");
    }
}

#[test]
fn a_refusal_names_the_cause_and_the_line() {
    let cases = [
        ("", "empty"),
        ("Dear Bob!\nboo\nSee you...", "no pattern"),
        ("<!DOCTYPE html>\n<p>x = 1, y = 1\no!", "web page"),
        ("PK\x03\x04\0\0\0stuff", "not text"),
        ("x = 1, y = 1\n99999999999999999999o!", "line 2: a count is too large"),
        ("x = 1, y = 1\no$\n9000000000000o!", "line 3: the pattern is too large"),
        ("x = 1, y = 1\n5000000000000000000bo!", "line 2: the pattern passes the edge"),
        ("x = 1, y = 1\nbo$2bo\nIs it new?", "line 3: unexpected"),
        ("x = 1, y = 1\no$\nC!", "line 3: a cell is in state 3"),
        ("#C\nx = 1, y = 1, rule = WireWorld\nC!", "line 2: cannot use the rule \"WireWorld\""),
        (".O.\n..O\nOOQ\n", "line 3"),
        (".O.\n..O\nand then\nOOO\n.O.", "line 3"),
        (" *\n  *\n***", "line 2: it is unclear whether spaces"),
        (".O.\n..O\nOOO  a glider", "line 3"),
        ("Glider: .O.\n..O\nOOO", "line 1"),
        (".O.\n..O <- here\nOOO", "line 2"),
        (".O.\n..O\nOOO\n\n***", "line 5: it is unclear"),
        (".O. ..O OOO", "one row or several"),
        (",1,\n,,1\n1,1,1", "line 3: it is unclear"),
        ("101", "no pattern"),
        ("x =3D 3, y =3D 3\nbo$2b=\no$3o!", "line 2"),
        ("XOX\nOOX", "line 1: with both"),
        ("#Life 1.06\n0 0\n1 x\n", "line 3"),
        ("[M2]\n*$\n4 0 0 0 2", "line 3: node 2 is used before"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3: node 1 is the wrong size"),
        ("#MCell 4\n#GAME Cyclic CA\n#L A", "line 2: MCell's game \"Cyclic CA\""),
        ("xs5_33", "does not match"),
        ("[\"Mine\"]\nalive_cells = [[0, 1], [1]]", "line 2: pattern \"Mine\""),
    ];
    for (text, cause) in cases {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?} gave {message:?}");
    }
    assert!(read(&gzip(RLE.as_bytes())[..30]).unwrap_err().to_string().contains("gzip"));
}

#[test]
fn what_may_be_wrong_gets_a_warning() {
    let cases = [
        ("x = 1, y = 1\n3o", "closing !"),
        ("[M2]\n*$\n**$\n4 1 0 0 0", "cut short"),
        ("x = 1, y = 1, rule = LifeHistory\nA.F!", "state 6"),
        ("x = 9, y = 1, rule = B3/S23:P5,5\n9o!", "clipped 4 cells"),
    ];
    for (text, warning) in cases {
        assert!(read(text).unwrap().warnings.concat().contains(warning), "{text}");
    }
}

#[test]
fn each_format_places_its_cells_as_golly_does() {
    let corner = |text: &str| pattern(text).world.grid().bounds().map(Rect::corner);
    assert_eq!(corner(RLE), Some(Point::ORIGIN));
    assert_eq!(corner("#CXRLE Pos=-7,9 Gen=12\nx = 1, y = 1\no!"), Some(Point::new(-7, 9)));
    assert_eq!(corner("x = 5, y = 3, rule = B3/S23:T20,20\no!"), Some(Point::new(-2, -1)));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:T20,9\no!"), Some(Point::new(-10, -4)));
    assert_eq!(corner("[M2]\n*$\n4 1 0 0 0"), Some(Point::new(-8, -7)));
    assert_eq!(
        pattern("#MCell 4\n#RULE 345/2/4\n#BOARD 30x20\n#WRAP 1\n#L A").world.rule().to_string(),
        "345/2/4:T30,20"
    );
}

#[test]
fn names_and_comments_are_kept_without_their_control_characters() {
    let about = read(b"#N A\x1b[31m\n#O Ren\xe9\n#C one\x07\nx = 1, y = 1\no!\ntwo").unwrap().pattern.about;
    assert_eq!(
        (about.name(), about.author(), about.comments()),
        ("A[31m", "René", &["one".to_owned(), "two".to_owned()][..])
    );
}

#[test]
fn an_invisible_joiner_is_kept_only_where_it_joins_something() {
    let loaded = pattern("#N 👩\u{200d}💻\nx = 1, y = 1\n2\u{200d}o!");
    assert_eq!((loaded.about.name(), loaded.world.population()), ("👩\u{200d}💻", 2));
}

#[test]
fn a_macrocell_costs_by_node() {
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let loaded = pattern(&format!("[M2]\n**$**$\n{}", levels.collect::<Vec<_>>().concat()));
    assert_eq!(loaded.world.population(), 4 << 74);
    assert_eq!(saved_and_read(&loaded, "mc").0, loaded);
    let too_large = Destination::new("never.rle".into()).unwrap().save(&loaded, Memory::DEFAULT);
    assert!(too_large.unwrap_err().to_string().contains("save it as .mc"));
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    std::fs::write(&path, RLE).unwrap();
    let outcome = replace_file(&path, |out| {
        out.write_all(&vec![b'o'; 50_000]).map_err(Error::from).and(Err(Error::new("disk full")))
    });
    assert!(outcome.unwrap_err().to_string().ends_with("kept.rle: cannot write: disk full"));
    assert_eq!(
        (std::fs::read_to_string(path).unwrap().as_str(), folder.path().read_dir().unwrap().count()),
        (RLE, 1)
    );
}

/// The pattern as it comes back from a file, and the warning given on saving it.
fn saved_and_read(pattern: &Pattern, ending: &str) -> (Pattern, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let destination = Destination::new(folder.path().join(format!("saved.{ending}"))).unwrap();
    let warning = destination.save(pattern, Memory::DEFAULT).unwrap();
    (Reader::default().open(destination.path()).unwrap().pattern, warning)
}

fn any_grid(last_state: u8) -> impl Strategy<Value = Grid> {
    let run = (-90i64..90, -70i64..70, 1..80i64, 1..=last_state);
    prop::collection::vec(run, 0..30).prop_map(|runs| {
        grid_of(
            &runs
                .into_iter()
                .flat_map(|(x, y, length, state)| (x..x + length).map(move |x| (Point::new(x, y), state)))
                .collect(),
        )
    })
}

/// Changes to make to a file: where, how many bytes to drop, and what to put in their place.
fn mutations() -> impl Strategy<Value = Vec<(prop::sample::Index, usize, Vec<u8>)>> {
    let tokens = "[0-9]{1,20}|[-bo$!.*#pyAX=,\n \"\\[\\]>`]{1,3}|é|\n#P |\n63 1 1 1 1|:[TKCS][0-9],[0-9]|4611686018427387903";
    let insert = prop_oneof![tokens.prop_map(String::into_bytes), prop::collection::vec(any::<u8>(), 0..3)];
    prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, insert), 1..5)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn complete_formats_round_trip(grid in any_grid(255), rule in any_rule(), bounds in prop::option::of(any_bounds()), generation: u128) {
        let rule: Rule = (rule + &bounds.unwrap_or_default()).parse().unwrap();
        let grid = grid.with_states(|state| (state - 1) % rule.last_state() + 1);
        let original = Pattern { world: World::new(&grid, rule, generation), ..pattern("#N A \"name\"\n#O Someone\n#C A comment.\nx=0,y=0\n!") };
        for ending in ["rle", "mc", "toml", "rle.gz"] {
            prop_assert_eq!(saved_and_read(&original, ending), (original.clone(), None), "{}", ending);
        }
        let text = to_rle(&original, 1 << 20).unwrap();
        prop_assert!(text.lines().all(|line| line.len() <= 70 || line.starts_with("x = ")));
    }

    #[test]
    fn plain_formats_keep_the_cells_and_warn_of_the_rest(grid in any_grid(1)) {
        let original = Pattern { about: About::named("saved"), world: World::new(&grid, "HighLife".parse().unwrap(), 5) };
        let ((points, warning), (picture, _)) = (saved_and_read(&original, "lif"), saved_and_read(&original, "cells"));
        prop_assert_eq!(points.world.grid(), &grid);
        prop_assert_eq!(picture.world.grid(), &grid.moved_to(Point::ORIGIN).unwrap());
        prop_assert!(warning.unwrap().contains("rule, generation"));
    }

    #[test]
    fn apgcodes_round_trip(grid in any_grid(3)) {
        let code = format!("xp{}_{}/g4b2s", u8::from(!grid.is_empty()), apgcode::encode(&grid));
        prop_assert_eq!(shape(code).unwrap(), grid.moved_to(Point::ORIGIN).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn a_damaged_file_gives_a_sound_pattern_or_a_clean_message(clean in prop::sample::select(&CLEAN[..]), mutations in mutations()) {
        let mut bytes = clean.as_bytes().to_vec();
        for (at, dropped, inserted) in mutations {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + dropped), inserted);
        }
        match read(&bytes) {
            Ok(Loaded { pattern: Pattern { world, .. }, .. }) => prop_assert_eq!(world.with_grid(world.grid()), world),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
