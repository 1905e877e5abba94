//! Themes, and their colours on terminals of every depth.

use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    /// Green and blue on night
    #[default]
    Aurora,
    /// Fire on charcoal
    Ember,
    /// Ink on a light page, for projectors
    Paper,
    /// Pink and violet
    Neon,
    /// A heart or a dot for each cell, on the terminal's own background
    Hearts,
    /// Nothing outside ASCII, on the terminal's own background
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// How a cell, or a dot of many cells, is to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    Dead,
    JustDead,
    /// From 0 for nearly gone, to [`Ink::SHADES`] less one.
    Dying(u8),
    /// A dot, from 0 for sparse.
    Crowd(u8),
    Surviving,
    Newborn,
    /// Held in the editor, and not yet placed.
    Stamp,
}

impl Ink {
    const SHADES: u8 = 8;

    /// The look of a raster's dot, given the same dot a generation before, if that is known.
    pub fn of(dot: u8, before: Option<u8>, scale: u32, last_state: u8) -> Self {
        match (dot, before) {
            (0, Some(1)) if scale == 0 => Self::JustDead,
            (0, _) => Self::Dead,
            _ if scale > 0 => Self::Crowd(dot.ilog2() as u8),
            (1, Some(0)) => Self::Newborn,
            (1, _) => Self::Surviving,
            _ => {
                let left = u32::from(last_state.saturating_sub(dot)) + 1;
                Self::Dying((left * u32::from(Self::SHADES - 1) / u32::from(last_state.max(2) - 1)) as u8)
            }
        }
    }

    /// Every ink, in the order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        let plain = [Self::Dead, Self::JustDead, Self::Surviving, Self::Newborn, Self::Stamp];
        plain.into_iter().chain((0..Self::SHADES).map(Self::Dying)).chain((0..Self::SHADES).map(Self::Crowd))
    }

    pub fn index(self) -> u8 {
        match self {
            Self::Dead => 0,
            Self::JustDead => 1,
            Self::Surviving => 2,
            Self::Newborn => 3,
            Self::Stamp => 4,
            Self::Dying(shade) => 5 + shade,
            Self::Crowd(shade) => 5 + Self::SHADES + shade,
        }
    }
}

struct Palette {
    background: Rgb,
    text: Rgb,
    accent: Rgb,
    surviving: Rgb,
    newborn: Rgb,
    dying: Rgb,
}

