use super::Rig;
use crate::catalog::Catalog;
use crate::pattern::Reader;
use crate::tui::{Lesson, Opening};

#[test]
fn the_first_key_removes_the_welcome_and_still_acts() {
    let mut rig = Rig::with("Blinker", |setup| setup.opening = Opening::Welcome);
    rig.shows("a dead cell with 3 is born").keys("n").lacks("is born").shows("Generation 1:");
}

#[test]
fn the_why_view_pauses_and_explains_the_cell_pointed_at() {
    let mut rig = Rig::new("Blinker");
    rig.keys(" w").shows("paused").keys("l").shows("2 live neighbours: just right, so it survives");
    rig.keys("l")
        .shows("1 live neighbour: too few")
        .keys("hk")
        .shows("3 live neighbours: just right, so it is born");
    rig.click("alone").shows("too few");
}

#[test]
fn the_why_view_speaks_in_the_terms_of_the_rule() {
    Rig::new("Blinker").keys("RB36/S2-i4\nw").shows("born with 3 or 6").shows("lives with 2* or 4");
    Rig::new("Blinker").keys("RR5,C0,M1,S34..58,B34..45,NM\nwl").shows("within a range of 5");
    Rig::new("Blinker").keys("RWireWorld\nwl").shows("make it state 2");
    Rig::new("Rule 30").keys("wlj").shows("above are 010").shows("born under 100, 011, 010, 001");
}

#[test]
fn every_step_of_the_lesson_fits_the_smallest_usual_screen() {
    let mut rig = Rig::new("Blinker");
    rig.keys("T");
    let file: toml::Table = include_str!("../../../assets/lesson.toml").parse().unwrap();
    for step in file["step"].as_array().unwrap() {
        let opening: Vec<&str> = step["text"].as_str().unwrap().split_whitespace().take(3).collect();
        rig.shows(step["title"].as_str().unwrap()).shows(&with_keys(&opening.join(" "))).keys("\t");
    }
    rig.shows("The lesson is over");
}

fn with_keys(text: &str) -> String {
    crate::tui::default_keymap().fill(text)
}

#[test]
fn a_teachers_lesson_holds_its_answer_back_and_names_a_broken_line() {
    let folder = tempfile::tempdir().unwrap();
    let open = |text: &str| {
        let path = folder.path().join("lesson.toml");
        std::fs::write(&path, text).unwrap();
        Lesson::open(Some(&path), &Catalog::built_in(), &Reader::default())
    };
    let step = "[[step]]\ntitle = 'Guess'\ntext = 'Press {step}.'\nanswer = 'It turns.'\npattern = '3o!'\n";
    let lesson = open(step).unwrap();
    let mut rig = Rig::with("Glider", |setup| setup.programme = crate::tui::Programme::Lesson(lesson));
    rig.shows("Press n.").shows("3 alive").lacks("It turns.").keys("n").shows("It turns.");
    assert!(open(&format!("{step}mode = 'fast'")).err().unwrap().to_string().contains("line 6"));
}

#[test]
fn another_soup_keeps_the_size_and_density_of_the_first() {
    let soup = crate::life::Soup { width: 9, height: 7, density: 1.0, seed: 1 };
    Rig::with("Blinker", |setup| setup.first = Reader::default().soup(soup).unwrap())
        .keys("S")
        .shows("63 alive");
}

#[test]
fn the_lesson_names_the_key_that_works_in_the_editor_and_ends_outside_it() {
    let mut rig = Rig::new("Blinker");
    rig.keys("T").keys(&"\t".repeat(9)).shows("Enter runs it").keys("\t/gosper\n").shows("36 alive");
    assert!(rig.app.editor.is_none());
}

#[test]
fn a_lesson_that_is_left_is_taken_up_at_the_same_step() {
    let mut rig = Rig::new("Blinker");
    rig.keys("T\t\t\t\x1b").lacks("4 of 10").keys("T").shows("4 of 10");
    rig.keys("/pulsar\n").lacks("4 of 10").keys("T").shows("4 of 10");
}

#[test]
fn the_lessons_glider_is_followed_only_once_it_plays() {
    let mut rig = Rig::new("Blinker");
    let view = rig.keys("T").keys(&"\t".repeat(6)).shows("The glider").view();
    assert_eq!(rig.keys("nnnn").view(), view);
    assert!(rig.keys(" ").wait(20.0).view().encloses(rig.world().bounds().unwrap()));
}

#[test]
fn the_welcomes_keys_can_be_clicked() {
    Rig::with("Blinker", |setup| setup.opening = Opening::Welcome).click("teaches Life").shows("1 of 10");
}
