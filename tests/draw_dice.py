"""Draws the dice and gauges in bot/features/pictures/images: `python -m tests.draw_dice`."""

from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from bot.features.pictures.images import FOLDER
from bot.transport.pictures import FACES, FULL, WOUNDS, dropped_name, face_name, gauge_name, wounds_name
from tests.numerals import HEIGHT, STROKES, WIDTHS, arc

SIZE = 128
FINER = 4  # Drawn larger and then shrunk, for smooth edges.
CANVAS = (SIZE * FINER,) * 2
RIM = 4


class Paint(NamedTuple):
    body: str
    rim: str
    ink: str = "#ffffff"


class Shape(NamedTuple):
    outline: list
    facets: list = ()  # Each is its corners, and how much lighter or darker it is.
    middle: int = 64  # Of the number, from the top.
    tall: int = 56
    wide: int = 72


def ring(corners, radius, y=64):
    angles = (radians(360 * corner / corners - 90) for corner in range(corners))
    return [(64 + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def rounded(left, top, right, bottom, radius):
    xs, ys = (right - radius, left + radius), (bottom - radius, top + radius)
    centres = ((xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1]))
    return [p for n, centre in enumerate(centres) for p in arc(*centre, radius, radius, 90 * n, 90 * n + 90)]


def bevelled(outer, inner, lights):
    """The facets between a die's outline and its front face."""
    return [([outer[n - 1], outer[n], inner[n], inner[n - 1]], light) for n, light in enumerate(lights)]


def _d20():
    top, ne, se, foot, sw, nw = outline = [(64, 5), (118, 34), (118, 94), (64, 123), (10, 94), (10, 34)]
    a, b, c = (64, 17), (110, 96), (18, 96)
    facets = [([top, nw, a], 0.3), ([top, ne, a], 0.16), ([nw, a, c], 0.1), ([ne, a, b], -0.14)]
    facets += [([nw, sw, c], -0.1), ([ne, se, b], -0.3), ([sw, c, b, se, foot], -0.3)]
    return Shape(outline, facets, 64, 48, 72)


def _d12():
    outline, front = ring(10, 60), ring(5, 49)
    lights = (0.1, -0.22, -0.34, -0.14, 0.26)
    facets = [
        ([front[n], *(outline[(2 * n + k) % 10] for k in range(3)), front[(n + 1) % 5]], light)
        for n, light in enumerate(lights)
    ]
    return Shape(outline, facets, 65, 48, 70)


def _d10():
    top, ne, se, foot, sw, nw = outline = [(64, 5), (123, 56), (121, 78), (64, 123), (7, 78), (5, 56)]
    right, low, left = (106, 79), (64, 108), (22, 79)
    facets = [([top, nw, sw, left], 0.24), ([top, ne, se, right], -0.16)]
    facets += [([sw, left, low, foot], -0.2), ([se, right, low, foot], -0.36)]
    return Shape(outline, facets, 64, 50, 64)


def _d8():
    top, right, foot, left = outline = [(64, 5), (123, 64), (64, 123), (5, 64)]
    facets = [([top, left, (28, 87)], 0.24), ([top, right, (100, 87)], -0.16)]
    return Shape(outline, [*facets, ([(28, 87), (100, 87), foot], -0.26)], 63, 50)


def _d4():
    outline = [(64, 7), (123, 118), (5, 118)]
    return Shape(outline, bevelled(outline, [(64, 24), (108, 110), (20, 110)], (0.24, -0.16, -0.3)), 79, 46)


CUBE = Shape(rounded(10, 10, 118, 118, 20), [([(0, 111), (128, 111), (128, 128), (0, 128)], -0.18)])
SHAPES = {4: _d4(), 6: CUBE, 8: _d8(), 10: _d10(), 12: _d12(), 20: _d20()}
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # Places in a grid of nine.
HEART = [*arc(37, 43, 31, 31, 140, 325), *arc(91, 43, 31, 31, 215, 400), (64, 119)]
HORNED = [(10, 7), (40, 27), (88, 27), (118, 7), *arc(96, 98, 22, 22, 0, 90), *arc(32, 98, 22, 22, 90, 180)]
EYES = [[(26, 50), (57, 63), (52, 75), (31, 71)], [(102, 50), (71, 63), (76, 75), (97, 71)]]

# Red and green are kept for health. They differ in lightness and in ink too, for those who cannot tell them.
SIDES = {"party": Paint("#d92b3a", "#7d101b"), "monsters": Paint("#6fd05a", "#24661c", "#10290c")}
PAINTS = {
    4: Paint("#c9560f", "#6f2c04"),
    6: Paint("#f6f1e4", "#6b665c", "#22232a"),
    8: Paint("#0c8599", "#06454f"),
    10: Paint("#7950e0", "#3c2184"),
    12: Paint("#bb3a9c", "#631a52"),
    20: Paint("#2b6be0", "#15377a"),
}
GOLD = Paint("#ffc933", "#8a5a00", "#33210a")
DROPPED, SLASH = Paint("#6a6d76", "#55575f"), "#f0616d"
GILDED = {(20, 20), (10, 0)}  # A natural 20, and the 0 that opens a die.
DRAINED = (140, 142, 150, 120)  # Faint on a dark ground and on a light one.


def finer(points):
    return [(x * FINER, y * FINER) for x, y in points]


def dot(draw, x, y, radius, colour):
    draw.ellipse(finer([(x - radius, y - radius), (x + radius, y + radius)]), colour)


def stroke(draw, points, width, colour):
    draw.line(finer(points), colour, round(width * FINER))
    for x, y in points:
        dot(draw, x, y, width / 2 - 0.1, colour)


def lit(colour, light):
    goal = 255 if light > 0 else 0
    return tuple(round(part + (goal - part) * abs(light)) for part in ImageColor.getrgb(colour))


def solid(shape, paint):
    """A blank die, with a rim that holds its edge on a light ground."""
    inside, body = Image.new("L", CANVAS), Image.new("RGBA", CANVAS, paint.body)
    ImageDraw.Draw(inside).polygon(finer(shape.outline), 255)
    for corners, light in shape.facets:
        ImageDraw.Draw(body).polygon(finer(corners), lit(paint.body, light))
    image = Image.new("RGBA", CANVAS)
    stroke(ImageDraw.Draw(image), [*shape.outline, shape.outline[0]], 2 * RIM, paint.rim)
    image.paste(body, mask=inside)
    return image


def write(draw, number, shape, paint):
    digits = str(number)
    pen = 11 if digits[1:] else 12.5
    gap, down = pen + 5, shape.tall / HEIGHT
    natural, gaps = sum(WIDTHS[digit] for digit in digits), gap * (len(digits) - 1)
    across = min(down, (shape.wide - gaps) / natural)
    left, top, lines = 64 - (natural * across + gaps) / 2, shape.middle - shape.tall / 2, []
    for digit in digits:
        lines += [[(left + x * across, top + y * down) for x, y in line] for line in STROKES[digit]]
        left += WIDTHS[digit] * across + gap
    halo = paint.rim if paint.ink == "#ffffff" else paint.body
    for width, colour in ((pen + 6, halo), (pen, paint.ink)):
        for line in lines:
            stroke(draw, line, width, colour)


def die(sides, face, paint):
    image = solid(SHAPES[sides], paint)
    draw = ImageDraw.Draw(image)
    if sides == 6:
        for row, column in (divmod(int(place), 3) for place in PIPS[face]):
            dot(draw, 36 + 28 * column, 32 + 29.5 * row, 17 if face == 1 else 12, paint.ink)
    else:
        write(draw, face, SHAPES[sides], paint)
    return image


def dropped_die(sides, face):
    """Grey and faint, with a slash behind its number."""
    image = solid(SHAPES[sides], DROPPED)
    image.putalpha(image.getchannel("A").point(lambda alpha: alpha * 0.6))
    stroke(ImageDraw.Draw(image), [(9, 119), (119, 9)], 13, SLASH)
    write(ImageDraw.Draw(image), face, SHAPES[sides], DROPPED)
    return image


def wound_die(side, wounds):
    """A d6, or past 6 the smallest die that can show them."""
    return die(min(sides for sides in SHAPES if sides >= max(wounds, 6)), wounds, SIDES[side])


def gauge(side, eighths):
    """A heart for the party and a horned head for a monster, which drain from the top."""
    outline, paint = (HEART if side == "party" else HORNED), SIDES[side]
    top, foot = (18, 100) if side == "party" else (27, 114)
    level = 0 if eighths == FULL else foot - (foot - top) * eighths / FULL
    image = solid(Shape(outline), paint)
    drained = Image.new("L", CANVAS)
    ImageDraw.Draw(drained).polygon(finer(outline), 255)
    ImageDraw.Draw(drained).rectangle(finer([(0, level), (SIZE, SIZE)]), 0)
    image.paste(DRAINED, mask=drained)
    stroke(ImageDraw.Draw(image), [*outline, outline[0]], 2 * RIM, lit(paint.body, -0.12))
    if side == "monsters":
        for eye in EYES:
            ImageDraw.Draw(image).polygon(finer(eye), paint.ink)
    return image


def drawings():
    """Yields each picture's name and image."""
    for sides, faces in FACES.items():
        for face in faces:
            yield face_name(sides, face), die(sides, face, GOLD if (sides, face) in GILDED else PAINTS[sides])
            yield dropped_name(sides, face), dropped_die(sides, face)
    for side in SIDES:
        yield from ((wounds_name(side, wounds), wound_die(side, wounds)) for wounds in WOUNDS)
        yield from ((gauge_name(side, eighths), gauge(side, eighths)) for eighths in range(1, FULL + 1))


def main():
    for name, image in drawings():
        small = image.reduce(FINER).quantize(128, Image.Quantize.FASTOCTREE)
        small.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