impl Theme {
    pub fn next(self) -> Self {
        let all = <Self as clap::ValueEnum>::value_variants();
        all[(self as usize + 1) % all.len()]
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn palette(self) -> Palette {
        let [background, text, accent, surviving, newborn, dying] = match self {
            Self::Aurora => [0x0d_1117, 0xd5_dde8, 0xff_cf70, 0x38_bdf8, 0x86_f7b0, 0xa7_6bf0],
            Self::Ember => [0x16_100e, 0xee_dfd0, 0x8f_d6d0, 0xff_8a3d, 0xff_e08a, 0xd0_3a3a],
            Self::Paper => [0xfa_f7f0, 0x2b_2b33, 0xa8_4a00, 0x1f_2f55, 0x0f_9560, 0xd8_4a55],
            Self::Neon => [0x12_0b20, 0xe8_dcf8, 0xff_e66b, 0xff_5cb8, 0x6b_f2ff, 0x7b_5cff],
            Self::Hearts => [0xff_f5f7, 0x40_2a30, 0x9a_4a00, 0xd8_1e4a, 0xff_6f96, 0xb0_7acb],
            Self::Ascii => [0x00_0000, 0xd0_d0d0, 0xff_ff80, 0xd0_d0d0, 0xff_ffff, 0x90_9090],
        }
        .map(|hex: u32| Rgb([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]));
        Palette { background, text, accent, surviving, newborn, dying }
    }

    pub fn rgb(self, ink: Ink) -> Rgb {
        let Palette { background, accent, surviving, newborn, dying, .. } = self.palette();
        match ink {
            Ink::Dead => background,
            Ink::JustDead => background.towards(dying, 0.36),
            Ink::Dying(shade) => background.towards(dying, 0.3 + 0.1 * f32::from(shade)),
            Ink::Crowd(shade @ ..5) => background.towards(surviving, 0.6 + 0.1 * f32::from(shade)),
            Ink::Crowd(shade) => surviving.towards(newborn, f32::from(shade - 4) / 3.0),
            Ink::Surviving => surviving,
            Ink::Newborn => newborn,
            Ink::Stamp => accent,
        }
    }
}

impl Rgb {
    fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
        }))
    }

    /// The nearest of xterm's colour cube and greys.
    fn indexed(self) -> u8 {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let rgb = |index: u8| match index - 16 {
            cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6].map(level),
            grey => [8 + 10 * (grey - 216); 3],
        };
        let distance = |&index: &u8| {
            rgb(index).iter().zip(self.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        (16..=255).min_by_key(distance).unwrap_or(16)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    None,
    Sixteen,
    Indexed,
    True,
}

impl ColourDepth {
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let (term, colorterm) = (variable("TERM"), variable("COLORTERM"));
        if !variable("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") {
            Self::None
        } else if colorterm == "truecolor"
            || colorterm == "24bit"
            || term.ends_with("direct")
            || cfg!(windows)
        {
            Self::True
        } else if term.contains("256") || !colorterm.is_empty() {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

/// A theme as one terminal can show it.
pub struct Styles {
    pub theme: Theme,
    pub depth: ColourDepth,
    /// Whether the theme's own colours are used, on its own background.
    pub is_painted: bool,
    pub base: Style,
    pub strong: Style,
    pub accent: Style,
    pub dim: Style,
    pub faint: Style,
    pub selection: Style,
    inks: Vec<Color>,
}

impl Styles {
    pub fn new(theme: Theme, depth: ColourDepth) -> Self {
        let is_painted = matches!(depth, ColourDepth::Indexed | ColourDepth::True)
            && !matches!(theme, Theme::Hearts | Theme::Ascii);
        // The named colours are the user's own, and so read on the user's own background.
        let colour = |rgb: Rgb, named: Color| match depth {
            ColourDepth::None => Color::Reset,
            ColourDepth::True if is_painted => Color::Rgb(rgb.0[0], rgb.0[1], rgb.0[2]),
            ColourDepth::Indexed if is_painted => Color::Indexed(rgb.indexed()),
            _ => named,
        };
        let named = |ink| match (ink, theme) {
            (Ink::Dead, _) | (Ink::Surviving | Ink::Crowd(_), Theme::Ascii) => Color::Reset,
            (Ink::JustDead | Ink::Dying(_), _) => Color::Magenta,
            (Ink::Stamp, _) => Color::Yellow,
            (_, Theme::Hearts) => Color::Red,
            (Ink::Newborn, _) => Color::Green,
            _ => Color::Cyan,
        };
        let Palette { background, text, accent, .. } = theme.palette();
        let unless_painted = |modifier| if is_painted { Modifier::empty() } else { modifier };
        let shaded = |share| Style::new().fg(colour(background.towards(text, share), Color::Reset));
        let selection = Style::new().bg(colour(background.towards(accent, 0.25), Color::Reset));
        Self {
            theme,
            depth,
            is_painted,
            base: shaded(1.0).bg(colour(background, Color::Reset)),
            strong: shaded(1.0).add_modifier(Modifier::BOLD),
            accent: Style::new().fg(colour(accent, Color::Reset)).add_modifier(Modifier::BOLD),
            dim: shaded(0.62),
            faint: shaded(0.26).add_modifier(unless_painted(Modifier::DIM)),
            selection: selection.add_modifier(unless_painted(Modifier::REVERSED)),
            inks: Ink::all().map(|ink| colour(theme.rgb(ink), named(ink))).collect(),
        }
    }

    pub fn ink(&self, ink: Ink) -> Color {
        self.inks[usize::from(ink.index())]
    }
}
