#!/usr/bin/env python3
"""Remake assets/demo.gif by playing keys to the release binary in a pseudo-terminal.

Needs `pip install pillow pyte` and the DejaVu fonts. Run it from the top of the project.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS = 80, 24
WIDTH, HEIGHT = 9, 18
FRAME_SECONDS = 1 / 7
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15) for bold in (False, True)}
# Fonts leave seams between these, so they are drawn as the part of a character that they fill.
BLOCKS = {"▀": (0.0, 0.5)} | {chr(0x2580 + eighths): (1 - eighths / 8, 1.0) for eighths in range(1, 9)}
BRAILLE = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
# Keys to type, then seconds to watch.
SCRIPT = [
    ("", 3.0), ("/", 0.8), ("g", 0.2), ("u", 0.2), ("n", 1.2), ("\r", 5.0),
    ("/glider\r", 2.0), ("w", 1.5), ("l", 1.8), ("n", 1.5),
    ("w/space rake\r ", 5.0), ("/persian\r", 6.0),
]  # fmt: skip


def colour(name: str, default: str) -> str:
    """A colour of pyte's, as Pillow writes it."""
    if name == "default":
        return default
    return f"#{name}" if all(digit in "0123456789abcdef" for digit in name) else name.removeprefix("bright")


def picture(screen: pyte.Screen) -> Image.Image:
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            ink, paper = colour(cell.fg, "#d0d0d0"), colour(cell.bg, "#000000")
            if cell.reverse:
                ink, paper = paper, ink
            draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), paper)
            if cell.data in BLOCKS:
                top, bottom = BLOCKS[cell.data]
                draw.rectangle((x, y + top * HEIGHT, x + WIDTH - 1, y + bottom * HEIGHT - 1), ink)
            elif "⠀" <= cell.data <= "⣿":
                for bit, (across, down) in enumerate(BRAILLE):
                    if ord(cell.data) >> bit & 1:
                        left, top = x + across * WIDTH / 2, y + down * HEIGHT / 4
                        draw.rectangle((left + 1, top + 1, left + 3, top + 3), ink)
            else:
                draw.text((x, y), cell.data, ink, FONTS[cell.bold])
    return image


def record(home: str) -> list[bytes]:
    """What the program writes during each frame of the script."""
    # pyte would print the query for pixels. A flag would stop that too, but take away the welcome.
    config = Path(home, ".config/lifescope/config.toml")
    config.parent.mkdir(parents=True)
    config.write_text('graphics = "text"\n')
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    program = subprocess.Popen(
        ["target/release/lifescope"],
        stdin=theirs,
        stdout=theirs,
        env={"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"},
        start_new_session=True,
    )
    output = b""
    outputs: list[bytes] = []
    for keys, seconds in SCRIPT:
        os.write(ours, keys.encode())
        for _ in range(round(seconds / FRAME_SECONDS)):
            deadline = time.monotonic() + FRAME_SECONDS
            # Reading on until a lull keeps a frame from being cut in two.
            while select.select([ours], [], [], max(deadline - time.monotonic(), 0.002))[0]:
                output += os.read(ours, 65536)
            outputs.append(output)
            output = b""
    program.terminate()
    program.wait()
    return outputs


def main() -> None:
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    frames: list[Image.Image] = []
    with tempfile.TemporaryDirectory() as home:
        for output in record(home):
            stream.feed(output)
            frames.append(picture(screen).quantize(64, Image.Quantize.FASTOCTREE))
    frames[0].save("assets/demo.gif", save_all=True, append_images=frames[1:], duration=FRAME_SECONDS * 1000, loop=0)


if __name__ == "__main__":
    main()
