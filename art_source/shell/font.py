"""The game's own letters: seven pixels tall, and as wide as each needs."""

import unicodedata

from art_source.pixels import REPO
from art_source.shell.truetype import truetype

# A character, the row at which it begins (0 is a capital's top, 6 stands on the line), its rows.
_GLYPHS = r"""
A 0 .###. #...# #...# ##### #...# #...# #...#
B 0 ####. #...# #...# ####. #...# #...# ####.
C 0 .###. #...# #.... #.... #.... #...# .###.
D 0 ####. #...# #...# #...# #...# #...# ####.
E 0 #### #... #... ###. #... #... ####
F 0 #### #... #... ###. #... #... #...
G 0 .###. #...# #.... #..## #...# #...# .####
H 0 #...# #...# #...# ##### #...# #...# #...#
I 0 ### .#. .#. .#. .#. .#. ###
J 0 ..## ...# ...# ...# ...# #..# .##.
K 0 #...# #..#. #.#.. ##... #.#.. #..#. #...#
L 0 #... #... #... #... #... #... ####
M 0 #...# ##.## #.#.# #.#.# #...# #...# #...#
N 0 #...# ##..# #.#.# #..## #...# #...# #...#
O 0 .###. #...# #...# #...# #...# #...# .###.
P 0 ####. #...# #...# ####. #.... #.... #....
Q 0 .###. #...# #...# #...# #.#.# #..#. .##.#
R 0 ####. #...# #...# ####. #..#. #...# #...#
S 0 .###. #...# #.... .###. ....# #...# .###.
T 0 ##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..
U 0 #...# #...# #...# #...# #...# #...# .###.
V 0 #...# #...# #...# #...# .#.#. .#.#. ..#..
W 0 #...# #...# #...# #.#.# #.#.# ##.## #...#
X 0 #...# #...# .#.#. ..#.. .#.#. #...# #...#
Y 0 #...# #...# .#.#. ..#.. ..#.. ..#.. ..#..
Z 0 ##### ....# ...#. ..#.. .#... #.... #####
a 2 .##. ...# .### #..# .###
b 0 #... #... ###. #..# #..# #..# ###.
c 2 .### #... #... #... .###
d 0 ...# ...# .### #..# #..# #..# .###
e 2 .##. #..# #### #... .###
f 0 .## #.. ### #.. #.. #.. #..
g 2 .### #..# #..# #..# .### ...# .##.
h 0 #... #... ###. #..# #..# #..# #..#
i 0 # . # # # # #
dotless 2 #. #. #. #. #.
j 0 .# .. .# .# .# .# .# .# #.
k 0 #... #... #..# #.#. ##.. #.#. #..#
l 0 #. #. #. #. #. #. .#
m 2 ####. #.#.# #.#.# #.#.# #.#.#
n 2 ###. #..# #..# #..# #..#
o 2 .##. #..# #..# #..# .##.
p 2 ###. #..# #..# #..# ###. #... #...
q 2 .### #..# #..# #..# .### ...# ...#
r 2 #.# ##. #.. #.. #..
s 2 .### #... .##. ...# ###.
t 1 #.. ### #.. #.. #.. .##
u 2 #..# #..# #..# #..# .###
v 2 #...# #...# .#.#. .#.#. ..#..
w 2 #...# #...# #.#.# #.#.# .#.#.
x 2 #..# #..# .##. #..# #..#
y 2 #..# #..# #..# #..# .### ...# .##.
z 2 #### ...# .##. #... ####
0 0 .##. #..# #..# #..# #..# #..# .##.
1 0 ..#. .##. ..#. ..#. ..#. ..#. .###
2 0 .##. #..# ...# ..#. .#.. #... ####
3 0 .##. #..# ...# .##. ...# #..# .##.
4 0 #..# #..# #..# #### ...# ...# ...#
5 0 #### #... ###. ...# ...# #..# .##.
6 0 .##. #... ###. #..# #..# #..# .##.
7 0 #### ...# ...# ..#. .#.. .#.. .#..
8 0 .##. #..# #..# .##. #..# #..# .##.
9 0 .##. #..# #..# #..# .### ...# .##.
! 0 # # # # # . #
¡ 2 # . # # # # #
? 0 .##. #..# ...# ..#. .#.. .... .#..
¿ 2 ..#. .... ..#. .#.. #... #..# .##.
. 6 #
, 6 .# #.
: 3 # . . #
; 3 .# .. .. .# #.
' 0 # #
" 0 #.# #.#
` 0 #. .#
- 4 ###
_ 7 ####
+ 2 ..#.. ..#.. ##### ..#.. ..#..
= 3 #### .... ####
* 1 #.# .#. #.#
/ 0 ..# ..# .#. .#. .#. #.. #..
\ 0 #.. #.. .#. .#. .#. ..# ..#
| 0 # # # # # # # #
( 0 .# #. #. #. #. #. #. .#
) 0 #. .# .# .# .# .# .# #.
[ 0 ## #. #. #. #. #. #. ##
] 0 ## .# .# .# .# .# .# ##
{ 0 .## .#. .#. #.. .#. .#. .##
} 0 ##. .#. .#. ..# .#. .#. ##.
< 2 ..# .#. #.. .#. ..#
> 2 #.. .#. ..# .#. #..
# 1 .#.#. ##### .#.#. .#.#. ##### .#.#.
% 1 ##..# ##.#. ..#.. ..#.. .#.## #..##
& 0 .##.. #..#. #.#.. .#... #.#.# #..#. .##.#
$ 0 ..#.. .#### #.#.. .###. ..#.# ####. ..#..
@ 0 .###. #...# #.### #.#.# #.### #.... .###.
^ 0 .#. #.#
~ 3 .#.# #.#.
« 3 .#.# #.#. .#.#
» 3 #.#. .#.# #.#.
· 4 #
… 6 #.#.#
— 4 ######
"""
_MARKS = {"\u0301": (".#", "#."), "\u0303": ("####", "...."), "\u0308": ("#..#", "....")}
_HEIGHT = 11  # two rows for a capital's accent, seven, and two below the line


