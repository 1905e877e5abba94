//! `export`

use std::fs::File;

use super::Home;

/// The live cells of each frame, as the text view has them.
fn cells_in_text(text: &str) -> Vec<Vec<bool>> {
    text.split_terminator("\n\n")
        .map(|frame| frame.chars().filter(|c| "♥‧".contains(*c)).map(|c| c == '♥').collect())
        .collect()
}

/// The live cells of a picture in the default theme, in which only they have much green.
fn cells_in_picture(indices: &[u8], palette: &[u8], width: usize, size: usize) -> Vec<bool> {
    let rows = indices.chunks(width).step_by(size);
    rows.flat_map(|row| row.iter().step_by(size).map(|&index| palette[usize::from(index) * 3 + 1] > 150))
        .collect()
}

fn gif_frames(home: &Home, name: &str, size: usize) -> Vec<Vec<bool>> {
    let decoder = gif::Decoder::new(File::open(home.0.path().join(name)).unwrap()).unwrap();
    let (palette, width) = (decoder.global_palette().unwrap().to_vec(), decoder.width().into());
    decoder.into_iter().map(|frame| cells_in_picture(&frame.unwrap().buffer, &palette, width, size)).collect()
}

#[test]
fn pictures_hold_the_cells_of_the_world() {
    let (home, view) = (Home::new(), "gosper -g 35 --bbox -2,-3,40,15");
    let want = cells_in_text(&home.output(view, ""));
    home.output(&format!("export {view} --cell-size 5 -o gun.gif"), "");
    assert_eq!(gif_frames(&home, "gun.gif", 5), want);

    home.output(&format!("export {view} --cell-size 3 -o gun.png"), "");
    let file = std::io::BufReader::new(File::open(home.0.path().join("gun.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut indices).unwrap();
    assert_eq!(cells_in_picture(&indices, reader.info().palette.as_ref().unwrap(), 42 * 3, 3), want[35]);
}

#[test]
fn what_repeats_is_one_loop_and_what_is_huge_is_scaled_down() {
    let home = Home::new();
    for (name, period) in [("pd", 15), ("lwss", 8), ("gosper", 30)] {
        home.output(&format!("export {name} -o loop.gif"), "");
        assert_eq!(gif_frames(&home, "loop.gif", 1).len(), period);
    }
    home.output("export gosper -g 1e9 -o far.png", "");
    let file = std::io::BufReader::new(File::open(home.0.path().join("far.png")).unwrap());
    assert!((512..=1024).contains(&png::Decoder::new(file).read_info().unwrap().info().width));
}

#[cfg(unix)]
#[test]
fn export_tells_of_mistakes_in_the_settings() {
    let home = Home::new();
    home.write(".config/lifescope/config.toml", "theme = \"nosuch\"\n");
    let (status, _, warning) = home.run("export glider -o glider.png", "");
    assert!(status == 0 && warning.contains("line 1"), "{warning}");
}
