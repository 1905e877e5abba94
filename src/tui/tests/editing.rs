use crossterm::event::MouseButton::{Left, Right};
use crossterm::event::MouseEventKind::{Down, Drag, Up};
use proptest::prelude::*;

use super::Rig;
use crate::life::reference::{self, drawn, seeded};
use crate::life::{Grid, Point, World};
use crate::pattern::Reader;
use crate::tui::app::Ending;

fn shape(rig: &Rig) -> Grid {
    rig.world().grid().moved_to(Point::ORIGIN).unwrap()
}

fn picture(rows: &str) -> Grid {
    drawn(rows, "Life").grid().clone()
}

#[test]
fn a_drag_draws_without_gaps_and_is_one_undo() {
    let mut rig = Rig::new("Blinker");
    rig.keys("N").mouse(Down(Left), 11, 3).mouse(Drag(Left), 19, 5).mouse(Drag(Left), 19, 7).mouse(
        Up(Left),
        19,
        7,
    );
    assert_eq!(shape(&rig), picture("o.... .oo.. ...oo ....o ....o"));
    rig.mouse(Down(Right), 19, 7).mouse(Drag(Right), 19, 5).mouse(Up(Right), 19, 5).shows("4 alive");
    rig.keys("u")
        .shows("7 alive")
        .keys("u")
        .shows("0 alive")
        .keys("u")
        .shows("Blinker")
        .keys("UUU")
        .shows("4 alive");
}

#[test]
fn a_selection_is_turned_moved_cut_and_pasted() {
    let mut rig = Rig::new("Blinker");
    let start = rig.keys("N l j l l ").world().clone();
    assert_eq!(shape(&rig), picture("oo.. .ooo"));
    assert_eq!(shape(rig.keys("Vz")), picture(".o oo o. o."));
    assert_eq!(rig.keys("zzz").world(), &start);
    assert_eq!(shape(rig.keys("X")), picture("..oo ooo."));
    let moved = rig.keys("Xmjjj\n").world().grid().bounds();
    assert_eq!(moved, start.grid().bounds().map(|bounds| bounds.offset(0, 3)));
    assert_eq!(rig.keys("Vml\x1b").world().grid().bounds(), moved);
    rig.keys("Vx").shows("0 alive").keys("PY ");
    assert_eq!(shape(&rig), picture(".ooo oo.."));
}

#[test]
fn a_paste_is_a_stamp_while_editing() {
    let mut rig = Rig::new("Blinker");
    rig.keys("N").paste("3o$o!").shows("0 alive").keys("z\n");
    assert_eq!(shape(&rig), picture("oo .o .o"));
    rig.paste("x=1,y=1,rule=HighLife\no!").shows("meant for the rule B36/S23");
}

#[test]
fn copying_gives_rle_or_says_that_it_is_too_large() {
    let mut rig = Rig::new("Glider");
    let copied = rig.keys("ny").copied.take().unwrap();
    assert_eq!(&Reader::default().read(copied.as_bytes(), "").unwrap().pattern.world, rig.world());
    assert_eq!(rig.keys("RB3/S23:T900,900\nS").shows("seed").keys("y").shows("too large").copied, None);
}

#[test]
fn no_key_loses_a_drawing() {
    let mut rig = Rig::new("Blinker");
    let drawing = rig.keys("N l l ").world().clone();
    rig.keys("\x1bnr\tSq").shows("An earlier pattern has unsaved edits").keys("n");
    assert_eq!(
        (rig.app.unsaved().pop().map(|pattern| pattern.world), rig.ending),
        (Some(drawing.clone()), None)
    );
    assert_eq!(rig.keys("uu").world(), &drawing);
    assert_eq!(rig.keys("qy").ending, Some(Ending::Quit));
}

#[test]
fn saving_asks_before_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    std::fs::write(&path, "old").unwrap();
    let mut rig = Rig::new("Blinker");
    rig.keys("e s").paste(&path.to_string_lossy()).keys("\n").shows("Overwrite?").keys("n");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    rig.keys("s").paste(&path.to_string_lossy()).keys("\ny").shows("Saved");
    assert_eq!(&Reader::default().open(&path).unwrap().pattern.world, rig.world());
    assert_eq!(rig.keys("q").ending, Some(Ending::Quit));
}

#[test]
fn saving_after_a_drawing_has_died_does_not_count_as_saving_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig =
        Rig::with("Blinker", |setup| setup.user_catalog = Some(folder.path().join("patterns.toml")));
    rig.keys("N nsGone v1.2\n").shows("Saved as").keys("q").shows("unsaved edits");
    assert_eq!(rig.keys("sDot\n").shows("Generation 0: 1 alive").keys("q").ending, Some(Ending::Quit));
}

#[test]
fn a_pattern_saved_by_name_is_in_the_picker() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig =
        Rig::with("Pulsar", |setup| setup.user_catalog = Some(folder.path().join("new/patterns.toml")));
    rig.keys("nsMy find\n")
        .shows("Saved as")
        .keys("\t/myfind\n")
        .shows("My find")
        .shows("Generation 1: 56 alive");
    rig.keys("smy-find\n").shows("Overwrite?").keys("nsGlider\n").shows("Overwrite?");
}

/// What the app should be showing, kept the slow and obvious way.
#[derive(Clone)]
struct Model {
    edits: Vec<World>,
    generation: u128,
}

impl Model {
    fn world(&self) -> World {
        let last = self.edits.iter().rfind(|edit| edit.generation() <= self.generation).unwrap();
        reference::advance(last, self.generation - last.generation())
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_mix_of_steps_jumps_edits_and_undos_equals_a_straight_replay(moves in prop::collection::vec((0..9u8, 0..70u128), 30)) {
        let mut rig = Rig::new("r-pentomino");
        let mut model = Model { edits: vec![rig.keys("e").world().clone()], generation: 0 };
        let (mut undo, mut redo) = (Vec::new(), Vec::new());
        for (kind, number) in moves {
            let before = model.world();
            let mut edit = None;
            match kind {
                0 => (model.generation, _) = (model.generation + 1, rig.keys("n")),
                1 => (model.generation, _) = (model.generation.saturating_sub(1), rig.keys("b")),
                2 | 3 => (model.generation, _) = (number, rig.keys(&format!("g{number}\n"))),
                4 | 5 => {
                    let cursor = rig.keys(["h ", "j ", "k ", "l "][number as usize % 4]).app.editor().unwrap().cursor;
                    edit = Some(before.with_grid(&before.grid().with_cells([(cursor, 1 - before.grid().state(cursor))])));
                }
                6 => {
                    let rule = ["B36/S23", "B3/S238", "B3/S23"][number as usize % 3];
                    rig.keys(&format!("R{rule}\n"));
                    edit = Some(before.with_rule(rule.parse().unwrap()));
                }
                _ => {
                    let (key, from, to) = if kind == 7 { ("u", &mut undo, &mut redo) } else { ("U", &mut redo, &mut undo) };
                    rig.keys(key);
                    to.extend(from.pop().map(|other| std::mem::replace(&mut model, other)));
                }
            }
            if let Some(world) = edit {
                undo.push(model.clone());
                redo.clear();
                model.edits.retain(|earlier| earlier.generation() < world.generation());
                model.edits.push(world);
            }
            prop_assert_eq!(rig.world(), &model.world());
        }
    }
}
