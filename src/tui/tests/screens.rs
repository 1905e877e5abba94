use insta::assert_snapshot;
use ratatui::style::Color;

use super::Rig;
use crate::life::Rect;
use crate::tui::action::GROUPS;
use crate::tui::{ColourDepth, Theme};

/// Keys that lead to each kind of screen.
const SCREENS: [&str; 13] =
    ["", "?", "/", "/gun", "w", "ng99\np", "i", "a", "g", "evll", "e/lwss\n", "e q", "RB3/S23:T9,7\n"];

#[test]
fn the_main_screens() {
    assert_snapshot!("blinker", Rig::new("Blinker").keys("n").screen());
    assert_snapshot!("gun", Rig::new("gosper").keys("g100\n").screen());
    assert_snapshot!("help", Rig::new("Blinker").keys("?").screen());
    assert_snapshot!("picker", Rig::new("Blinker").keys("/pulsar").wait(0.2).screen());
    assert_snapshot!("why", Rig::new("Toad").keys("w").screen());
    assert_snapshot!("graph", Rig::new("r-pentomino").keys("g1103\ng500\npf").screen());
    assert_snapshot!("identify", Rig::new("r-pentomino").keys("i").screen());
    assert_snapshot!("stamp", Rig::new("Pulsar").keys("e/lwss\nzLl").screen());
    assert_snapshot!("torus", Rig::new("Torus Glider").screen());
    assert_snapshot!("small", Rig::new("Glider").resize(20, 8).screen());
}

#[test]
fn hearts_in_a_box() {
    let mut rig = Rig::with("Blinker", |setup| {
        (setup.theme, setup.frame) = (Theme::Hearts, Some(Rect { left: 0, top: 0, right: 4, bottom: 4 }));
    });
    assert_snapshot!(rig.resize(40, 12).screen());
}

#[test]
fn every_screen_fills_every_size() {
    for keys in SCREENS {
        let mut rig = Rig::new("Glider");
        rig.keys(keys);
        for (width, height) in (0..12)
            .chain([20, 33, 51, 300])
            .flat_map(|width| (0..10).chain([70]).map(move |height| (width, height)))
        {
            let backend = rig.resize(width, height).backend();
            assert!(
                backend.buffer().content.iter().all(|cell| cell.bg != Color::Reset),
                "{keys:?} at {width}x{height}"
            );
        }
    }
}

#[test]
fn the_ascii_theme_and_no_colour_hold_on_every_screen() {
    for keys in SCREENS {
        let mut rig =
            Rig::with("Glider", |setup| (setup.theme, setup.colours) = (Theme::Ascii, ColourDepth::None));
        rig.paste("#N Été 生命\nbo$2bo$3o!").keys(keys).keys("[[[[[");
        let plain = |cell: &ratatui::buffer::Cell| {
            cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset)
        };
        assert!(rig.backend().buffer().content.iter().all(plain), "{}", rig.screen());
    }
}

#[test]
fn newborn_surviving_and_just_dead_cells_differ_in_colour() {
    let backend = Rig::new("Blinker").keys("n").backend();
    let cells = backend.buffer().content.iter().filter(|cell| matches!(cell.symbol(), "█" | "░"));
    assert_eq!(cells.map(|cell| cell.fg).collect::<std::collections::HashSet<_>>().len(), 3);
}

#[test]
fn the_legend_is_in_the_terms_of_the_rule() {
    Rig::new("Blinker")
        .keys("RB36/S2-i4\nw")
        .shows("is born with 3 or 6")
        .shows("survives with 2* or 4")
        .shows("dies with 2* or 3");
}

#[test]
fn the_manual_lists_every_key() {
    let rows: Vec<String> = GROUPS
        .iter()
        .flat_map(|group| {
            group
                .bindings
                .iter()
                .map(|binding| format!("| {} | `{}` | {} |\n", group.title, binding.label, binding.meaning))
        })
        .collect();
    assert!(
        include_str!("../../../docs/usage.md").contains(&rows.concat()),
        "docs/usage.md should have:\n{}",
        rows.concat()
    );
}