def _glyphs() -> dict[str, list[str]]:
    glyphs = {" ": [".."] * _HEIGHT}
    for line in _GLYPHS.strip().splitlines():
        character, first, *rows = line.split()
        blank = "." * len(rows[0])
        glyphs[character] = ([blank] * (2 + int(first)) + rows + [blank] * _HEIGHT)[:_HEIGHT]
    for character in "áéíóúüñÁÉÍÓÚÜÑ":
        base, mark = tuple(unicodedata.normalize("NFD", character))
        rows = list(glyphs["dotless" if base == "i" else base])
        top = 0 if base.isupper() else 1 if mark == "\u0301" else 2
        rows[top : top + 2] = [row.center(len(rows[0]), ".") for row in _MARKS[mark]]
        glyphs[character] = rows
    del glyphs["dotless"]
    return glyphs


def _enlarged(rows: list[str]) -> list[str]:
    """Twice the size, with its slopes and curves filled in, so that no pixel is a double one."""

    def is_ink(x: int, y: int) -> bool:
        return 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] == "#"

    def quarter(column: int, row: int) -> str:
        x, y = column // 2, row // 2
        beside, beyond = x + (1 if column % 2 else -1), y + (1 if row % 2 else -1)
        is_in_a_step = is_ink(beside, y) and is_ink(x, beyond) and not is_ink(beside, beyond)
        return "#" if is_ink(x, y) or is_in_a_step else "."

    columns = range(2 * len(rows[0]))
    return ["".join(quarter(column, row) for column in columns) for row in range(2 * len(rows))]


def main() -> None:
    glyphs, folder = _glyphs(), REPO / "scenes/menus"
    headings = {character: _enlarged(rows) for character, rows in glyphs.items()}
    (folder / "keeper.ttf").write_bytes(truetype("Keeper", glyphs))
    (folder / "heading.ttf").write_bytes(truetype("Keeper Heading", headings, scale=2))
