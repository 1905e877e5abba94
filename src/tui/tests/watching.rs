use crossterm::event::{MouseButton, MouseEventKind};

use super::{Rig, key};
use crate::life::{Memory, Rect};
use crate::tui::app::{Effect, Ending, Event, Programme};

#[test]
fn plays_at_its_frame_rate_and_rests_when_paused() {
    let mut rig = Rig::new("Glider");
    assert_eq!(rig.app.next_tick(), None);
    rig.keys(" ").wait(100.05).shows("Generation 700: 5 alive  playing  7 gen/s");
    rig.keys("+++++").wait(1.0).keys(" ").shows("paused  240 gen/s");
    assert_eq!((rig.world().generation(), rig.app.next_tick()), (700 + 4 * 61, None));
}

#[test]
fn the_camera_follows_a_glider_but_not_a_gun() {
    let (mut glider, mut gun) = (Rig::new("Glider"), Rig::new("gosper"));
    let home = gun.app.camera.viewport().cells();
    for _ in 0..400 {
        glider.keys("n");
        assert!(glider.app.camera.viewport().shows(glider.world().grid().bounds().unwrap()));
        assert_eq!(gun.keys("n").app.camera.viewport().cells(), home);
    }
    let left_behind = glider.keys("l").app.camera.viewport().cells();
    assert_eq!(glider.keys("g1e9\n").app.camera.viewport().cells(), left_behind);
    assert!(gun.keys("tg1e9\n").app.camera.viewport().shows(gun.world().grid().bounds().unwrap()));
}

#[test]
fn the_mouse_drags_the_plane_and_zooms_out_to_all_of_it() {
    let mut rig = Rig::new("Pulsar");
    let before = rig.app.camera.viewport().cells();
    rig.mouse(MouseEventKind::Down(MouseButton::Left), 30, 10).mouse(
        MouseEventKind::Drag(MouseButton::Left),
        40,
        7,
    );
    assert_eq!(rig.app.camera.viewport().cells(), before.offset(-5, 3));
    for _ in 0..80 {
        rig.mouse(MouseEventKind::ScrollDown, 40, 10);
    }
    assert!(rig.app.camera.viewport().shows(Rect::PLANE));
}

#[test]
fn play_pauses_when_nothing_is_left_to_see() {
    Rig::new("Diehard")
        .keys(" ")
        .wait(60.0)
        .shows("Generation 130: 0 alive  paused")
        .shows("Everything is dead.");
    Rig::new("Block").keys("++++++ ").wait(1.0).shows("paused").shows("Nothing changes any more.");
    Rig::new("Blinker").keys("++++++ ").wait(1.0).shows("playing");
}

#[test]
fn a_speed_that_leaves_the_plane_is_taken_back() {
    let mut rig = Rig::new("Glider");
    rig.keys(&"+".repeat(90)).keys(" ").wait(0.1).shows("Stopped and slowed");
    rig.keys(" ").wait(0.11).shows("Generation 6: 5 alive  playing  60 gen/s");
}

#[test]
fn identifying_late_does_not_date_the_settling() {
    Rig::new("Acorn").keys("g6000\ni").shows("It has already settled by generation 6,000");
}

#[test]
fn a_programme_ends_only_if_left_alone() {
    let programme =
        |name| Rig::with(name, |setup| (setup.programme, setup.paused) = (Programme::For(5), false));
    assert_eq!(programme("Block").wait(2.0).shows("Generation 5:").ending, Some(Ending::Finished));
    assert_eq!(programme("Glider").keys("f").wait(2.0).shows("Generation 5: 5 alive  paused").ending, None);
    let mut tour =
        Rig::with("Blinker", |setup| (setup.programme, setup.paused) = (Programme::Tour(6), false));
    tour.wait(1.1).shows("Toad").shows("2 of").keys("\t").shows("Beacon");
}

#[test]
fn time_runs_both_ways() {
    let mut rig = Rig::new("Bunnies");
    rig.keys("g1000\nbb").shows("Generation 998: 373 alive");
    rig.keys("g+2\n").shows("Generation 1,000: 383 alive");
    rig.keys("g1e9\nb").shows("Generation 999,999,999: 1,744 alive");
    rig.keys("g-2^40\nb").shows("Generation 0: 9 alive").shows("This is the start.");
    rig.keys("gsoon\n").shows("› soon").shows("expected a whole number");
}

#[test]
fn a_cancelled_journey_is_not_heard_from() {
    let mut rig = Rig::new("Glider");
    rig.keys("g500");
    rig.app.update(Event::Input(key('\n')), rig.now);
    let Some(Effect::Work(journey)) = rig.app.take_effects().pop() else { panic!("no seek") };
    rig.keys("\x1b").work(journey);
    rig.shows("Generation 0:").shows("Cancelled.");
}

#[test]
fn a_limit_or_a_bad_file_leaves_the_pattern_as_it_was() {
    Rig::new("Glider").keys("g1e30\n").shows("edge of the plane").shows("Generation 0: 5 alive");
    let mut rig = Rig::with("Acorn", |setup| setup.options.memory = Memory(1 << 20));
    rig.keys("RSeeds\ng1e6\n").shows("memory limit").shows("Generation 0: 7 alive");
    rig.paste("quit now, eh?").shows("found no pattern").shows("Generation 0: 7 alive");
    assert_eq!(rig.ending, None);
}

#[test]
fn a_gun_too_large_to_examine_is_identified_from_its_start() {
    Rig::new("gosper")
        .keys("g1e9\ni")
        .shows("period 30")
        .keys("\x1b")
        .resize(20, 8)
        .shows(" Gen 1,000,000,000:");
}

#[test]
fn closing_why_brings_back_the_zoom() {
    let mut rig = Rig::new("Acorn");
    let before = rig.keys("[").app.camera.viewport().cells();
    assert_eq!(rig.keys("w").shows("1-").keys("w").app.camera.viewport().cells(), before);
    rig.keys("LLL").shows("Out of sight");
}

#[test]
fn choosing_keeps_play_or_pause() {
    Rig::new("Blinker")
        .keys("/puls\n")
        .shows("Generation 0: 48 alive  paused")
        .keys(" \t")
        .shows("Generation 0: 22 alive  playing");
}

#[test]
fn a_path_is_completed_and_opened() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["row-three.rle", "row-two.rle"] {
        std::fs::write(folder.path().join(name), "#O Someone\n#C Just a row.\n3o!").unwrap();
    }
    let mut rig = Rig::new("Pulsar");
    rig.keys("o")
        .paste(&format!("{}/r", folder.path().display()))
        .keys("\t")
        .shows("row-three.rle  row-two.rle");
    rig.keys("h\t\n").shows("row-three").shows("Generation 0: 3 alive").keys("a").shows("Author: Someone");
}
