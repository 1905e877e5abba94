use serde_json::{Value, json};

use super::*;
use crate::catalog::Entry;
use crate::engine::Engine;
use crate::life::reference::drawn;
use crate::life::{Orientation, Point};
use crate::pattern::Reader;

fn identity(world: &World, budget: Option<u128>) -> Identity {
    identify(world, budget, &Catalog::built_in(), Options::default(), &Cancel::default())
}

fn answer(picture: &str, rule: &str) -> Value {
    json!(identity(&drawn(picture, rule), None))
}

#[allow(dead_code)] // PENDING
pub fn verdict(world: &World) -> Verdict {
    let cancel = Cancel::default();
    Verdict::of(&Fate::of(&living(world), None, Options::default(), &cancel), &cancel).unwrap()
}

pub fn world_of(entry: &Entry) -> World {
    let loaded = entry.load(&Reader::default()).unwrap();
    assert_eq!(loaded.warnings, [""; 0], "{}", entry.name());
    loaded.pattern.world
}

pub fn advance(world: &World, generations: u64) -> World {
    Engine::new(world, Options::default()).advance(world, generations.into()).unwrap()
}

#[test]
fn cycles_have_their_standard_codes() {
    assert_eq!(answer("oo oo", "Life"), json!({"kind": "still life", "apgcode": "xs4_33", "name": "Block"}));
    assert_eq!(answer("..o....o.. oo.oooo.oo ..o....o..", "Life")["apgcode"], "xp15_4r4z4r4");
    let glider = json!({"kind": "spaceship", "period": 4, "dx": -1, "dy": -1, "speed": "c/4 diagonal", "apgcode": "xq4_153", "name": "Glider"});
    assert_eq!(answer("ooo o.. .o.", "Life"), glider);
}

#[test]
fn a_census_counts_each_object() {
    let answer = answer(".oo oo. .o.", "Life");
    let census = json!({"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1});
    assert_eq!((&answer["generation"], &answer["population"]), (&json!(1103), &json!(116)));
    assert_eq!((&answer["census"], &answer["names"]["xs6_696"]), (&census, &json!("Beehive")));
}

#[test]
fn a_glider_on_course_for_a_far_block_has_not_settled() {
    let glider = drawn(".o. ..o ooo", "Life");
    let block = drawn("oo oo", "Life").grid().moved_to(Point::new(300, 300)).unwrap();
    let world = glider.with_grid(&glider.grid().overlaid(&block));
    assert_eq!(json!(identity(&world, Some(500))), json!({"kind": "unknown", "generation": 500}));
    assert!(
        json!(identity(&world, None))["generation"].as_u64().is_some_and(|end| (1150..2000).contains(&end))
    );
}

#[test]
fn a_glider_is_no_spaceship_between_walls() {
    let answer = answer(".o. ..o ooo", "B3/S23:P20,20");
    assert_eq!((&answer["kind"], &answer["census"]), (&json!("settles"), &json!({"xs4_33": 1})));
}

#[test]
fn a_gun_is_named_in_any_phase_and_orientation() {
    let catalog = Catalog::built_in();
    let gun = advance(&world_of(&catalog.entries()[catalog.find("gosper").unwrap()]), 11);
    let turned = gun.with_grid(&gun.grid().oriented(Orientation::CLOCKWISE));
    assert_eq!(
        json!(identity(&turned, None)),
        json!({"kind": "linear growth", "period": 30, "name": "Glider Gun"})
    );
}
