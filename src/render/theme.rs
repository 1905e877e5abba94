//! Themes: six colours, and the characters that cells are drawn with.

use std::sync::LazyLock;

use serde::Deserialize;

use super::colour::Rgb;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: String,
    pub palette: Palette,
    pub lettering: Lettering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub background: Rgb,
    pub text: Rgb,
    pub accent: Rgb,
    pub surviving: Rgb,
    pub newborn: Rgb,
    pub dying: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lettering {
    Blocks,
    Hearts,
    Ascii,
}

impl Theme {
    /// The first is the default.
    pub fn built_in() -> &'static [Self] {
        static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
            const CHECKED: &str = "the tests read the built-in themes";
            let tables: toml::Table =
                toml::from_str(include_str!("../../assets/themes.toml")).expect(CHECKED);
            tables
                .into_iter()
                .map(|(name, table)| Theme::new(name, table.try_into().expect(CHECKED)))
                .collect()
        });
        &THEMES
    }

    pub fn new(name: String, palette: Palette) -> Self {
        let lettering = match name.as_str() {
            "hearts" => Lettering::Hearts,
            "ascii" => Lettering::Ascii,
            _ => Lettering::Blocks,
        };
        Self { name, palette, lettering }
    }

    pub fn find<'a>(themes: &'a [Self], name: &str) -> Option<&'a Self> {
        themes.iter().find(|theme| theme.name.to_lowercase() == name.to_lowercase())
    }
}

impl Palette {
    /// Between the background at 0 and the text at 1. Dark on light needs more to be seen, above all on a projector.
    pub fn shade(self, share: f32) -> Rgb {
        let white = Rgb([255; 3]);
        let is_light = self.background.distance(white) < self.text.distance(white);
        self.background.towards(self.text, if is_light { share.powf(0.5) } else { share })
    }
}
