use super::*;
use crate::catalog::Catalog;
use crate::engine::{Cancel, Options};
use crate::pattern::Reader;

fn story(name: &str) -> Story {
    let catalog = Catalog::built_in();
    let world =
        catalog.entries()[catalog.find(name).unwrap()].load(&Reader::default()).unwrap().pattern.world;
    Story::of(&world, None, Effort::Full, Options::default(), &Cancel::default())
}

#[test]
fn each_kind_of_pattern_has_its_plot() {
    let plots = ["Pulsar", "Acorn", "Glider Gun", "Space Rake", "Persian Rug"].map(|name| story(name).plot);
    assert_eq!(plots, [Plot::Repeats, Plot::Settles, Plot::GoesOn, Plot::GoesOn, Plot::Weaves]);
}

#[test]
fn the_camera_travels_with_ships_and_puffers_but_not_with_a_gun() {
    let speed = |name| {
        let Velocity { shift, period } = story(name).velocity;
        shift.x.abs().max(shift.y.abs()) as f64 / period as f64
    };
    assert_eq!(
        ["Glider", "Space Rake", "Puffer Train", "Pufferfish", "Glider Gun", "Breeder"].map(speed).to_vec(),
        [0.25, 0.5, 0.5, 0.5, 0.0, 0.0]
    );
}

#[test]
fn a_small_seed_opens_large_and_escaping_gliders_are_let_go() {
    let story = story("R-pentomino");
    assert!(story.shot(0).width() < 12);
    assert!((100..160).contains(&story.shot(1 << 40).width()));
}

#[test]
fn any_story_is_told_in_about_half_a_minute() {
    for length in [300, 5206, 100_000] {
        let pace = Pace::new(0, length, true);
        let seconds: f64 = (0..length).map(|age| pace.rate(age.into()).recip()).sum();
        assert!((30.0..36.0).contains(&seconds), "{length}: {seconds}");
    }
}
