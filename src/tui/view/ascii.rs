//! The `ascii` theme, as a last pass over the screen: so no widget, name or comment can slip past it.

use ratatui::buffer::Buffer;

pub fn convert(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = match cell.symbol().chars().next().unwrap_or(' ') {
            '█' | '▅'..='▇' => '#',
            '▀' => '"',
            '▄' => 'o',
            '▁'..='▃' => '_',
            '·' | '‧' | '░' | '…' => '.',
            '─' | '╌' => '-',
            '│' | '╎' => '|',
            '▒' | '┌'..='╋' | '╭'..='╰' => '+',
            '›' => '>',
            '↑' => '^',
            '↓' => 'v',
            dots @ '⠀'..='⣿' => b" .:+**###"[(dots as u8).count_ones() as usize].into(),
            _ => '?',
        };
        cell.set_char(plain);
    }
}
