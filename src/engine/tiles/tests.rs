use super::*;
use crate::life::Point;
use crate::life::reference::{self, drawn, soup};

const GLIDER: &str = ".o. ..o ooo";

fn loaded(world: &World, threads: usize) -> Tiles {
    let mut tiles = Tiles::new(Arc::new(Method::new(world)), Machine { threads, ..Machine::new(None) });
    tiles.load(world, 0, Memory::DEFAULT).unwrap();
    tiles
}

fn run(tiles: &mut Tiles, target: u128) -> World {
    tiles.run(target, Interrupt::default(), Memory::DEFAULT).unwrap();
    let world = tiles.world().unwrap();
    assert_eq!(tiles.population(), Ok(world.population()));
    world
}

/// Life, with each picture at its place.
fn scene(parts: &[(&str, i64, i64)]) -> World {
    let placed =
        |&(picture, x, y): &(&str, i64, i64)| drawn(picture, "Life").grid().moved_to(Point::new(x, y));
    let grid = parts.iter().fold(Grid::default(), |grid, part| grid.overlaid(&placed(part).unwrap()));
    drawn("", "Life").with_grid(&grid)
}

#[test]
fn three_regions_all_work_and_agree_with_one() {
    for (side, rule) in [(3000, "B3/S23"), (2048, "345/2/4:K2048*,2048"), (512, "LifeSuper")] {
        let world = soup(side, rule, 1);
        let mut parallel = loaded(&world, 3);
        let mut serial = loaded(&world, 1);
        assert!(run(&mut parallel, 40) == run(&mut serial, 40), "{rule}");
        let regions =
            |tiles: &Tiles| tiles.workspaces.iter().filter(|workspace| workspace.changed > 0).count();
        assert_eq!((regions(&parallel), regions(&serial)), (3, 1), "{rule}");
    }
}

#[test]
fn lone_ships_leave_the_tiles() {
    let world = scene(&[(GLIDER, 10, 10), (GLIDER, 80, 10), (".o..o o.... o...o oooo.", -30, 20)]);
    let mut tiles = loaded(&world, 1);
    for generation in [101, 102, 203] {
        assert!(run(&mut tiles, generation) == reference::advance(&world, generation));
        assert_eq!((tiles.ships().count(), tiles.sheet.count(1)), (3, 0));
    }
}

#[test]
fn a_ship_comes_back_in_time_to_hit_what_is_ahead() {
    for lane in -4..4 {
        let world = scene(&[(GLIDER, 10, 10), ("oo oo", 110 + lane, 110)]);
        let mut tiles = loaded(&world, 1);
        run(&mut tiles, 100);
        assert_eq!(tiles.ships().count(), 1);
        assert!(run(&mut tiles, 470) == reference::advance(&world, 470), "lane {lane}");
    }
}

#[test]
fn ships_on_course_for_each_other_collide() {
    for lane in -3..3 {
        let world = scene(&[(GLIDER, 10, 10), ("ooo o.. .o.", 170 + lane, 170)]);
        assert!(run(&mut loaded(&world, 1), 400) == reference::advance(&world, 400), "lane {lane}");
    }
}
